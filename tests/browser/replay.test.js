// The timeline, and files going between the page, the command and the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { inBuild, inProject, scratchFolder } from "../paths.js";
import { useLab } from "./harness.js";
import { enter, read, restarting, runTo, send, step, stepTo, until } from "./lab-page.js";
import {
  chooseBy,
  downloadBy,
  drop,
  notice,
  openRuns,
  prepareTab,
  scrub,
  shownRow,
  verify,
} from "./replay-page.js";

const lab = useLab();
const native = (...words) => String(execFileSync(inBuild("native", "fgc-native"), words));
const fgc = (...words) =>
  String(execFileSync(process.execPath, [inProject("tools/cli/main.js"), ...words]));

test("the timeline scrubs, plays, marks, jumps and returns without moving the live world", async (t) => {
  const page = await openRuns(lab, t);
  const end = await runTo(page, 120);
  const live = await shownRow(page);
  await scrub(page, 30);
  await page.keyboard.press(".");
  await until(page, ({ cursor, world }) => cursor === 31 && world.tick === 31);
  await page.click("#add-marker");
  await page.fill("#marker-note", "<i>Here</i>");
  await scrub(page, 50);
  assert.equal(await page.innerText("#marker-frame"), "Frame 31");
  assert.ok(await page.isDisabled("#save-checkpoint"));
  await page.keyboard.press("m");
  await page.locator("#marker-frame", { hasText: "Frame 50" }).waitFor();
  assert.equal(await page.inputValue("#marker-note"), "");
  await enter(page, "#marker-note", "There");

  await scrub(page, end.frame - 20);
  await page.selectOption("#replay-speed", "4");
  await page.click("#play-world");
  await until(page, ({ cursor }, last) => cursor === last, end.frame);
  assert.deepEqual(await shownRow(page), live);
  await page.selectOption("#events", "31");
  await page.locator("#timeline-label", { hasText: "<i>Here</i>" }).waitFor();
  assert.equal(await read(page, ({ cursor }) => cursor), 31);

  await page.click("#back-to-live");
  await until(page, ({ cursor }) => cursor === null);
  assert.deepEqual([await shownRow(page), await send(page, { type: "hash" })], [live, end]);

  await page.click("#restart");
  await page.locator("dialog.question").getByRole("button", { name: "Stay" }).click();
  assert.deepEqual(await send(page, { type: "hash" }), end);
});

test("an exported run verifies natively, and opens again by button and by drop", async (t) => {
  const folder = scratchFolder(t);
  const page = await openRuns(lab, t);
  await runTo(page, 300);
  await send(page, { type: "shove", body: 0, x: 2, y: -1 });
  await send(page, { type: "set-weights", weights: { progress: 7 } });
  await step(page);
  const row = await scrub(page, 100);
  const state = await downloadBy(page, "#save-state", folder);
  await page.click("#continue-here");
  const end = await runTo(page, (await read(page, ({ frame }) => frame)) + 600);

  const run = await downloadBy(page, "#export-run", folder);
  assert.match(native("verify", run.path), new RegExp(`Verified ${end.frame} frames.*${end.hash}`));
  const json = await downloadBy(page, "#export-json", folder);
  assert.match(fgc("verify", json.path), new RegExp(end.hash));
  const csv = await downloadBy(page, "#export-csv", folder);
  assert.equal(String(csv.bytes), fgc("export", run.path));

  for (const open of [
    () => chooseBy(page, "#open-run", run.path),
    () => drop(page, "a.fgclab", json.bytes),
  ]) {
    await restarting(page, () => page.click("#restart"));
    await open();
    await until(page, ({ cursor }) => cursor === 0);
    assert.deepEqual(await scrub(page, 100), row);
    assert.match(await verify(page), new RegExp(end.hash));
  }

  await drop(page, "theirs.fgcrec", "FGCR0123456789abcdef");
  await notice(page, "fractal-control lab");
  await drop(page, "altered.fgcs", state.bytes.with(40, ~state.bytes[40]));
  await notice(page, "checksum");
  await drop(page, "short.fgcrec", run.bytes.subarray(0, -40));
  await page.locator("dialog.question").getByRole("button", { name: "Cancel" }).click();
  assert.deepEqual(await send(page, { type: "hash" }), end);

  await restarting(page, async () => {
    await drop(page, "short.fgcrec", run.bytes.subarray(0, -40));
    await page.getByRole("button", { name: "Open those frames" }).click();
  });
  assert.equal((await send(page, { type: "hash" })).frame, end.frame - (end.frame % 256) - 1);
  await chooseBy(page, "#load-state", state.path);
  await notice(page, "State loaded. A state holds no plan");
  assert.deepEqual(await shownRow(page), row);
});

test("a search goes from the page to the command and the native program, and back", async (t) => {
  const folder = scratchFolder(t);
  const page = await prepareTab(await openRuns(lab, t), "fmc", {
    walkers: 16,
    horizon: 6,
    frames: 5,
  });
  await stepTo(page, 2);
  await send(page, { type: "advance-search" });
  const { path } = await downloadBy(page, "#save-checkpoint", folder);
  await stepTo(page, 6);
  const { hash } = await send(page, { type: "hash" });
  assert.equal(JSON.parse(native("resume", path, "--frames", "20")).hash, hash);
  assert.equal(JSON.parse(fgc("run", "--resume", path, "--frames", "20", "--json")).hash, hash);

  const later = join(folder, "later.fgcp");
  fgc("run", "--resume", path, "--frames", "10", "--checkpoint", later);
  await page.reload();
  await prepareTab(page);
  await chooseBy(page, "#load-checkpoint", later);
  await notice(page, "Checkpoint loaded");
  await stepTo(page, 6);
  assert.equal((await send(page, { type: "hash" })).hash, hash);
});

test("the decision slider shows a past tree, and a clicked node's branch is replayed", async (t) => {
  const page = await lab.open(t, {
    path: "#preset=rocket",
    viewport: { width: 1000, height: 700 },
  });
  await prepareTab(page, "fmc", { walkers: 16, horizon: 16, frames: 8, recording: 1 });
  await stepTo(page, 3);
  await page.locator("#decision[max='2']").fill("1");
  await until(page, ({ cursor, search }) => cursor === 8 && search?.decision === 1);

  const target = await page.evaluate(async () => {
    const view = window.fgcApp.view();
    await view.whenIdle();
    const { tree } = window.fgcApp.store.get().search.thinking;
    const { left, top } = view.canvas.getBoundingClientRect();
    const place = (node) => [...tree.poses.subarray(node * tree.poseDim).subarray(0, 2)];
    const [x, y] = view.worldToScreen(place(tree.best));
    const point = [Math.round(left + x), Math.round(top + y)];
    return { point, pose: place(view.pickNode(...point)) };
  });
  await page.mouse.click(...target.point);
  await page.locator(".notice").getByRole("button", { name: "Replay branch" }).click();
  await page.locator("#timeline-label", { hasText: "Search branch" }).waitFor();
  await until(page, ({ cursor }) => cursor === null);
  assert.deepEqual(await read(page, ({ world }) => world.bodies[0].slice(0, 2)), target.pose);
  assert.equal(await read(page, ({ search }) => search), null);
});
