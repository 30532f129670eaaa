// Runs the panel's first experiment, and writes the manual's picture of it:
//
//   make site && node tests/browser/experiments/retake.js
import { inProject } from "../../paths.js";
import { launchChromium, openPage, serveLab } from "../harness.js";
import { ready } from "../lab-page.js";

const server = await serveLab();
const browser = await launchChromium();

try {
  const options = { viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" };
  const page = await ready(await openPage(browser, `${server.url}#preset=racing`, options));
  await page.click("#mode-experiments");
  await page.click("#run-experiment");
  await page.waitForSelector("#report");
  await page.mouse.move(0, 0);
  await page.screenshot({ path: inProject("docs/images/experiments.jpg"), quality: 78 });
} finally {
  await browser.close();
  await server.close();
}
