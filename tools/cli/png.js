// SVG to PNG, with no browser. The renderer and its fonts are read only when a picture is asked for.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** A PNG file has this many pixels to each of the figure's, which is enough for print. */
export const PNG_ZOOM = 2;

/** The parts of Inter that are loaded. Letters of other scripts are left blank. */
const SCRIPTS = ["latin", "latin-ext", "greek", "cyrillic", "vietnamese"];

/** @type {ReturnType<typeof loadRenderer> | undefined} */
let loading;

async function loadRenderer() {
  const { resolve } = createRequire(import.meta.url);
  const read = (/** @type {string} */ name) => readFileSync(resolve(name));
  const { initWasm, Resvg } = await import("@resvg/resvg-wasm");
  await initWasm(read("@resvg/resvg-wasm/index_bg.wasm"));
  const fontBuffers = SCRIPTS.map((script) =>
    read(`@fontsource-variable/inter/files/inter-${script}-wght-normal.woff2`),
  );
  return { Resvg, fontBuffers };
}

/**
 * @param {string} svg
 * @param {{ zoom?: number }} [options] The picture's pixels to one of the figure's.
 * @returns {Promise<Uint8Array>} The bytes of a PNG file.
 */
export async function svgToPng(svg, { zoom = 1 } = {}) {
  loading ??= loadRenderer();
  const { Resvg, fontBuffers } = await loading;
  const renderer = new Resvg(svg, { font: { fontBuffers }, fitTo: { mode: "zoom", value: zoom } });
  const image = renderer.render();
  try {
    return image.asPng();
  } finally {
    image.free();
    renderer.free();
  }
}
