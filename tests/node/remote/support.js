// What the tests of the remote methods share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createEngine } from "../../../index.js";
import { inProject } from "../../paths.js";
import { field } from "../small-scenes.js";

export const SMALL = { controller: "icem", settings: { walkers: 8, horizon: 4, frames: 6 } };

export const gallery = (id) =>
  JSON.parse(readFileSync(inProject("scenarios/gallery", `${id}.json`), "utf8"));

/** A drone and a ball, with one of each thing that `set` can change. */
export const yard = (terms = { near: { cost: "abs(drone.x - pad)" } }) =>
  field({
    bodies: [
      { ...field().bodies[0], name: "drone" },
      { position: [20, 5], radius: 0.5 },
    ],
    problem: {
      parameters: { pad: { value: 20, range: [0, 40] } },
      variables: { count: { start: 0, next: "count + 1" } },
      terms,
      hints: { slow: { cost: "drone.vx^2" } },
    },
  });

/** Uneven actions, some out of bounds, for a scene of `channels`. */
const stepsFor = (channels) =>
  Array.from({ length: 12 }, (_, step) => ({
    action: Array.from({ length: channels }, (_, i) => ((step * 7 + i * 3) % 11) / 4.1 - 1.1),
    frames: 1 + (step % 4) * 3,
  }));

/** Steps `remote` and an engine of the package alike, and compares them after every step. */
export async function assertStepsAsEngine(remote, scene, seed) {
  const engine = await createEngine(scene, { seed });
  assert.equal((await remote.call("open", { scene, seed })).hash, engine.hash(0));
  for (const step of stepsFor(engine.actionDim)) {
    const before = engine.hash(0);
    const { rewards } = engine.step(step.action, step.frames);
    const { hash, reward, bodies } = await remote.call("step", step);
    assert.equal(hash, engine.hash(0));
    assert.notEqual(hash, before);
    assert.deepEqual(Object.values(bodies).map(Object.values), engine.world(0).bodies);
    assert.ok(Math.abs(reward - rewards[0]) <= 1e-4 * (1 + Math.abs(reward)));
  }
  const hash = engine.hash(0);
  engine.dispose();
  return hash;
}

export async function assertVerifies(remote, why) {
  const { status, hash } = await remote.call("verify");
  assert.deepEqual([status, hash], ["verified", (await remote.call("observe")).hash], why);
}

/** One call of every kind that can change a run of `yard`. */
export const CHANGES = [
  ["step", { action: [1, 0.5, 0], frames: 9 }],
  ["shove", { body: "body1", x: 3 }],
  ["plan", SMALL],
  ["run", { frames: 8 }],
  ["set", { weights: { near: 3 } }],
  ["run", { frames: 8, controller: "mppi", settings: SMALL.settings }],
  ["set", { parameters: { pad: 5 }, hints: { slow: 2 } }],
  ["step", { frames: 300, until: "count >= 40" }],
  ["set", { bodies: { drone: { x: 12, vy: -0 } }, variables: { count: 1 } }],
  ["restore", { frame: 4 }],
  ["edit", { scene: yard({ far: { reward: "drone.y" } }) }],
  ["run", { frames: 8 }],
  ["restore", { frame: 2 }],
  ["shove", { body: 0, y: 1 }],
];
