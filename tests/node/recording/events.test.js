import assert from "node:assert/strict";
import { test } from "node:test";
import { startRun, step, YARD } from "./support.js";

function scoresOf(scene, action, frames) {
  const { recorder, recording } = startRun(scene);
  recorder.apply(step(action, frames));
  return recording.events.filter(({ kind }) => kind === "score").map(({ label }) => label);
}

test("a score names its vehicle, and a gate is counted for that vehicle alone", () => {
  const gates = [
    { position: [12, 8], radius: 5 },
    { position: [2, 8], radius: 1 },
  ];
  const pickups = [{ position: [7, 12], radius: 1 }];
  const scene = { ...YARD, bodies: YARD.bodies.slice(0, 2), gates, pickups };
  assert.deepEqual(scoresOf(scene, [1, 0, 0, 1, 0, 0], 90), [
    "Pickup 1 by Vehicle 2",
    "Vehicle 1 passed gate 1 of lap 1",
    "Vehicle 2 passed gate 1 of lap 1",
  ]);
});

test("a catch and a delivery name the vehicle that tows", () => {
  const scene = {
    size: [40, 16],
    bodies: [...YARD.bodies.slice(0, 2), { position: [9, 13.5], cargo: true, mass: 0.2 }],
    tethers: [{ a: 1, automatic: true, hook_range: 3 }],
    bases: [{ position: [22, 12], radius: 5 }],
  };
  assert.deepEqual(scoresOf(scene, [0, 0, 0, 1, 0, 0], 240).slice(0, 2), [
    "Catch 1 by Vehicle 2",
    "Delivery 1 by Vehicle 2",
  ]);
});
