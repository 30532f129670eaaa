import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { reportLatex, reportSvg, runBenchmark } from "../../index.js";
import { timeless } from "../node/experiments/support.js";
import { useLab } from "./harness.js";
import {
  accessibilityFaults,
  dropFile,
  enter,
  ready,
  stepTo,
  until,
  withoutWebGL,
} from "./lab-page.js";

const lab = useLab({ isolated: false });
const permissions = ["clipboard-read", "clipboard-write"];
const NAME = "<img src=x>";

async function savedText(page, kind) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click(`#export-experiment-${kind}`),
  ]);
  return readFileSync(await download.path(), "utf8");
}

const exported = async (page) => JSON.parse(await savedText(page, "json"));

/** Presses a button that makes a report, and resolves to the report once its text has `sign`. */
async function reportAfter(page, button, sign) {
  await page.click(button);
  await page.locator("#report", { hasText: sign }).waitFor();
  return exported(page);
}

async function fillForm(page) {
  await page.selectOption("#experiment-variants-1-algorithm", "random");
  await page.locator(".variant summary").last().click();
  await enter(page, "#experiment-variants-1-name", NAME);
  await page.selectOption("#experiment-goal-metric", "gates");
  await enter(page, "#experiment-goal-target", 1);
  await enter(page, "#experiment-maxFrames", 150);
  await enter(page, "#experiment-budget", 500);
  await page.getByText("Honest trials").click();
  await enter(page, "#experiment-jitter-position", 0.5);
  await page.getByText("This machine").click();
  await enter(page, "#experiment-jobs", 2);
}

test("the Experiments panel", async (t) => {
  const open = async (path) =>
    ready(await lab.open(t, { path, permissions, prepare: withoutWebGL }));
  const page = await open("#preset=racing");
  await stepTo(page, 5);
  await page.click("#mode-experiments");
  await fillForm(page);
  let report;

  await t.test("measures throughput", async () => {
    await page.click("#measure-throughput");
    assert.match(await page.textContent("#throughput-step"), /[1-9].*world-frames\/s/);
  });

  await t.test("refuses a bad field where it stands", async () => {
    await enter(page, "#experiment-seeds", "1 1");
    assert.match(await page.textContent("#experiment-problem"), /^Seeds has 1 twice/);
    assert.ok(await page.isDisabled("#run-experiment"));
    await enter(page, "#experiment-seeds", "1-6");
    const horizon = "#experiment-variants-0-horizon";
    await page.locator(`details:has(${horizon}) > summary`).last().click();
    const before = await page.inputValue(horizon);
    await enter(page, horizon, 0);
    assert.match(await page.textContent(`${horizon}-help`), /^Horizon must be/);
    await enter(page, horizon, before);
  });

  await t.test("gives the trials and statistics that Node gives", async () => {
    report = await reportAfter(page, "#run-experiment", "6 seeds");
    const scenes = report.scenes.map(({ document }) => document);
    const inNode = await runBenchmark({ spec: report.spec, scenes, ids: ["racing"] });
    assert.deepEqual(timeless(report), timeless(inNode));
    assert.deepEqual(report.spec.jitter, { position: 0.5 });
    const finding = await page.textContent(".findings .distinct");
    assert.ok(finding.startsWith(`predictive succeeds more often than ${NAME}`), finding);
    assert.equal(await page.locator("#report img").count(), 0);
    assert.deepEqual(await accessibilityFaults(page), []);
  });

  await t.test("saves the plots and the table that Node makes", async () => {
    assert.equal(await savedText(page, "svg"), reportSvg(report));
    assert.equal(await savedText(page, "latex"), reportLatex(report));
    assert.ok(await page.isDisabled("#export-experiment-budget-svg"));
  });

  await t.test("plays a chosen trial again", async () => {
    await page.click("#trial-2");
    await page.locator(".screen", { hasText: /Seed 3 · Goal met.*Ended/s }).waitFor();
    assert.equal(await page.getAttribute("#theatre-cursor", "max"), `${report.results[2].frames}`);
    assert.equal(await page.getByText("did not end as in the report").count(), 0);
  });

  await t.test("forks a replay frame, and shows both branches on one cursor", async () => {
    await page.click("#mode-lab");
    await page.locator("#timeline").fill("12");
    await until(page, ({ world }) => world.tick === 12);
    const row = await page.evaluate(() => [...window.fgcApp.pose().row]);
    await page.click("#mode-experiments");
    const forked = await reportAfter(page, "#fork-experiment", "Play both");
    assert.deepEqual(forked.scenes[0].fork.row, row);
    assert.deepEqual(timeless(forked), timeless(await runBenchmark({ spec: forked })));
    const [shorter, longer] = forked.results.map(({ frames }) => frames);
    await page.locator("#theatre-cursor").fill(`${shorter}`);
    assert.deepEqual([await page.locator(".screen .badge").count(), longer], [1, 150]);
    await page.click("#theatre-play");
    await page.locator(".screen .badge").nth(1).waitFor();
    await page.selectOption("#kept-reports", { index: 1 });
    await page.locator("#report", { hasText: "6 seeds" }).waitFor();
    assert.deepEqual(await exported(page), report);
  });

  await t.test("keeps the finished trials when it is cancelled", async () => {
    await enter(page, "#experiment-seeds", "1-20000");
    await page.click("#run-experiment");
    await page.locator("#experiment-progress", { hasText: /^[1-9].* of 40,000/ }).waitFor();
    const partial = await reportAfter(page, "#cancel-experiment", "of 40,000 trials finished");
    assert.equal(partial.complete, false);
    assert.ok(partial.results.length > 0);
  });

  await t.test("opens an exported report, and keeps it when the next file is bad", async () => {
    await dropFile(page, "report.json", JSON.stringify(report));
    await page.locator("#report", { hasText: "6 seeds" }).waitFor();
    await dropFile(page, "cut.json", JSON.stringify(report).slice(0, 500));
    await page.getByText("Cannot open cut.json as an experiment").waitFor();
    assert.deepEqual(await exported(page), report);
  });

  await t.test("copies a link that gives the same trials", async () => {
    await page.click("#copy-experiment");
    await page.getByText("Link copied.").waitFor();
    const friend = await open(await page.evaluate(() => navigator.clipboard.readText()));
    const again = await reportAfter(friend, "#run-experiment", "6 seeds");
    assert.deepEqual(timeless(again), timeless(report));
    await friend.getByText("All preset scenes").click();
    assert.equal(await friend.locator("#experiment-scenes li").count(), 6);
  });

  await t.test("keeps the form and the reports across a reload, until one is deleted", async () => {
    await enter(page, "#experiment-seeds", "12");
    await page.reload();
    await ready(page);
    await page.click("#mode-experiments");
    assert.equal(await page.inputValue("#experiment-seeds"), "1-12");
    await page.locator("#report", { hasText: "of 40,000 trials finished" }).waitFor();
    assert.equal(await page.locator("#kept-reports option").count(), 3);
    // The form lists the report's scene, and the lab has opened another.
    assert.ok(await page.isDisabled("#fork-experiment"));
    await page.click("#delete-report");
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await page.locator("#report", { hasText: "from a forked world" }).waitFor();
  });
});
