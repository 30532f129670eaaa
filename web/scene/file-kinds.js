/** Every kind of file that the lab reads or writes: how it is known, and where it opens. */
import { decodeText } from "./document.js";
import { MODEL_EXTENSIONS, TRACK_EXTENSIONS } from "./scene-file.js";

/**
 * @typedef {object} Sample The start of a file.
 * @property {string} text
 * @property {Set<string>} keys Those of its outermost object, if it looks like JSON.
 */

/**
 * @typedef {object} FileKind
 * @property {string} what Completes "It is …".
 * @property {(sample: Sample) => boolean} [shows] Whether the content gives it away.
 * @property {string[]} [endings] They decide when no kind's content does. The first is the usual one.
 * @property {string[]} [panels] The ids of those that open it: the one on show, or else the first.
 * @property {string} [advice] What to do with it, when no panel opens it.
 * @property {string} [command] The `fgc` command that takes it.
 */

export const SAMPLE_BYTES = 1 << 16;
/** An object, or the comment or code fence that people leave before one. */
const JSON_START = /^\s*[{/#`]/;
const JSON_TOKENS = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{}]/g;
const SCENE_PANELS = ["setup", "editor"];

/** @type {(pattern: RegExp) => (sample: Sample) => boolean} */
const matches = (pattern) => (sample) => pattern.test(sample.text);

/** @type {(...wanted: string[]) => (sample: Sample) => boolean} */
const hasKeys =
  (...wanted) =>
  ({ keys }) =>
    wanted.every((key) => keys.has(key));

/** @type {(format: string) => (sample: Sample) => boolean} */
const declares =
  (format) =>
  ({ text, keys }) =>
    keys.has("format") && text.includes(`"${format}"`);

/** The first that fits counts. @type {FileKind[]} */
export const FILE_KINDS = [
  {
    what: "a scene",
    command: "run FILE",
    shows: ({ keys }) => ["bodies", "boundary", "holes"].some((key) => keys.has(key)),
    endings: [".json"],
    panels: SCENE_PANELS,
  },
  {
    what: "a policy",
    command: "run SCENE --policy FILE",
    shows: declares("fgc-policy"),
    endings: [".json"],
    panels: ["planner"],
  },
  {
    what: "a recorded run",
    command: "verify FILE",
    shows: matches(/^FGLR/),
    endings: [".fgcrec"],
    panels: ["runs"],
  },
  {
    what: "a saved state",
    command: "info FILE",
    shows: matches(/^FGLS/),
    endings: [".fgcs"],
    panels: ["runs"],
  },
  {
    what: "a planner checkpoint",
    command: "run --resume FILE",
    shows: matches(/^FGLP/),
    endings: [".fgcp"],
    panels: ["runs"],
  },
  {
    what: "a run as JSON",
    command: "verify FILE",
    shows: declares("fgc-lab-run"),
    endings: [".fgclab"],
    panels: ["runs"],
  },
  {
    what: "an experiment's report",
    command: "merge FILE",
    shows: declares("fgc-lab-report"),
    endings: [".json"],
    panels: ["experiments"],
  },
  {
    what: "the journal of an unfinished experiment",
    shows: hasKeys("packageVersion", "spec"),
    endings: [".partial"],
    advice: "Give the same fgc bench command again to finish it, and open the report.",
  },
  {
    what: "an experiment's specification",
    command: "bench SCENES FILE REPORT",
    shows: hasKeys("variants"),
    endings: [".json"],
    panels: ["experiments"],
  },
  {
    what: "the result that fgc run --json prints",
    shows: hasKeys("success", "frames"),
    advice: "To watch the run here, save it with --record and open that file.",
  },
  {
    what: "a JSON Schema, which describes scenes and is not one",
    shows: hasKeys("$schema", "properties"),
    advice: "Name it in a scene's $schema, for help in a text editor.",
  },
  {
    what: "a run's table, made for a spreadsheet",
    shows: matches(/^frame[,;\t]tick[,;\t]/),
    advice: "Open the run's .fgcrec or .fgclab instead.",
  },
  {
    what: "an experiment's table, made for a spreadsheet",
    shows: matches(/^(index[,;\t])?scene[,;\t]variant[,;\t]/),
    advice: "Open the report's .json instead.",
  },
  {
    what: "a MuJoCo model",
    command: "import-mjcf FILE --output SCENE",
    shows: matches(/^\s*(<[?!][\s\S]*)?<mujoco[\s>]/),
    endings: MODEL_EXTENSIONS,
    panels: SCENE_PANELS,
  },
  { what: "a track's centre line", endings: TRACK_EXTENSIONS, panels: SCENE_PANELS },
  {
    what: "a web page",
    endings: [".html"],
    advice: "Open it in a tab of its own. To bring a report here, open its .json.",
  },
  {
    what: "JavaScript",
    endings: [".mjs", ".js"],
    advice: "Load a plugin with fgc lab --plugin FILE.",
  },
];

/** Works on text that is cut short or has a mistake in it. @param {string} text */
function outerKeys(text) {
  const keys = new Set();
  let depth = 0;
  const tokens = JSON_START.test(text) ? text.matchAll(JSON_TOKENS) : [];
  for (const [token, key, colon] of tokens) {
    if (token === "{" || token === "[") depth++;
    if (token === "}" || token === "]") depth--;
    if (colon && depth === 1) keys.add(key.slice(1, -1));
  }
  return keys;
}

/** @param {Uint8Array} bytes A file, or its start. */
export const sampleText = (bytes) => decodeText(bytes.subarray(0, SAMPLE_BYTES));

/** The kind that a file's content gives away, if any. @param {string} text Its start. */
export function kindShownBy(text) {
  const sample = { text, keys: outerKeys(text) };
  return FILE_KINDS.find(({ shows }) => shows?.(sample));
}
