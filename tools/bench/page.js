/** The page over a long life: 200 scene switches, and an hour of simulated racing. */
import { execFileSync } from "node:child_process";
import { launchChromium, openPage, serveLab } from "../../tests/browser/harness.js";
import { read, ready, resources, runTo, switchScenes } from "../../tests/browser/lab-page.js";

/** @import { Browser, Page } from "playwright-core" */

/** @typedef {[measure: string, value: number, unit: string]} Figure */

const MEBIBYTE = 2 ** 20;
const HOUR_FRAMES = 216_000;
const FRAMES_A_MINUTE = HOUR_FRAMES / 60;
/** Memory is read this many times along the way, so that a trend can be told from noise. */
const READINGS = 4;
/** Each count of switches is whole rounds of the six presets, so that it ends on racing. */
const SWITCHES_A_READING = 54;

/**
 * The resident memory of the tab's process, in MiB, once its garbage has been collected. Unlike the
 * page's heap, it takes in the workers, their WebAssembly memories and the recording.
 * @param {Browser} browser
 * @param {Page} page
 */
async function tabMemory(browser, page) {
  // The engine's own threads wait in WebAssembly, and would never answer.
  const workers = page.workers().filter((each) => /(simulation|planner)-worker/.test(each.url()));
  await page.evaluate("gc()");
  await Promise.all(workers.map((worker) => worker.evaluate("gc()")));
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  await devtools.detach();
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" });
  return Math.max(...kibibytes.trim().split(/\s+/).map(Number)) / 1024;
}

/**
 * @param {Browser} browser
 * @param {Page} page
 * @param {number} each Switches between readings.
 */
async function measureSwitches(browser, page, each) {
  /** @type {Figure[]} */
  const figures = [];
  const warm = await switchScenes(page, 12);
  let last = warm;
  for (let reading = 1; reading <= READINGS; reading++) {
    last = await switchScenes(page, each);
    figures.push([`tab after ${reading * each}`, await tabMemory(browser, page), "MiB"]);
  }
  figures.push(
    ["page's heap gained", (last.heapBytes - warm.heapBytes) / MEBIBYTE, "MiB"],
    ["geometries gained", last.geometries - warm.geometries, ""],
    ["textures gained", last.textures - warm.textures, ""],
  );
  return figures;
}

/**
 * @param {Browser} browser
 * @param {Page} page
 * @param {number} frames
 */
async function measureRacing(browser, page, frames) {
  /** @type {Figure[]} */
  const figures = [];
  const heaps = [];
  await page.evaluate("fgcApp.on('timeline', ({ timeline }) => (window.timeline = timeline))");
  await page.click("#tab-insight");
  for (let reading = 1; reading <= READINGS; reading++) {
    const frame = (frames * reading) / READINGS;
    await runTo(page, frame);
    heaps.push((await resources(page)).heapBytes / MEBIBYTE);
    figures.push([`tab at ${frame / FRAMES_A_MINUTE} min`, await tabMemory(browser, page), "MiB"]);
  }
  figures.push(
    ["page's heap gained since the first", heaps[READINGS - 1] - heaps[0], "MiB"],
    ["recording", Number(await page.evaluate("timeline.bytes")) / MEBIBYTE, "MiB"],
    ["gates passed", await read(page, "({ world }) => world.counters.gates"), ""],
  );
  return figures;
}

/**
 * @param {string} name
 * @param {Figure[]} figures
 */
function rowsOf(name, figures) {
  return figures.map(([measure, value, unit]) => ({ section: "Page", name, measure, value, unit }));
}

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const server = await serveLab();
  const browser = await launchChromium(["--js-flags=--expose-gc"]);
  try {
    const options = { viewport: { width: 900, height: 480 }, prepare: undefined };
    const page = await ready(await openPage(browser, server.url, options));
    page.setDefaultTimeout(0);
    const switches = await measureSwitches(browser, page, quick ? 6 : SWITCHES_A_READING);
    const racing = await measureRacing(browser, page, quick ? HOUR_FRAMES / 30 : HOUR_FRAMES);
    if (page.errors.length > 0) {
      throw new Error(`The page reported errors:\n${page.errors.join("\n")}`);
    }
    return [...rowsOf("Scene switches", switches), ...rowsOf("Racing", racing)];
  } finally {
    await browser.close();
    await server.close();
  }
}
