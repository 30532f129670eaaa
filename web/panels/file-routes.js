/** Which of the files that are dropped on the page is opened, and by which panel. */
import { FILE_KINDS, kindShownBy, SAMPLE_BYTES, sampleText } from "../scene/file-kinds.js";
import { endsAs, MODEL_EXTENSIONS } from "../scene/scene-file.js";

/** @import { FileKind } from "../scene/file-kinds.js" */

const INCLUDE = /<include\s+file\s*=\s*["']([^"']*)/g;

/** @type {(file: File, kind: FileKind) => boolean} */
const isNamedAs = ({ name }, { endings = [] }) => endsAs(name, endings);

/** @param {File} file */
async function startOf(file) {
  return sampleText(new Uint8Array(await file.slice(0, SAMPLE_BYTES).arrayBuffer()));
}

/**
 * @param {File} file
 * @returns {Promise<FileKind[]>} The one that its content shows, or else all that its name allows.
 */
async function kindsOf(file) {
  const shown = kindShownBy(await startOf(file));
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
