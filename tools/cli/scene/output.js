// Where the commands that make a scene put it.

import { loadModule } from "../../../wasm/load.js";
import { requireScene } from "../../../web/scene/checks.js";
import { formatScene } from "../../../web/scene/document.js";
import { writeOutput } from "../files.js";
import { printable, warn } from "../terminal.js";

export const OUTPUT_OPTION = {
  output: { value: "SCENE", short: "o", help: "Write the scene here (default: standard output)" },
};

/**
 * Compiles the scene first, so that what is written always opens.
 * @param {import("../../../wasm/description.js").SceneDocument} document
 * @param {string | undefined} path
 */
export async function outputScene(document, path) {
  const text = formatScene(document);
  const { diagnostics } = requireScene(await loadModule(), text);
  for (const { message } of diagnostics) warn(message);
  if (path === undefined || path === "-") {
    process.stdout.write(text);
    return;
  }
  await writeOutput(path, text);
  console.log(printable(`Wrote ${path}: ${document.name}. ${document.description}`));
}
