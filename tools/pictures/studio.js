// Plays presets in the page, and takes pictures of them on the film that its videos use.

import { openPage } from "../../tests/browser/harness.js";
import { ready, restarting, send } from "../../tests/browser/lab-page.js";

/** @import { Browser, Page } from "playwright-core" */

/**
 * @param {Browser} browser
 * @param {string} url
 * @param {{ width: number, height: number }} size Of the view, in pixels.
 * @returns {Promise<Page>}
 */
export async function openStudio(browser, url, size) {
  const page = await ready(await openPage(browser, url, Object({ reducedMotion: "reduce" })));
  await page.addStyleTag({ content: "body { visibility: hidden }" });
  await page.evaluate(`void (window.film = fgcApp.view().film(${JSON.stringify(size)}))`);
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
  const app = Object(window).fgcApp;
  const last = Math.round(seconds / app.store.get().run.description.scene.physics.dt);
  while (app.store.get().frame < last && !app.store.get().world.death) {
    await app.send({ type: "step" });
    while (app.store.get().status.stepping) await new Promise((resolve) => setTimeout(resolve, 2));
  }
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
  const address = await page.evaluate(`film.expose(0).toDataURL("image/${format}", 0.9)`);
  return Buffer.from(String(address).split(",")[1], "base64");
}
