// Retakes the small picture of each classic problem: `node tools/pictures/gallery.js [ID...]`.

import { mkdirSync, writeFileSync } from "node:fs";
import catalog from "../../scenarios/catalog.json" with { type: "json" };
import { launchChromium, serveLab } from "../../tests/browser/harness.js";
import { openPreset, openStudio, pictureAt } from "./studio.js";

const IMAGES = new URL("../../docs/images/gallery/", import.meta.url);
const SIZE = { width: 480, height: 300 };

/** How many seconds into each run there is most to see. @type {Record<string, number>} */
const MOMENTS = {
  lander: 7,
  acrobot: 5,
  walker: 4,
  grip: 7,
  "slung-load": 1.6,
  parking: 10,
  trailer: 4,
  "push-t": 1.5,
  traffic: 2,
};
const USUAL_MOMENT = 2;

const asked = process.argv.slice(2);
mkdirSync(IMAGES, { recursive: true });
const server = await serveLab();
const browser = await launchChromium();
try {
  const page = await openStudio(browser, server.url, SIZE);
  for (const id of asked.length > 0 ? asked : catalog.problems.map((problem) => problem.id)) {
    await openPreset(page, id);
    writeFileSync(
      new URL(`${id}.jpg`, IMAGES),
      await pictureAt(page, MOMENTS[id] ?? USUAL_MOMENT, "jpeg"),
    );
    console.log(`wrote  docs/images/gallery/${id}.jpg`);
  }
} finally {
  await browser.close();
  await server.close();
}
