/**
 * The names that may come next in a formula.
 * @import { Description } from "../../wasm/description.js"
 * @import { Language } from "../../wasm/problem.js"
 * @import { Reference } from "../scene/formula-text.js"
 * @typedef {{ label: string, detail: string, apply?: string }} Option
 */
import { kindOfThing, readingsOf } from "../scene/edits/names.js";
import { referencesIn, writeName } from "../scene/formula-text.js";

/** The word under way, unless it is part of a number. It may lack its closing backtick. */
const UNFINISHED = /(?<![\p{L}\d_`])(?:`[^`]*|[\p{L}_][\p{L}\d_]*)$/u;

/** @param {{ name: string, help: string }} word */
const optionOf = ({ name, help }) => ({ label: writeName(name), detail: help });

/**
 * The scene's own names come first.
 * @param {Description} description
 * @param {Language} language
 * @returns {Option[]}
 */
function firstWords({ names }, { constants, functions }) {
  const distinct = new Map(names.map((named) => [`${named.kind} ${named.name}`, named]));
  const own = [...distinct.values()].map(({ name, kind }) => ({
    label: writeName(name),
    detail: kind === "let" ? "definition" : kind,
  }));
  const calls = functions.map(({ name, inputs, help }) => ({
    label: name,
    detail: `(${inputs}) ${help}`,
    apply: `${name}(`,
  }));
  return [...own, ...constants.map(optionOf), ...calls];
}

/**
 * A body's channels, points and sensors.
 * @param {Description} description
 * @param {number | undefined} body
 */
function partsOf({ channels, names }, body) {
  const own = channels.filter((channel) => channel.body === body && !("joint" in channel));
  const carried = names.filter(
    ({ kind, index }) => ["point", "sensor"].includes(kind) && index === body,
  );
  return [
    ...own.map(({ name }) => optionOf({ name, help: "Its channel, as played." })),
    ...carried.map(({ name, kind }) => optionOf({ name, help: kind })),
  ];
}

/**
 * @param {Description} description
 * @param {Language} language
 * @param {Reference} owner What stands before the dot.
 * @returns {Option[]}
 */
function wordsAfter(description, language, owner) {
  const { names } = description;
  const { words, index } = owner;
  const kind = index && kindOfThing({ names, language }, owner);
  const listed = kind ? [{ kind, index: Number(index.text) }] : [];
  const things =
    index && words.length === 1 ? listed : names.filter(({ name }) => name === words.at(-1)?.text);
  const readings = readingsOf(description, words.at(-1)?.text ?? "");
  const properties = things.flatMap((thing) => [
    ...(Reflect.get(language.properties, thing.kind) ?? []).map(optionOf),
    ...(thing.kind === "body" ? partsOf(description, thing.index) : []),
  ]);
  return [...properties, ...readings.map((name) => optionOf({ name, help: "reading" }))];
}

/**
 * @param {Description} description
 * @param {Language} language
 * @param {string} before The formula, as far as the cursor.
 * @returns {{ from: number, isInvited: boolean, options: Option[] }} They replace the text from
 *   `from`. `isInvited` once a word has been begun, or a dot typed.
 */
export function completionsAt(description, language, before) {
  const from = before.match(UNFINISHED)?.index ?? before.length;
  const earlier = before.slice(0, from);
  if (!earlier.endsWith(".")) {
    return { from, isInvited: from < before.length, options: firstWords(description, language) };
  }
  const owner = referencesIn(earlier).at(-1);
  const end = Math.max(owner?.words.at(-1)?.to ?? 0, (owner?.index?.to ?? 0) + 1);
  const options = owner && end === from - 1 ? wordsAfter(description, language, owner) : [];
  return { from, isInvited: true, options };
}
