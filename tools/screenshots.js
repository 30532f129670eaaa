/**
 * Retakes docs/images/: the whole page, and the view of each preset. Each is a seeded run stopped
 * at a fixed decision, so a picture changes only when the lab does.
 */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import catalog from "../scenarios/catalog.json" with { type: "json" };
import { launchChromium, openPage, serveLab } from "../tests/browser/harness.js";
import { ready, stepTo } from "../tests/browser/lab-page.js";

/** @import { Browser } from "playwright-core" */

const IMAGES = fileURLToPath(new URL("../docs/images", import.meta.url));

/** How many decisions into each preset there is most to see. @type {Record<string, number>} */
const DECISIONS = { harvest: 30, ants: 40, tandem: 60, mining: 25, rocket: 9, racing: 30 };

/**
 * @param {Browser} browser
 * @param {string} url
 * @param {{ preset: string, file: string, selector: string, options: object }} shot
 */
async function take(browser, url, { preset, file, selector, options }) {
  const page = await ready(await openPage(browser, `${url}#preset=${preset}`, Object(options)));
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
  ...catalog.presets.map(({ id }) => ({
    preset: id,
    file: `${id}.png`,
    selector: ".viewport",
    options: { viewport: { width: 1172, height: 700 } },
  })),
];

mkdirSync(IMAGES, { recursive: true });
const server = await serveLab();
const browser = await launchChromium();
try {
  for (const shot of shots) {
    await take(browser, server.url, shot);
  }
} finally {
  await browser.close();
  await server.close();
}
