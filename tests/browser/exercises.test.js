import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../paths.js";
import { EXERCISES } from "./editor/exercises.js";
import { openEditor } from "./editor/hands.js";
import { useLab } from "./harness.js";
import { send, until } from "./lab-page.js";

const lab = useLab();

for (const { id, title, perform } of EXERCISES) {
  test(`the steps of "${title}" give its finished scene, which then meets its goal`, async (t) => {
    const page = await lab.open(t, {
      viewport: { width: 1000, height: 640 },
      reducedMotion: "reduce",
    });
    const hands = await openEditor(page);
    await hands.openExercise(title, "Starter");
    await perform(hands);
    assert.equal(await page.getByRole("list", { name: "Remarks" }).count(), 0);
    const finished = JSON.parse(
      readFileSync(inProject("scenarios/exercises", `${id}-finished.json`), "utf8"),
    );
    assert.deepEqual(await hands.exported(), finished);

    await hands.press("Apply and run");
    await until(
      page,
      ({ document, status }, name) => document.name === name && status.running,
      finished.name,
    );
    await send(page, { type: "set-clock", clock: "reproducible", speed: Infinity });
    await until(
      page,
      ({ world }, goal) => world?.counters[goal.metric] >= goal.target,
      finished.evaluation,
    );
  });
}
