/** The page over a long life: 200 scene switches, and an hour of simulated racing. */
import { launchChromium, openPage, serveLab } from "../../tests/browser/harness.js";
import { read, ready, resources, runTo, switchScenes } from "../../tests/browser/lab-page.js";

const MEBIBYTE = 2 ** 20;
const HOUR_FRAMES = 216_000;

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const server = await serveLab();
  const browser = await launchChromium();
  /** @type {{ section: string, name: string, measure: string, value: number, unit: string }[]} */
  const rows = [];
  /**
   * @param {string} name
   * @param {[measure: string, value: number, unit: string][]} figures
   */
  const report = (name, figures) =>
    rows.push(
      ...figures.map(([measure, value, unit]) => ({ section: "Page", name, measure, value, unit })),
    );

  try {
    const options = { viewport: { width: 900, height: 480 }, prepare: undefined };
    const page = await ready(await openPage(browser, server.url, options));
    page.setDefaultTimeout(0);
    const switches = quick ? 24 : 204;
    const warm = await switchScenes(page, 12);
    const switched = await switchScenes(page, switches);
    report(`${switches} scene switches`, [
      ["heap growth", (switched.heapBytes - warm.heapBytes) / MEBIBYTE, "MiB"],
      ["geometries gained", switched.geometries - warm.geometries, ""],
      ["textures gained", switched.textures - warm.textures, ""],
    ]);

    const frames = quick ? HOUR_FRAMES / 30 : HOUR_FRAMES;
    await page.click("#tab-insight");
    await runTo(page, frames / 2);
    const halfway = await resources(page);
    await runTo(page, frames);
    const end = await resources(page);
    report(`${frames} frames of racing`, [
      ["heap growth in the second half", (end.heapBytes - halfway.heapBytes) / MEBIBYTE, "MiB"],
      ["gates passed", await read(page, "({ world }) => world.counters.gates"), ""],
      ["page errors", page.errors.length, ""],
    ]);
    return rows;
  } finally {
    await browser.close();
    await server.close();
  }
}
