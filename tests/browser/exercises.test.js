import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../paths.js";
import { CART_POLE, EXERCISES } from "./editor/exercises.js";
import { openEditor } from "./editor/hands.js";
import { useLab } from "./harness.js";
import { read, send, until } from "./lab-page.js";

const lab = useLab();

const WINDOW = { viewport: { width: 1000, height: 640 }, reducedMotion: "reduce" };

const finishedScene = (id) =>
  JSON.parse(readFileSync(inProject("scenarios/exercises", `${id}-finished.json`), "utf8"));

for (const { id, title, perform } of EXERCISES) {
  test(`the steps of "${title}" give its finished scene, which then meets its goal`, async (t) => {
    const page = await lab.open(t, WINDOW);
    const hands = await openEditor(page);
    await hands.openExercise(title, "Starter");
    await perform(hands);
    assert.equal(await page.getByRole("list", { name: "Remarks" }).count(), 0);
    const finished = finishedScene(id);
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

test("a cart-pole is built by the manual's steps, and the planner swings it up", async (t) => {
  const page = await lab.open(t, WINDOW);
  const hands = await openEditor(page);
  await hands.openExercise(CART_POLE.title, "Starter");
  await CART_POLE.perform(hands);
  await until(page, ({ document }) => document.problem.look_ahead);
  assert.deepEqual(await read(page, ({ document }) => document), finishedScene(CART_POLE.id));

  await page.click("#run");
  await until(page, ({ world }) => world.goalMet);
  const [, cart, pole] = await read(page, ({ world }) => world.bodies);
  assert.ok(pole[1] > cart[1] + 0.4, "the pole stands above the cart");
});
