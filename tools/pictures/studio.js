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

/**
 * @param {Browser} browser
 * @param {string} url
 * @param {{ width: number, height: number }} size Of the view, in pixels.
 * @returns {Promise<Page>}
 */
export async function openStudio(browser, url, { width, height }) {
  const prepare = (/** @type {Page} */ page) => page.addInitScript(keepPictures);
  const page = await openPage(browser, url, Object({ prepare }));
  const canvas = `.viewport canvas { width: ${width}px !important; height: ${height}px !important }`;
  await page.addStyleTag({ content: `${canvas} body { opacity: 0 }` });
  await ready(page);
  await page.evaluate("fgcApp.view().setQuality('high'); fgcApp.view().setInsets({})");
  return page;
}

/** @param {Page} page @param {string} id */
export async function openPreset(page, id) {
  await restarting(page, () => page.dispatchEvent(`#preset-${id}`, "click"));
  await send(page, { type: "set-clock", clock: "reproducible", speed: Infinity });
}

/**
 * Plays whole decisions until the run is this old, so a picture changes only when the lab does.
 * @param {Page} page
 * @param {number} seconds
 * @returns {Promise<Buffer>} The view then, as a PNG file.
 */
export async function pictureAt(page, seconds) {
  const address = await page.evaluate(async (until) => {
    const { store, send: ask, view } = Object(window).fgcApp;
    const last = Math.round(until / store.get().run.description.scene.physics.dt);
    while (store.get().frame < last && !store.get().world.death) {
      await ask({ type: "step" });
      while (store.get().status.stepping) await new Promise((resolve) => setTimeout(resolve, 2));
    }
    await view().whenIdle();
    return view().canvas.toDataURL();
  }, seconds);
  return Buffer.from(address.split(",")[1], "base64");
}
