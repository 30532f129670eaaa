/**
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { FgcModule } from "../../wasm/module.js"
 */
import { requireScene } from "./checks.js";

/** The extensions of the files that hold a track's centre line. */
export const TRACK_EXTENSIONS = [".csv", ".tsv", ".txt"];
/** Likewise for a MuJoCo model. */
export const MODEL_EXTENSIONS = [".xml", ".mjcf"];
export const SCENE_EXTENSIONS = [".json", ...TRACK_EXTENSIONS, ...MODEL_EXTENSIONS];

/** @type {(fileName: string, extensions: string[]) => boolean} */
export const endsAs = (fileName, extensions) =>
  extensions.some((extension) => fileName.toLowerCase().endsWith(extension));

/** A scene may be 8 MiB as UTF-8, and so twice that as UTF-16. No more is worth reading. */
const MOST_FILE_BYTES = 16 * 1024 * 1024;

/** "tracks/Old_Town.csv" is "Old Town". @param {string} fileName */
export function nameFromFile(fileName) {
  const stem = fileName.replace(/^.*[/\\]/, "").replace(/\.\w+$/, "");
  return (
    stem
      .replace(/[_\s]+/g, " ")
      .trim()
      .slice(0, 80) || undefined
  );
}

/**
 * A checked scene from a file: scene JSON, or a track that becomes a circuit. Throws what is wrong.
 * @param {FgcModule} module
 * @param {string} fileName
 * @param {Uint8Array} bytes
 * @param {{ scale?: number, vehicle?: string }} [options] for a track
 * @returns {Promise<{ document: SceneDocument, notes: string[] }>} `notes` are worth showing
 */
export async function readSceneFile(module, fileName, bytes, { scale, vehicle } = {}) {
  if (!endsAs(fileName, TRACK_EXTENSIONS)) {
    return { document: requireScene(module, bytes).document, notes: [] };
  }
  // The polygon and CSV libraries stay out of the page until they are needed.
  const { importTrack } = await import("./circuit/track-file.js");
  const imported = importTrack(bytes, { name: nameFromFile(fileName), scale, vehicle });
  requireScene(module, imported.document);
  return imported;
}

/**
 * @param {FgcModule} module
 * @param {File} file
 * @param {File[]} includes
 */
async function openModel(module, file, includes) {
  // The XML parser stays out of the page until it is needed.
  const { importDropped } = await import("./mjcf/dropped.js");
  const imported = await importDropped(file, includes);
  requireScene(module, imported.document);
  return imported;
}

/**
 * As `readSceneFile`, for a file that the user chose or dropped, which may also be a MuJoCo model.
 * Its refusal names the file.
 * @param {FgcModule} module
 * @param {File} file
 * @param {{ scale?: number, vehicle?: string, includes?: File[] }} [options] for a track, and for a
 *   model
 */
export async function openSceneFile(module, file, options) {
  try {
    if (endsAs(file.name, MODEL_EXTENSIONS)) {
      return await openModel(module, file, options?.includes ?? []);
    }
    if (file.size > MOST_FILE_BYTES) throw new Error("A scene or a track can be at most 8 MiB.");
    const bytes = new Uint8Array(await file.arrayBuffer());
    return await readSceneFile(module, file.name, bytes, options);
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    throw new Error(`${file.name} was not opened. ${cause}`, { cause: error });
  }
}
