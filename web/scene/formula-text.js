/**
 * Finds the names in a formula, for renaming and completion. Only the compiler gives them meaning,
 * so this reads any text, finished or not.
 *
 * @typedef {{ text: string, from: number, to: number }} Word A name, and where it is written.
 *
 * @typedef {object} Reference Such as `miss`, `ship.nose.x` or `bodies[2].speed`.
 * @property {Word[]} words
 * @property {Word} [index] Between the square brackets after the first word.
 * @property {boolean} isPlace It is an input of a function that takes things, not numbers.
 */

export const KEYWORDS = ["and", "or", "not"];
export const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/;
export const NAME = /`(?:[^`]|``)*`|[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*/;

const FUNCTIONS_OF_PLACES = ["distance", "wall_distance"];
const TOKENS = new RegExp(`${NUMBER.source}|(${NAME.source})|\\S`, "g");

/** A name as a formula must spell it. @param {string} name */
export function writeName(name) {
  const isPlain = /^[\p{L}_][\p{L}\d_]*$/u.test(name) && !KEYWORDS.includes(name);
  return isPlain ? name : `\`${name.replaceAll("`", "``")}\``;
}

/** @param {string} written */
const readName = (written) =>
  written.startsWith("`") ? written.slice(1, -1).replaceAll("``", "`") : written;

/** @param {string} formula */
function tokensOf(formula) {
  return [...formula.matchAll(TOKENS)].map(({ 0: written, 1: name, index }) => {
    const isName = name !== undefined && !KEYWORDS.includes(name);
    const text = isName ? readName(written) : written;
    return { isName, written, text, from: index, to: index + written.length };
  });
}

/**
 * @param {string} formula
 * @returns {Reference[]} In the order of the text.
 */
export function referencesIn(formula) {
  const tokens = tokensOf(formula);
  /** @type {Reference[]} */
  const references = [];
  /** The token before each bracket that is open. @type {string[]} */
  const calls = [];
  for (const [at, token] of tokens.entries()) {
    const before = tokens[at - 1]?.written;
    const last = references.at(-1);
    if (token.written === "(") {
      calls.push(before);
    } else if (token.written === ")") {
      calls.pop();
    } else if (last && before === "[") {
      last.index = token;
    } else if (last && before === "." && token.isName) {
      last.words.push(token);
    } else if (token.isName && tokens[at + 1]?.written !== "(") {
      const isPlace = FUNCTIONS_OF_PLACES.includes(calls.at(-1) ?? "");
      references.push({ words: [token], isPlace });
    }
  }
  return references;
}

/**
 * @param {string} formula
 * @param {(reference: Reference) => Word | undefined} replacement What to write, and over what.
 */
export function replaceReferences(formula, replacement) {
  return referencesIn(formula).reduceRight((text, reference) => {
    const word = replacement(reference);
    return word ? text.slice(0, word.from) + word.text + text.slice(word.to) : text;
  }, formula);
}

/**
 * Where a diagnostic's column is, as far as the end of the word or sign there.
 * @param {string} formula
 * @param {number} column From 1, in characters.
 */
export function spanAt(formula, column) {
  const from = [...formula].slice(0, column - 1).join("").length;
  const token = tokensOf(formula).find(({ to }) => to > from);
  return { from, to: token?.to ?? from };
}
