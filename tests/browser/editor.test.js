import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importTrack } from "../../web/scene/circuit/track-file.js";
import { formatScene } from "../../web/scene/document.js";
import { generateScene } from "../../web/scene/generators/index.js";
import { inProject } from "../paths.js";
import { openEditor } from "./editor/hands.js";
import { useLab } from "./harness.js";
import { accessibilityFaults, dropFile, until, withoutWebGL } from "./lab-page.js";

const lab = useLab();
const MEADOW = {
  ...JSON.parse(readFileSync(inProject("scenarios/exercises/foraging-finished.json"), "utf8")),
  name: "<b>Meadow</b>",
  _notes: { kept: true },
};

const running = (page) => page.evaluate(() => globalThis.fgcApp.store.get().document.name);

const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** Drawing in software takes most of a test's time, so only a test that points at the world draws. */
async function editMeadow(t, { draws = false } = {}) {
  const page = await lab.open(t, {
    viewport: { width: 1000, height: 640 },
    reducedMotion: "reduce",
    ...(draws ? {} : { prepare: withoutWebGL, allowErrors: /WebGL/ }),
  });
  const hands = await openEditor(page, { quality: draws ? "low" : null });
  await dropFile(page, "meadow.json", JSON.stringify(MEADOW));
  await page.getByRole("heading", { name: MEADOW.name }).waitFor();
  return { page, hands };
}

test("editing with the mouse, the forms and JSON", async (t) => {
  const { page, hands } = await editMeadow(t, { draws: true });
  const before = await running(page);
  const problem = page.locator(".editor-problem");

  await t.test("a bad drag is refused where it happens", async () => {
    await hands.drag([8, 8], [20, 14], { release: false });
    assert.match(await problem.innerText(), /playable space/);
    await page.mouse.up();
    await hands.drag([16, 11], [23, 10]);
    assert.match(await problem.innerText(), /Hole 0/);
    assert.deepEqual(await hands.exported(), MEADOW);
  });

  await t.test("a hole over a vehicle is refused at that vehicle", async () => {
    await hands.key("h");
    await hands.click([5, 5], [11, 5], [11, 11], [2, 16]);
    await hands.key("Enter");
    assert.match(await problem.innerText(), /Body 0/);
    const [[x]] = await hands.locate([[8, 8]]);
    const gap = (await problem.boundingBox()).x - x;
    assert.ok(gap > 0 && gap < 20, `${gap} pixels from the vehicle`);
    await hands.key("v");
  });

  await t.test("a bad value is refused at its field, and inherited values say so", async () => {
    await hands.click([8, 8]);
    assert.match(await page.locator("label[for=edit-mass]").innerText(), /kg \(from Harvester\)/);
    await hands.type("mass", "NaN");
    await page.getByText("Enter a number.").waitFor();
    await hands.type("position-x", 99);
    await page.locator(".point .error", { hasText: "playable space" }).waitFor();
    assert.deepEqual(await accessibilityFaults(page), []);
    await hands.type("mass", 4);
    await hands.press("Reset mass");
    assert.equal(
      await page.locator("#edit-mass").inputValue(),
      String(MEADOW.agent_types.harvester.physics.mass),
    );
  });

  await t.test("a boxed group moves in one step, which undo takes back", async () => {
    await hands.key("s");
    await hands.drag([30, 22], [36, 6]);
    await hands.drag([32, 9], [35, 9]);
    const xs = (await hands.exported()).pickups.map(({ position }) => position[0]);
    assert.deepEqual(xs, [16, 24, 35, 36, 25, 16]);
    await hands.key("Control+z");
    assert.deepEqual(await hands.exported(), MEADOW);
  });

  await t.test("JSON marks an error at its place, and is saved only when it compiles", async () => {
    await hands.click([8, 8]);
    await hands.press("Entity JSON");
    const replaceText = async (text) => {
      await page.locator(".cm-content").press("Control+a");
      await page.keyboard.insertText(text);
      await hands.key("Control+Enter");
    };
    await replaceText('{ "agent_type": "harvester", "position": [8, 8], "mass": -1 }');
    await page.locator(".cm-lintRange-error", { hasText: "mass" }).first().waitFor();
    assert.equal(await asksBeforeLeaving(page), true);
    assert.equal(
      (await page.locator(".cm-lintRange-error").allTextContents()).join(""),
      '"mass": -1',
    );
    assert.deepEqual(await accessibilityFaults(page), []);
    await replaceText('{ "agent_type": "harvester", "position": [8, 8], "mass": 9 }');
    await page.locator(".json-dialog").waitFor({ state: "detached" });
    assert.equal(await page.locator("#edit-mass").inputValue(), "9");
    assert.equal(await asksBeforeLeaving(page), false);
  });

  await t.test("a saved type is what the vehicle tool then places", async () => {
    await hands.unfold("Save as agent type");
    await hands.type("type-name", "Heavy");
    await hands.press("Save type");
    await hands.press("Vehicle");
    await hands.click([35, 4]);
    const { bodies, agent_types } = await hands.exported();
    assert.deepEqual([bodies.at(-1).agent_type, agent_types.Heavy.physics], ["Heavy", { mass: 9 }]);
  });

  await t.test("a tether's ends are chosen by name", async () => {
    await hands.key("t");
    await hands.click([8, 8], [35, 4]);
    await page.getByLabel("To body", { exact: true }).selectOption({ label: "Body 1 · Harvester" });
    await page.getByLabel("From body", { exact: true }).selectOption({ label: "Body 2 · Heavy" });
    const [{ a, b }] = (await hands.exported()).tethers;
    assert.deepEqual([a, b], [2, 1]);
  });

  await t.test("the running world is untouched, and the draft survives a reload", async () => {
    assert.equal(await running(page), before);
    const draft = await hands.exported();
    await page.reload();
    assert.deepEqual(await (await openEditor(page)).exported(), draft);
    await hands.press("Edit the running scene");
    assert.equal((await hands.exported()).name, before);
    await page.getByRole("list", { name: "My scenes" }).getByText(MEADOW.name).first().click();
    assert.deepEqual(await hands.exported(), draft);
  });
});

test("generators and tracks give in the page what they give in Node", async (t) => {
  const { page, hands } = await editMeadow(t);
  await hands.press("File");
  await hands.type("seed", 11);
  await hands.press("Generate");
  assert.equal(await hands.exportText(), formatScene(generateScene("circuit", 11)));
  await hands.choose("generator", "cave");
  await hands.press("Next seed");
  assert.equal(await hands.exportText(), formatScene(generateScene("cave", 12)));

  const track = "x;y;width\n30;0;4,5\n60;0;4\n70;35;5\n10;40;4\n0;0;4\n";
  await hands.type("track-scale", 2);
  await hands.choose("track-vehicle", "car");
  await dropFile(page, "harbour.csv", track);
  await page.getByRole("heading", { name: "harbour" }).waitFor();
  const options = { name: "harbour", scale: 2, vehicle: "car" };
  const expected = formatScene(importTrack(track, options).document);
  assert.equal(await hands.exportText(), expected);
  await dropFile(page, "broken.csv", track.replace("70", "7O"));
  await page.getByRole("alert").getByText(/Row 4/).waitFor();
  assert.equal(await hands.exportText(), expected);
});

test("applying asks before it discards a run, and keeps the user's controller", async (t) => {
  const { page, hands } = await editMeadow(t);
  await hands.press("Close");
  await page.evaluate(() => globalThis.fgcApp.restart({ algorithm: "random", settings: {} }));
  await page.locator("#step").click();
  await page.waitForFunction(() => globalThis.fgcApp.store.get().frame > 0);
  const before = await running(page);

  await hands.press("Edit scene");
  await hands.press("Apply");
  await hands.press("Stay");
  assert.equal(await running(page), before);
  await hands.press("Apply");
  await hands.press("Leave it");
  await page.locator("#run").waitFor();
  const algorithm = await page.evaluate(() => globalThis.fgcApp.store.get().status.algorithm);
  assert.deepEqual([await running(page), algorithm], [MEADOW.name, "random"]);
});

test("a sensor is added in the form, drawn in the lab, and switched off", async (t) => {
  const { page, hands } = await editMeadow(t, { draws: true });
  await hands.choose("entity", "bodies[0]");
  await hands.unfold("Sensors");
  await page.click("#edit-sensors");
  await hands.type("sensors-0-name", "eyes");
  await hands.type("sensors-0-count", 5);
  await hands.type("sensors-0-delay", 2);
  const { bodies } = await hands.exported();
  assert.deepEqual(bodies[0].sensors, [{ name: "eyes", count: 5, delay: 2 }]);

  await hands.press("Apply");
  await until(page, ({ run }) => run.description.inputs.includes("vehicle1.eyes.ray5"));
  await page.waitForFunction(() => globalThis.fgcApp.pose().readings?.[0].ray5 > 0);
  const triangles = () =>
    page.evaluate(async () => {
      await globalThis.fgcApp.view().whenIdle();
      return globalThis.fgcApp.view().statistics().triangles;
    });
  const drawn = await triangles();
  await page.click("#layers");
  await page.uncheck("#layer-sensors");
  await page.waitForFunction(() => globalThis.fgcApp.pose().readings === null);
  assert.ok((await triangles()) < drawn);
});
