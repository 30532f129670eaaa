// The files that a program may name: any, or only those under one folder.

import { lstatSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { MOST_DOCUMENT_BYTES } from "../../../wasm/arguments.js";
import { checkOutput, fileError, readInput, writeOutput } from "../files.js";
import { builtInScenes, noSuchScene } from "../scenes.js";

const READ_LIMIT = 256 * 1024 * 1024;

/** @type {Record<string, import("../arguments.js").Option>} */
export const FOLDER_OPTION = {
  folder: { value: "DIR", help: "Read and write only under this folder" },
};

/**
 * Where a path leads once every link in it has been followed, whether or not it exists.
 * @param {string} path Absolute.
 * @returns {string}
 */
function realPath(path) {
  try {
    return realpathSync(path);
  } catch {
    // Writing replaces a link that leads nowhere, and does not follow it.
    return join(realPath(dirname(path)), basename(path));
  }
}

/** @param {string} folder */
function realFolder(folder) {
  try {
    if (statSync(folder).isDirectory()) return realpathSync(folder);
  } catch (error) {
    throw fileError("read", folder, error);
  }
  throw new Error(`${folder} is not a folder.`);
}

/** @param {string} path */
function statusOf(path) {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

/** An agent may have no other way to make one. @param {string} path */
function makeFolderFor(path) {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/**
 * @param {string} [folder] Relative paths start from it, and no path may leave it.
 * @returns {import("../../../web/remote/dispatcher.js").Files}
 */
export function filesUnder(folder) {
  const root = folder === undefined ? undefined : realFolder(folder);

  /** @param {string} path */
  function confined(path) {
    if (path.includes("\0") || path.length > 4096) throw new Error("That is not a file's path.");
    const real = realPath(resolve(root ?? "", path));
    const way = root ? relative(root, real) : "";
    if (way.split(sep)[0] === ".." || isAbsolute(way)) {
      const message = `${path} is outside the folder ${root}, which is all that may be used.`;
      throw Object.assign(new Error(message), { code: "outside_folder" });
    }
    return real;
  }

  /** A pipe or a device could block for ever, or be the very channel that carries the calls. */
  function plainFile(/** @type {string} */ path) {
    const real = confined(path);
    if (path.endsWith("/") || statusOf(real)?.isFile() === false) {
      throw new Error(`${path} is not an ordinary file.`);
    }
    return real;
  }

  return {
    read: (path) => readInput(plainFile(path), READ_LIMIT),

    readScene(name) {
      const status = statusOf(confined(name));
      const preset = status?.isFile() ? undefined : builtInScenes().get(name);
      if (!preset && !status) throw noSuchScene(name);
      return readInput(preset ?? plainFile(name), MOST_DOCUMENT_BYTES);
    },

    writer(path) {
      if (statusOf(dirname(plainFile(path)))) checkOutput(plainFile(path));
      return (pieces) => {
        makeFolderFor(plainFile(path));
        return writeOutput(plainFile(path), pieces);
      };
    },
  };
}
