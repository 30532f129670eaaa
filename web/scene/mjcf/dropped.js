// A model that comes as loose files, as they do from a drop or a file chooser.

import { importMjcf, MOST_MODEL_BYTES } from "./model-file.js";

const MOST_FILES = 256;

/** @param {string} path */
const partsOf = (path) => path.split("/").filter((part) => part !== "." && part !== "..");

/**
 * The path that shares the longest ending with the wanted one; at least the file's own name.
 * @param {string[]} paths
 * @param {string} wanted
 */
function closest(paths, wanted) {
  const ending = partsOf(wanted).reverse();
  const matches = paths.map((path) => {
    const parts = partsOf(path).reverse();
    const differs = ending.findIndex((part, index) => part !== parts[index]);
    return { path, shared: differs < 0 ? ending.length : differs, depth: parts.length };
  });
  const [best] = matches.sort((a, b) => b.shared - a.shared || a.depth - b.depth);
  return best?.shared > 0 ? best.path : undefined;
}

/** One byte past the limit is enough for the importer to refuse. @param {File} file */
async function bytesOf(file) {
  return new Uint8Array(await file.slice(0, MOST_MODEL_BYTES + 1).arrayBuffer());
}

/** @param {string[]} missing */
function missingNote(missing) {
  return `Included files that did not come with the model are left out: ${missing.join(", ")}. Drop them with it to keep what they hold.`;
}

/**
 * Imports a model whose includes are among `others`, by path or else by name. One that is not
 * there is left out, with a note: most hold only colours and lights.
 * @param {File} file
 * @param {File[]} others The name of one from a folder is its path.
 */
export async function importDropped(file, others) {
  const read = async (/** @type {File} */ each) =>
    /** @type {const} */ ([each.name, await bytesOf(each)]);
  const given = new Map(await Promise.all(others.slice(0, MOST_FILES).map(read)));
  /** @type {string[]} */
  const missing = [];
  /** @param {string} path */
  const readInclude = (path) => given.get(closest([...given.keys()], path) ?? "");
  try {
    const options = { readInclude, onMissing: (/** @type {string} */ path) => missing.push(path) };
    const { document, notes } = importMjcf(await bytesOf(file), options);
    return { document, notes: missing.length > 0 ? [missingNote(missing), ...notes] : notes };
  } catch (error) {
    if (missing.length > 0 && error instanceof Error) error.message += ` ${missingNote(missing)}`;
    throw error;
  }
}
