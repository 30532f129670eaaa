// How well the classic problems are played with their recommended settings, on one thread.

import { loadModule } from "../../wasm/index.js";
import { openScene, readCatalog } from "../cli/scenes.js";
import { goalRows, SEEDS } from "./presets.js";

/** @param {{ quick?: boolean }} options */
export async function run({ quick = false }) {
  const module = await loadModule();
  return readCatalog().problems.flatMap(({ id }) => {
    console.error(`gallery: ${id}`);
    return goalRows(module, id, openScene(module, id).document, quick ? 1 : SEEDS)
      .filter(({ measure }) => !measure.includes("wall"))
      .map((row) => ({ ...row, section: "Gallery" }));
  });
}
