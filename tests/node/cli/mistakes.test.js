// What the command says to the slips of someone who is new to it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { workspace } from "./workspace.js";

const POLICY = { format: "fgc-policy", version: 1, layers: [] };
const ARM = { bodies: [{ name: "arm", position: [5, 5] }], joints: [{ body: "arm", motor: {} }] };

test("a file of another kind is named, with the command that takes it", (t) => {
  const { refuses } = workspace(t, { "model.xml": "<mujoco></mujoco>", "p.json": POLICY });
  refuses("run model.xml", 1, /^fgc: model.xml is not a scene, but a MuJoCo model.*import-mjcf/);
  refuses("train p.json", 1, /^fgc: p.json is not a scene, but a policy.*--policy FILE\n$/);
  refuses("verify field.json", 1, /^fgc: field.json is not a recorded run, but a scene/);
});

test("a controller that takes no policy names those that do", (t) => {
  const { refuses } = workspace(t, { "p.json": POLICY });
  refuses("run field.json --policy p.json --controller fmc", 1, /takes no policy.*icem/);
});

test("a mechanism with nothing to earn gets a warning", (t) => {
  const problem = { terms: { up: { reward: "arm.angle" } } };
  const { fgc } = workspace(t, { "bare.json": ARM, "posed.json": { ...ARM, problem } });
  assert.match(fgc("validate bare.json").stderr, /nothing to aim for/);
  assert.equal(fgc("validate posed.json").stderr, "");
});

test("plots that are named .png are PNG", (t) => {
  const spec = { variants: [{ algorithm: "random" }], seeds: 1, maxFrames: 6 };
  const { fgc, path } = workspace(t, { "spec.json": spec });
  assert.equal(fgc("bench field.json spec.json r.json --jobs 1 --svg plots.png").status, 0);
  assert.equal(readFileSync(path("plots.png"), "latin1").slice(1, 4), "PNG");
});
