/**
 * Retakes docs/images/: the whole page, and the view of each preset. Each is a seeded run stopped
 * at a fixed decision, so a picture changes only when the lab does. Name files, such as lab.png,
 * to retake only those.
 */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import catalog from "../scenarios/catalog.json" with { type: "json" };
import { launchChromium, openPage, serveLab } from "../tests/browser/harness.js";
import {
  enter,
  ready,
  restarting,
  send,
  showTab,
  stepTo,
  until,
} from "../tests/browser/lab-page.js";

/** @import { Browser, Page } from "playwright-core" */

const IMAGES = fileURLToPath(new URL("../docs/images", import.meta.url));

/** How many decisions into each preset there is most to see. @type {Record<string, number>} */
const DECISIONS = {
  harvest: 30,
  ants: 40,
  tandem: 60,
  mining: 25,
  rocket: 9,
  racing: 30,
  runner: 32,
};
const LEARNING_FRAMES = 20e6;

/** Trains a policy to its end, and makes it the controller of a fresh run. @param {Page} page */
async function learn(page) {
  await showTab(page, "learn");
  await page.getByText("Settings", { exact: true }).click();
  await enter(page, "#training-total_frames", LEARNING_FRAMES);
  await page.getByText("Settings", { exact: true }).click();
  await page.click("#learn");
  // Drawing in software would take the training's cores.
  await page.uncheck("#learn-watch");
  await page.getByText("Finished").waitFor({ timeout: 0 });
  await page.click("#policy-control");
  await until(page, "({ status }) => status.running");
  await send(page, { type: "pause" });
  await restarting(page, () => page.click("#restart"));
}

/**
 * @param {Browser} browser
 * @param {string} url
 * @param {{ preset: string, file: string, selector: string, options: object,
 *   prepare?: (page: Page) => Promise<void> }} shot
 */
async function take(browser, url, { preset, file, selector, options, prepare }) {
  const page = await ready(await openPage(browser, `${url}#preset=${preset}`, Object(options)));
  await prepare?.(page);
  await stepTo(page, DECISIONS[preset] ?? 20);
  await page.evaluate("fgcApp.view().whenIdle()");
  await page.locator(selector).screenshot({ path: join(IMAGES, file) });
  await page.context().close();
  console.log(`wrote  docs/images/${file}`);
}

const shots = [
  {
    preset: "harvest",
    file: "lab.png",
    selector: ".page",
    options: { viewport: { width: 1440, height: 900 } },
  },
  {
    preset: "runner",
    file: "learn.jpg",
    selector: ".page",
    options: { viewport: { width: 1280, height: 760 } },
    prepare: learn,
  },
  ...catalog.presets.map(({ id }) => ({
    preset: id,
    file: `${id}.png`,
    selector: ".viewport",
    options: { viewport: { width: 1172, height: 700 } },
  })),
];

const named = process.argv.slice(2);
mkdirSync(IMAGES, { recursive: true });
const server = await serveLab();
const browser = await launchChromium();
try {
  for (const shot of shots.filter(({ file }) => named.length === 0 || named.includes(file))) {
    await take(browser, server.url, shot);
  }
} finally {
  await browser.close();
  await server.close();
}
