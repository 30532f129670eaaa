// Plays presets in the page, with nothing on show but the view, and takes its pixels.

import { openPage } from "../../tests/browser/harness.js";
import { ready, restarting, send } from "../../tests/browser/lab-page.js";

/** @import { Browser, Page } from "playwright-core" */

/** WebGL clears its picture once it is shown, unless it is asked not to. */
function keepPictures() {
  const { getContext } = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    /** @this {HTMLCanvasElement} @param {string} kind @param {object} options */
    getContext(kind, options) {
      return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
    },
  });
}

/** Drawing in software is slow, so nothing is drawn while the shutter is closed. */
function fitShutter() {
  const request = requestAnimationFrame;
  const shutter = { isOpen: true };
  /** @type {(draw: FrameRequestCallback) => number} */
  const whenOpen = (draw) => request((now) => (shutter.isOpen ? draw(now) : whenOpen(draw)));
  Object.assign(window, { shutter, requestAnimationFrame: whenOpen });
}

/**
 * @param {Browser} browser
 * @param {string} url
 * @param {{ width: number, height: number }} size Of the view, in pixels.
 * @returns {Promise<Page>}
 */
export async function openStudio(browser, url, { width, height }) {
  const prepare = async (/** @type {Page} */ page) => {
    await page.addInitScript(keepPictures);
    await page.addInitScript(fitShutter);
  };
  const page = await openPage(browser, url, Object({ prepare, reducedMotion: "reduce" }));
  const canvas = `.viewport canvas { width: ${width}px !important; height: ${height}px !important }`;
  await page.addStyleTag({ content: `${canvas} body { visibility: hidden }` });
  await ready(page);
  await page.evaluate("fgcApp.view().setQuality('high')");
  return page;
}

/** @param {Page} page @param {string} id */
export async function openPreset(page, id) {
  await restarting(page, () => page.dispatchEvent(`#preset-${id}`, "click"));
  await page.evaluate("fgcApp.view().setInsets({})");
  await send(page, { type: "set-clock", clock: "reproducible", speed: Infinity });
}

/** Runs in the page. @param {number} seconds */
async function playUntil(seconds) {
  const { fgcApp: app, shutter } = Object(window);
  const last = Math.round(seconds / app.store.get().run.description.scene.physics.dt);
  shutter.isOpen = false;
  while (app.store.get().frame < last && !app.store.get().world.death) {
    await app.send({ type: "step" });
    while (app.store.get().status.stepping) await new Promise((resolve) => setTimeout(resolve, 2));
  }
  shutter.isOpen = true;
  await new Promise(requestAnimationFrame);
  await app.view().whenIdle();
}

/** Runs in the page. The view draws at twice its size, to smooth edges. @param {string} format */
function expose(format) {
  const { canvas } = Object(window).fgcApp.view();
  const { clientWidth: width, clientHeight: height } = canvas;
  const print = Object.assign(document.createElement("canvas"), { width, height });
  print.getContext("2d")?.drawImage(canvas, 0, 0, width, height);
  return print.toDataURL(`image/${format}`, 0.9);
}

/**
 * Plays whole decisions until the run is this old, so a picture changes only when the lab does.
 * @param {Page} page
 * @param {number} seconds
 * @param {"png" | "jpeg"} format
 * @returns {Promise<Buffer>} The view then, as a file.
 */
export async function pictureAt(page, seconds, format) {
  await page.evaluate(playUntil, seconds);
  const address = await page.evaluate(expose, format);
  return Buffer.from(address.split(",")[1], "base64");
}
