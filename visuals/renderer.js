import { WebGLRenderer } from "three";

/**
 * Throws an Error whose `code` is "no_webgl" when the browser cannot draw.
 * @param {HTMLCanvasElement} canvas
 */
export function createRenderer(canvas) {
  const context = canvas.getContext("webgl2", { antialias: false, alpha: false });
  if (!context) {
    const error = new Error("This browser gives no WebGL 2 context, so the world cannot be drawn.");
    throw Object.assign(error, { code: "no_webgl" });
  }
  return new WebGLRenderer({ canvas, context });
}

/**
 * Whether WebGL runs on the processor, with no GPU behind it.
 * @param {WebGLRenderer} renderer
 */
export function isSoftware(renderer) {
  const context = renderer.getContext();
  const details = context.getExtension("WEBGL_debug_renderer_info");
  const name = context.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

/**
 * Gives the canvas as many pixels as `quality` allows.
 * @param {WebGLRenderer} renderer
 * @param {{ width: number, height: number }} size CSS pixels.
 * @param {import("./quality.js").Quality} quality
 * @returns {number} Pixels drawn across each CSS pixel.
 */
export function sizeBuffer(renderer, { width, height }, quality) {
  const ratio = Math.min(quality.ratio, Math.sqrt(quality.pixels / (width * height)));
  const canvas = renderer.domElement;
  const fits =
    canvas.width === Math.floor(width * ratio) && canvas.height === Math.floor(height * ratio);
  if (!fits) renderer.setDrawingBufferSize(width, height, ratio);
  return ratio;
}
