// Says what a file is, when a command was given another kind than it takes.

import { kindShownBy, sampleText } from "../../web/scene/file-kinds.js";

/**
 * Call it once a file has been refused: its kind says more than the faults found in reading it.
 * @param {string} name
 * @param {Uint8Array} bytes The file, or its start.
 * @param {string[]} wanted The kinds that the command takes, as `what` has them, the usual one first.
 */
export function refuseMistakenFile(name, bytes, wanted) {
  const kind = kindShownBy(sampleText(bytes));
  if (!kind || wanted.includes(kind.what)) return;
  const remedy = kind.command ? ` It goes with: fgc ${kind.command}` : "";
  throw new Error(`${name} is not ${wanted[0]}, but ${kind.what}.${remedy}`);
}
