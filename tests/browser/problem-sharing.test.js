import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { packLink, packRun, unpackLink, unpackRun } from "../../web/live/link.js";
import { parseScene, sceneText } from "../../web/scene/document.js";
import { formulaOf } from "./editor/tutorial.js";
import { useLab } from "./harness.js";
import { enter, read, ready, restarting, step, until, withoutWebGL } from "./lab-page.js";

const lab = useLab({ isolated: false });
const DIGITS = '"serial":9007199254740993';
const PUCK = parseScene(`{
  "name": "Puck", "size": [40, 10], "metadata": { ${DIGITS} },
  "bodies": [
    { "name": "puck", "position": [5, 5], "controlled": true, "actuator": { "kind": "holonomic" } }
  ],
  "problem": {
    "parameters": { "mark": { "value": 8, "range": [2, 38] } },
    "terms": { "near": { "cost": "abs(puck.x - mark)" } },
    "fail": { "late": "t > 0.1" }
  }
}`);
const SEARCH = { walkers: 8, horizon: 4 };
const RUN = { scene: PUCK, algorithm: "cem", settings: SEARCH, seed: 3, physics: 1 };

const fragmentOf = (page) => page.evaluate(() => location.hash);

async function copied(page, button) {
  await page.click(button);
  await page.waitForFunction(() => location.hash !== "");
  return (await fragmentOf(page)).split("=")[1];
}

async function write(page, name, text) {
  await formulaOf(page, name).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

async function exportedReport(page, button) {
  await page.click(button);
  await page.locator("#cancel-experiment").waitFor({ state: "detached" });
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export experiment" }).click();
  return readFileSync(await (await download).path(), "utf8");
}

test("a problem that is edited, shared and forked", async (t) => {
  const path = `#run=${await packRun(RUN)}`;
  const page = await ready(await lab.open(t, { path, prepare: withoutWebGL }));
  page.on("dialog", (dialog) => dialog.accept());
  const follow = (fragment) => page.goto(page.url().replace(/(#.*)?$/, fragment));
  await page.click("#tab-problem");

  await t.test("loses its failure when an edit revives the world", async () => {
    await page.click("#run");
    const notice = page.getByText('it failed with "late"');
    await notice.waitFor();
    await write(page, "late", "t > 100");
    await notice.waitFor({ state: "detached" });
    await page.locator("#failure").waitFor({ state: "hidden" });
    await step(page);
    assert.equal(await fragmentOf(page), "");
  });

  await t.test("is linked with the formulas and parameters in force", async () => {
    await page.getByRole("slider", { name: "mark slider" }).press("End");
    await until(page, ({ status }) => status.parameters.mark === 38);
    const { scene, physics } = await unpackRun(await copied(page, "#copy-link"));
    await page.getByText("After an edit of the problem and a change of parameters").waitFor();
    assert.deepEqual(
      [scene.problem.fail.late, scene.problem.parameters.mark.value],
      ["t > 100", 38],
    );
    assert.ok(sceneText(scene).includes(DIGITS));
    assert.equal(physics, 1);
  });

  await t.test("keeps a formula that does not compile across a reload", async () => {
    await write(page, "near", "abs(pock.x");
    await page.locator(".formula-fault .error").waitFor();
    await ready(await page.reload().then(() => page));
    await page.click("#tab-problem");
    assert.equal(await formulaOf(page, "near").textContent(), "abs(pock.x");
    await page.locator(".formula-fault .error").waitFor();
  });

  await t.test("is forked with its physics and its digits, and so is an old link", async () => {
    const spec = { variants: [{ algorithm: "random" }, { algorithm: "cem", ...SEARCH }] };
    const brief = { ...spec, seeds: 1, maxFrames: 6 };
    const scenes = [await read(page, ({ run }) => run.scene)].map(parseScene);
    await follow(
      `#experiments=${await packLink({ version: 1, spec: brief, scenes, ids: [null] })}`,
    );
    await page.getByText("2 trials on physics version 1").waitFor();
    assert.equal((await unpackLink(await copied(page, "#copy-experiment"))).physics, 1);
    await page.click("#use-lab-scene");
    const report = await exportedReport(page, "#fork-experiment");
    assert.equal(JSON.parse(report).physicsVersion, 1);
    assert.ok(report.includes(DIGITS));
  });

  await t.test("leaves no link in the address bar that has ceased to be true", async () => {
    await copied(page, "#copy-experiment");
    await page.click("#mode-lab");
    await page.click("#tab-setup");
    await restarting(page, () => page.click("#preset-racing"));
    assert.equal(await fragmentOf(page), "");
    await restarting(page, () => follow("#preset=racing"));
    assert.equal(await fragmentOf(page), "#preset=racing");
    await page.click("#tab-planner");
    await restarting(page, () => enter(page, "#seed", 99));
    assert.equal(await fragmentOf(page), "");
  });
});
