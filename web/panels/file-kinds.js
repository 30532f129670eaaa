/** Every kind of file that the lab reads or writes: how it is known, and where it opens. */
import { decodeText } from "../scene/document.js";
import { endsAs, MODEL_EXTENSIONS, TRACK_EXTENSIONS } from "../scene/scene-file.js";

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
 */

const SAMPLE_BYTES = 1 << 16;
/** An object, or the comment or code fence that people leave before one. */
const JSON_START = /^\s*[{/#`]/;
const JSON_TOKENS = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{}]/g;
const INCLUDE = /<include\s+file\s*=\s*["']([^"']*)/g;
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
    shows: ({ keys }) => ["bodies", "boundary", "holes"].some((key) => keys.has(key)),
    endings: [".json"],
    panels: SCENE_PANELS,
  },
  { what: "a policy", shows: declares("fgc-policy"), endings: [".json"], panels: ["planner"] },
  { what: "a recorded run", shows: matches(/^FGLR/), endings: [".fgcrec"], panels: ["runs"] },
  { what: "a saved state", shows: matches(/^FGLS/), endings: [".fgcs"], panels: ["runs"] },
  { what: "a planner checkpoint", shows: matches(/^FGLP/), endings: [".fgcp"], panels: ["runs"] },
  { what: "a run as JSON", shows: declares("fgc-lab-run"), endings: [".fgclab"], panels: ["runs"] },
  {
    what: "an experiment's report",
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

/** @type {(file: File, kind: FileKind) => boolean} */
const isNamedAs = ({ name }, { endings = [] }) => endsAs(name, endings);

/** @param {File} file */
async function startOf(file) {
  return decodeText(new Uint8Array(await file.slice(0, SAMPLE_BYTES).arrayBuffer()));
}

/**
 * @param {File} file
 * @returns {Promise<FileKind[]>} The one that its content shows, or else all that its name allows.
 */
async function kindsOf(file) {
  const text = await startOf(file);
  const sample = { text, keys: outerKeys(text) };
  const shown = FILE_KINDS.find(({ shows }) => shows?.(sample));
  return shown ? [shown] : FILE_KINDS.filter((kind) => isNamedAs(file, kind));
}

/**
 * Of files that come together, the one to open: a model that none of the others includes, or else
 * the first.
 * @param {File[]} files
 * @returns {Promise<{ file: File, includes: File[], hasRivals: boolean }>} Its rivals are the files
 *   that will not be read.
 */
export async function leadingFile(files) {
  const models = files.filter(({ name }) => endsAs(name, MODEL_EXTENSIONS));
  const texts = await Promise.all(models.map(startOf));
  const lastPart = (/** @type {string} */ path) => path.replace(/^.*[/\\]/, "");
  const paths = texts.flatMap((text) => [...text.matchAll(INCLUDE)].map(([, path]) => path));
  const included = new Set(paths.map(lastPart));
  const whole = models.filter(({ name }) => !included.has(lastPart(name)));
  const file =
    whole.find((model) => texts[models.indexOf(model)].includes("<worldbody")) ??
    whole[0] ??
    files[0];
  const includes = models.filter((model) => model !== file);
  const isRival = (/** @type {File} */ other) =>
    other !== file && !included.has(lastPart(other.name));
  return { file, includes, hasRivals: files.some(isRival) };
}

/**
 * Says which panel opens a file, or throws what the file is.
 * @param {File} file
 * @param {string} [shown] The id of the panel on show.
 * @returns {Promise<{ panel: string, file: File }>} A misnamed file gains its kind's ending.
 */
export async function routeFile(file, shown = "") {
  const kinds = await kindsOf(file);
  const kind = kinds.find(({ panels }) => panels?.includes(shown)) ?? kinds.at(0);
  if (!kind?.panels) {
    const endings = new Set(FILE_KINDS.flatMap(({ panels, endings }) => (panels && endings) ?? []));
    const why = kind
      ? `It is ${kind.what}. ${kind.advice}`
      : `It reads ${[...endings].join(", ")}.`;
    throw new Error(`The lab cannot open ${file.name}. ${why}`);
  }
  return {
    panel: kind.panels.includes(shown) ? shown : kind.panels[0],
    file: isNamedAs(file, kind) ? file : new File([file], file.name + (kind.endings?.[0] ?? "")),
  };
}
