// Ways to drive the timeline and the Runs tab.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { enter, ready, send, until, withoutWebGL } from "./lab-page.js";

/** Racing under the random controller, which makes frames as fast as they can be recorded. */
export async function prepareTab(page, algorithm = "random", settings = {}) {
  await ready(page);
  await page.evaluate((choice) => window.fgcApp.restart(choice), { algorithm, settings });
  await until(page, ({ status, world }, id) => world && status.algorithm === id, algorithm);
  await page.click("#tab-runs");
  return page;
}

/** Most of these tests need no picture, and drawing in software would take most of their time. */
export async function openRuns(lab, t, { prepare, allowErrors = /WebGL/ } = {}) {
  const both = async (page) => {
    await withoutWebGL(page);
    await prepare?.(page);
  };
  return prepareTab(await lab.open(t, { path: "#preset=racing", prepare: both, allowErrors }));
}

/** Another tab of the same browser profile. */
export async function openTab(context, url) {
  const page = await context.newPage();
  await withoutWebGL(page);
  await page.goto(url);
  return prepareTab(page);
}

export async function scrub(page, frame) {
  await page.locator("#timeline").fill(String(frame));
  await until(page, ({ cursor }, wanted) => cursor === wanted, frame);
  return shownRow(page);
}

export const shownRow = (page) => page.evaluate(() => [...window.fgcApp.pose().row]);

export async function verify(page) {
  await page.click("#verify");
  return page.locator('#verdict:not([data-status=""])').textContent();
}

export async function saveAs(page, name) {
  await enter(page, "#run-name", name);
  await page.click("#save-run");
  await savedRun(page, name);
}

/** The library's card with this name, once there is one. */
export async function savedRun(page, name) {
  const find = (wanted) =>
    [...document.querySelectorAll("#saved-runs input")].findIndex(({ value }) => value === wanted) +
    1;
  const place = await (await page.waitForFunction(find, name)).jsonValue();
  return page.locator("#saved-runs li").nth(place - 1);
}

export async function openSaved(page, name) {
  await (await savedRun(page, name)).getByRole("button", { name: "Open", exact: true }).click();
  await until(page, ({ cursor }) => cursor === 0);
  return send(page, { type: "hash" });
}

/** Clicks a button, and gives the path and bytes of what it downloads. */
export async function downloadBy(page, selector, folder) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return { path, bytes: readFileSync(path) };
}

export async function chooseBy(page, selector, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click(selector)]);
  await chooser.setFiles(path);
}

export function drop(page, name, bytes) {
  return page.evaluate(
    ([fileName, base64]) => {
      const content = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], fileName));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
}

export const notice = (page, text) => page.locator(".notice", { hasText: text }).waitFor();
