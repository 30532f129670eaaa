// Finds where a text stops being JSON. JSON.parse says so for some faults only, in words that
// differ between browsers.

const SPACE = /[ \t\r\n]*/y;
const TOKEN =
  /[[\]{}:,]|"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)(?![\w.])/y;

const WANTED = {
  value: "a value",
  key: "a key in double quotes",
  colon: "a colon",
  next: "a comma or a closing bracket",
  end: "the end of the text",
};

/** @typedef {keyof typeof WANTED} Wanted */

/** A string may still hold a tab, or an unknown escape. @param {string} token */
function isValue(token) {
  try {
    JSON.parse(token);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Wanted} wanted
 * @param {string} token
 * @param {string} previous The token before it.
 * @param {string[]} closers Of the lists and objects that are open. It is kept up to date.
 * @returns {Wanted | null} What must follow, or null if the token is out of place.
 */
function follow(wanted, token, previous, closers) {
  const afterValue = () => (closers.length > 0 ? "next" : "end");
  if (token === closers.at(-1) && (wanted === "next" || previous === "[" || previous === "{")) {
    closers.pop();
    return afterValue();
  }
  if (wanted === "key") return token.startsWith('"') && isValue(token) ? "colon" : null;
  if (wanted === "colon") return token === ":" ? "value" : null;
  if (wanted === "next" && token === ",") return closers.at(-1) === "}" ? "key" : "value";
  if (wanted !== "value") return null;
  if (token !== "{" && token !== "[") return isValue(token) ? afterValue() : null;
  closers.push(token === "{" ? "}" : "]");
  return token === "{" ? "key" : "value";
}

/**
 * @param {string} text One that JSON.parse has refused.
 * @returns {{ position: number, cause: string }}
 */
export function findJsonFault(text) {
  /** @type {string[]} */
  const closers = [];
  /** @type {Wanted} */
  let wanted = "value";
  let previous = "";
  for (let position = 0; ; position += previous.length) {
    SPACE.lastIndex = position;
    SPACE.test(text);
    position = SPACE.lastIndex;
    TOKEN.lastIndex = position;
    const [token = ""] = TOKEN.exec(text) ?? [];
    const next = follow(wanted, token, previous, closers);
    if (!next) {
      const [found] = text.slice(position, position + 20).split(/[\r\n]/);
      return {
        position,
        cause: `expected ${WANTED[wanted]}, but ${found ? `found ${found}` : "the text ends"}`,
      };
    }
    wanted = next;
    previous = token;
  }
}
