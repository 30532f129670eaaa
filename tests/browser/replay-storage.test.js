// Saved runs, on the browser's real IndexedDB.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadModule, openRun, verifyRun } from "../../index.js";
import { scratchFolder } from "../paths.js";
import { useLab } from "./harness.js";
import { accessibilityFaults, read, runTo, send, step, until } from "./lab-page.js";
import {
  downloadBy,
  notice,
  openRuns,
  openSaved,
  openTab,
  prepareTab,
  saveAs,
  savedRun,
  scrub,
  verify,
} from "./replay-page.js";

const lab = useLab();

async function exportedVerdict(page, t) {
  const { bytes } = await downloadBy(page, "#export-run", scratchFolder(t));
  const { frames, hash } = await verifyRun(await openRun(await loadModule(), bytes));
  return { frame: frames, hash };
}

/** Waits until IndexedDB holds a run of at least `least` frames, and gives how many it holds. */
async function storedFrames(page, least) {
  await page.locator("#saved-runs li").waitFor();
  return page.evaluate(async (wanted) => {
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("fgc-lab"));
    for (;;) {
      const [run] = await resultOf(database.transaction("runs").objectStore("runs").getAll());
      if (run.frames >= wanted) return run.frames;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }, least);
}

test("a stored run survives a reload, scrubs, and continues as a fork that leaves it whole", async (t) => {
  const page = await openRuns(lab, t);
  await page.check("#store-runs");
  const end = await runTo(page, 2600);
  const early = await scrub(page, 40);
  await saveAs(page, "<b>Monday</b>");

  await page.reload();
  await prepareTab(page);
  assert.equal(await page.isChecked("#store-runs"), true);
  assert.deepEqual(await openSaved(page, "<b>Monday</b>"), end);
  assert.deepEqual(await scrub(page, 40), early);
  await page.click("#continue-here");
  await until(page, ({ cursor, world }) => cursor === null && world.tick === 40);
  await step(page);
  await page.click("#save-run");
  const fork = await savedRun(page, "<b>Monday</b> (fork)");
  assert.match(await fork.textContent(), /From <b>Monday<\/b>, frame 40/);
  assert.deepEqual(await accessibilityFaults(page), []);
  const forkEnd = await send(page, { type: "hash" });

  const other = await openTab(page.context(), page.url());
  assert.deepEqual(await openSaved(other, "<b>Monday</b>"), end);
  await other.close();
  await (await savedRun(page, "<b>Monday</b>")).getByRole("button", { name: "Delete" }).click();
  await page.locator("dialog.question").getByRole("button", { name: "Delete" }).click();
  await page.waitForFunction(() => document.querySelectorAll("#saved-runs li").length === 1);
  await page.reload();
  await prepareTab(page);
  assert.deepEqual(await openSaved(page, "<b>Monday</b> (fork)"), forkEnd);
  assert.match(await verify(page), new RegExp(`Verified ${forkEnd.frame} frames.*${forkEnd.hash}`));
});

test("a page that is killed mid-run keeps what its timer had written", async (t) => {
  const page = await openRuns(lab, t);
  const [context, url] = [page.context(), page.url()];
  await page.check("#store-runs");
  // At this speed no chunk fills for over a minute, so only the timer can write.
  await send(page, { type: "set-clock", clock: "reproducible", speed: 0.05 });
  await page.click("#run");
  const stored = await storedFrames(page, 3);
  const name = await page.inputValue("#run-name");
  assert.ok(await read(page, ({ status, frame }) => status.running && frame < 255));
  const crashed = page.waitForEvent("crash");
  (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;

  const next = await openTab(context, url);
  const { frame } = await openSaved(next, name);
  assert.ok(frame >= stored, `${frame} frames of ${stored}`);
  assert.match(await verify(next), /^Verified/);
});

/** Without its timer, the worker writes only when it is given a reason to. */
function stopWriteTimer(page) {
  const worker = page.workers().find((each) => each.url().includes("simulation"));
  return worker.evaluate(() => {
    const { setTimeout } = self;
    self.setTimeout = (wake, delay) => (delay >= 1000 ? 0 : setTimeout(wake, delay));
  });
}

test("hiding the page writes a running run, and Pause one that outlives its tab", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      navigator.storage.persist = async () => true;
    });
  const page = await openRuns(lab, t, { prepare });
  const [context, url, name] = [page.context(), page.url(), await page.inputValue("#run-name")];
  await stopWriteTimer(page);
  await page.getByText("This browser may clear saved runs").waitFor();
  await page.check("#store-runs");
  await page.getByText("until its site data is cleared").waitFor();
  await send(page, { type: "set-clock", clock: "reproducible", speed: 0.1 });
  await page.click("#run");
  await page.locator("#run-place", { hasText: "Being saved" }).waitFor();
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const stored = await storedFrames(page, 1);
  await until(page, ({ frame }, least) => frame > least, stored);
  await page.click("#run");
  await until(page, ({ status }) => !status.running);
  await page.locator("#run-place", { hasText: "On this device" }).waitFor();
  const end = await send(page, { type: "hash" });
  assert.ok(end.frame < 255, "No chunk has filled.");
  await page.close();
  assert.deepEqual(await openSaved(await openTab(context, url), name), end);
});

test("a full quota is reported, and the run goes on, exports whole and saves later", async (t) => {
  const page = await openRuns(lab, t);
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 40_000 });
  await page.check("#store-runs");
  const end = await runTo(page, 4000);
  await notice(page, "storage for the lab is full");
  assert.deepEqual(await exportedVerdict(page, t), end);

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await page.click("#save-run");
  await notice(page, "Saved.");
  const other = await openTab(page.context(), page.url());
  assert.deepEqual(await openSaved(other, await page.inputValue("#run-name")), end);
});

test("unavailable storage is reported, and the run can still be exported", async (t) => {
  const page = await openRuns(lab, t);
  const worker = page.workers().find((each) => each.url().includes("simulation"));
  await worker.evaluate(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  });
  await page.check("#store-runs");
  const end = await runTo(page, 300);
  await notice(page, "storage is unavailable");
  assert.deepEqual(await exportedVerdict(page, t), end);
});

test("two tabs record at once, and neither harms the other's run", async (t) => {
  const first = await openRuns(lab, t);
  const second = await openTab(first.context(), first.url());
  await second.evaluate(() => window.fgcApp.restart({ seed: 99 }));
  await Promise.all([step(first), step(second)]);
  await saveAs(first, "First");
  await saveAs(second, "Second");
  await Promise.all([runTo(first, 600), runTo(second, 600)]);

  const seenFromSecond = await savedRun(second, "First");
  await seenFromSecond.getByRole("button", { name: "Delete" }).click();
  await second.locator("dialog.question").getByRole("button", { name: "Delete" }).click();
  await notice(second, "That run is open");
  await seenFromSecond.locator("input").fill("Renamed");
  await seenFromSecond.locator("input").press("Enter");
  await first.waitForFunction(() => document.getElementById("run-name").value === "Renamed");

  const ends = [await runTo(first, 1200), await send(second, { type: "hash" })];
  await Promise.all([first, second].map((page) => send(page, { type: "save-run" })));
  assert.deepEqual(await openSaved(second, "Renamed"), ends[0]);
  assert.deepEqual(await openSaved(first, "Second"), ends[1]);
  for (const page of [first, second]) assert.match(await verify(page), /^Verified/);
});
