// Setting parameters and editing formulas in the live run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeWorld } from "../../../wasm/world.js";
import { createReplayExtension } from "../../../web/live/replay/extension.js";
import { decodeCheckpoint } from "../../../web/recording/checkpoint.js";
import { withTuning } from "../../../web/scene/reward-edits.js";
import { openRig, setupOf } from "../live/rig.js";
import { PUCK, WIDER, withProblem } from "./edited-run.js";
import { module } from "./support.js";

async function openPuck(t) {
  const setup = setupOf(PUCK, { walkers: 32, horizon: 8 });
  const rig = await openRig(t, setup, { extensions: [createReplayExtension] });
  rig.client.on("edited", (event) => rig.events.push(event));
  rig.pose = () => rig.all("pose").at(-1).pose;
  rig.world = () => rig.port.engine().world();
  rig.edit = (scene) => rig.send("edit-problem", { scene: JSON.stringify(scene) });
  return rig;
}

test("the planner obeys a parameter that is set as it runs, and the run verifies", async (t) => {
  const rig = await openPuck(t);
  await rig.send("set-parameters", { parameters: { mark: 2 } });
  await rig.runTo(60);
  assert.ok(rig.world().bodies[0][0] < 4, "it went left, where the scene's mark is to the right");
  assert.deepEqual(rig.status().parameters, { mark: 2 });
  assert.deepEqual(rig.status().touches, ["a change of parameters"]);
  assert.equal((await rig.send("verify")).status, "verified");
  const shared = withTuning(PUCK, module.describe(PUCK), rig.status());
  assert.deepEqual(shared, withProblem({ parameters: { mark: { value: 2, range: [2, 38] } } }));
});

test("an edit keeps a running world running, and a bad one changes nothing", async (t) => {
  const rig = await openPuck(t);
  await rig.send("run");
  await rig.clock.pass(60_000, () => rig.frames.length >= 20);
  await assert.rejects(rig.edit(withProblem({ let: { miss: "pock.x" } })), /column 1.*"puck"/);
  assert.equal(rig.all("edited").length, 0);
  await rig.edit(WIDER);
  assert.equal(rig.all("edited")[0].info.description.terms.at(-2).name, "toll");
  await rig.clock.pass(60_000, () => rig.frames.length >= 40);
  await rig.send("pause");
  assert.equal(rig.world().variables.age, rig.frames.length);
  assert.equal(rig.frames.at(-1).terms.at(-2), -2);
  assert.deepEqual(rig.all("notice"), []);
  assert.equal((await rig.send("verify")).frames, rig.frames.length + 1);
});

test("the past is shown, plotted and continued under the present formulas", async (t) => {
  const rig = await openPuck(t);
  await rig.runTo(12);
  const near = rig.frames[4].terms.at(-1);
  await rig.edit(WIDER);
  await rig.send("set-parameters", { parameters: { mark: 30 } });
  await rig.send("watch", { watch: { formulas: true } });
  await rig.send("seek", { frame: 5 });
  const { variables, bodies } = decodeWorld(module.describe(WIDER), rig.pose().row);
  assert.deepEqual([variables.age, variables.spent], [5, 100]);
  assert.equal(rig.pose().readouts.let.miss, Math.fround(8 - bodies[0][0]));
  assert.equal(await rig.send("evaluate", { formula: "age + mark + price" }), 15);
  const { terms } = await rig.send("samples", { first: 5, count: 1 });
  assert.deepEqual([...terms.slice(-2)], [0, near]);
  await rig.send("continue", { frame: 5 });
  await rig.step();
  assert.equal(rig.world().variables.spent, 112);
  assert.equal((await rig.send("verify")).status, "verified");
});

test("an opened run and a checkpoint bring back the last formulas and values", async (t) => {
  const rig = await openPuck(t);
  await rig.edit(WIDER);
  await rig.send("set-parameters", { parameters: { price: 4 } });
  await rig.send("set-weights", { weights: { toll: 5 } });
  await rig.send("set-hint-weights", { weights: { calm: 3 } });
  await rig.step();
  const checkpoint = decodeCheckpoint(module, await rig.send("save-checkpoint"));
  const file = await rig.client.send({ type: "export-run", format: "fgcrec" });

  const other = await openPuck(t);
  await other.client.send({ type: "read-run", source: { file } });
  await other.client.replaceRun({ type: "open-run" });
  await other.step();
  assert.equal(other.frames.at(-1).terms.at(-2), -20);
  assert.equal((await other.send("verify")).status, "verified");

  await other.send("set-parameters", { parameters: { price: 0 } });
  await other.send("load-checkpoint", { checkpoint });
  const { parameters, hintWeights, weights } = other.status();
  assert.deepEqual([parameters.price, hintWeights.calm, weights.toll], [4, 3, 5]);
});

test("a branch that was searched before an edit is replayed under the new formulas", async (t) => {
  const setup = setupOf(PUCK, { algorithm: "fmc", walkers: 8, horizon: 4 });
  const rig = await openRig(t, setup, { extensions: [createReplayExtension] });
  const searches = [];
  rig.client.on("past-search", ({ report }) => searches.push(report));
  await rig.step();
  const age = rig.frames.length;
  await rig.step();
  await rig.send("edit-problem", { scene: JSON.stringify(WIDER) });
  await rig.send("show-tree", { index: 1 });
  const { tree } = searches.at(-1).thinking;
  const before = rig.frames.length;
  await rig.send("replay-branch", { tree, node: tree.best });
  const played = rig.frames.length - before;
  assert.ok(played > 0);
  const { variables } = rig.port.engine().world();
  assert.deepEqual([variables.age, variables.spent], [age + played, 100 + 2 * played]);
  assert.equal((await rig.send("verify")).status, "verified");
});

test("a checkpoint that takes a slider back is what a link and the Problem tab show", async (t) => {
  const rig = await openPuck(t);
  const checkpoint = decodeCheckpoint(module, await rig.send("save-checkpoint"));
  await rig.send("set-parameters", { parameters: { mark: 2 } });
  const description = module.describe(PUCK);
  const moved = withTuning(PUCK, description, rig.status());
  await rig.send("load-checkpoint", { checkpoint });
  assert.deepEqual(withTuning(moved, description, rig.status()), PUCK);
});
