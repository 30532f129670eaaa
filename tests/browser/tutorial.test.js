import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../paths.js";
import { openEditor } from "./editor/hands.js";
import { followTutorial, formulaOf } from "./editor/tutorial.js";
import { useLab } from "./harness.js";
import { accessibilityFaults, read, until } from "./lab-page.js";

const lab = useLab();
const FINISHED = JSON.parse(
  readFileSync(inProject("scenarios/exercises/landing-finished.json"), "utf8"),
);

test("the tutorial's steps land a rocket, whose problem can then be edited live", async (t) => {
  const page = await lab.open(t, {
    viewport: { width: 900, height: 560 },
    reducedMotion: "reduce",
  });
  const hands = await openEditor(page);
  await followTutorial(hands);
  await page.locator("#goal", { hasText: "Met" }).waitFor();
  await hands.press("Pause");
  assert.deepEqual(await read(page, ({ document }) => document), FINISHED);
  assert.equal(await page.locator("#tab-rewards").count(), 0);

  const crashed = formulaOf(page, "crashed");
  await crashed.click();
  await hands.key("End");
  await page.keyboard.type(" or landr.y < 1\n");
  const fault = page.getByRole("group", { name: "crashed" }).getByRole("alert").last();
  await fault.getByText(/problem\.fail\.crashed, column 26: .*did you mean "lander"/).waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "landr");
  assert.deepEqual(await accessibilityFaults(page), []);

  await hands.key("Escape");
  await page.getByRole("slider", { name: "limit slider" }).press("End");
  await until(page, ({ status, frame }) => status.parameters.limit === 10 && frame > 0);
  await crashed.click();
  await hands.key("End");
  await page.keyboard.type(" or t > 1\n");
  await until(page, ({ readouts }) => readouts.fail.crashed === 1);
  await hands.press("Run");
  await page.locator("#failure", { hasText: "crashed" }).waitFor();

  await hands.press("Edit scene");
  const { problem } = await hands.exported();
  assert.equal(problem.fail.crashed, "lander.impact > limit or t > 1");
  assert.equal(problem.parameters.limit.value, 10);
  const stored = await page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.includes("editor-draft"))
      .map((key) => JSON.parse(localStorage[key]).problem),
  );
  assert.deepEqual(stored, [problem]);
});
