import assert from "node:assert/strict";
import { test } from "node:test";
import { openRun } from "../../../web/recording/run-file.js";
import { verifyRun } from "../../../web/recording/verify.js";
import { chunkAt, forge, withAlteredRow } from "./forge.js";
import { eventfulRun, fileOf, module, startRun, wander, YARD } from "./support.js";

const { engine, recording } = await eventfulRun();
const file = await fileOf(recording);
const verifyFile = async (bytes) => verifyRun(await openRun(module, await bytes));
const placeOf = ({ status, frame, body, field }) => [status, frame, body, field];
const withBody = (index, change) => ({
  ...YARD,
  bodies: YARD.bodies.with(index, { ...YARD.bodies[index], ...change }),
});

test("a run with a shove, a change of weights and a cut verifies", async () => {
  const { status, frames, hash } = await verifyRun(recording);
  assert.deepEqual([status, frames, hash], ["verified", 601, engine.hash()]);
});

test("one changed bit is found, with its frame, body, field and both values", async () => {
  const verdict = await verifyFile(withAlteredRow(file));
  assert.deepEqual(placeOf(verdict), ["differs", 300, 1, "vx"]);
  const { row } = await recording.frame(300);
  const [truth] = new Float32Array(row.slice(17, 18).buffer);
  assert.equal(Math.fround(verdict.replayed), truth);
  assert.notEqual(Math.fround(verdict.recorded), truth);
  assert.ok(verdict.message.includes(`body 1 vx is ${verdict.recorded} in the run`));
});

test("a shove or a change of weights that is left out is noticed where it was", async () => {
  const without = (first, name) =>
    forge(file, (records) => {
      Object.assign(chunkAt(records, first).arrays.get(name), {
        rows: 0,
        values: new Float64Array(),
      });
    });
  assert.deepEqual(placeOf(await verifyFile(without(0, "shoves"))), ["differs", 201, 2, "x"]);
  const unweighted = await verifyFile(without(256, "weights"));
  assert.deepEqual(placeOf(unweighted), ["differs", 301, null, "reward distance_squared"]);
});

test("a run of other physics still plays, and is not called damaged", async () => {
  const old = await openRun(module, await forge(file, () => {}, 0));
  assert.deepEqual((await old.frame(601)).row, engine.getRow());
  const { status, message } = await verifyRun(old);
  assert.equal(status, "other-physics");
  assert.match(message, /physics differs.*version 0.*sound/);
});

test("a changed scene gives the first frame that the change reaches", async () => {
  const against = async (scene) => placeOf(await verifyRun(recording, { scene }));
  assert.equal((await against({ ...YARD, name: "Renamed" }))[0], "verified");
  assert.deepEqual(await against(withBody(2, { mass: 3 })), ["differs", 201, 2, "x"]);
  assert.deepEqual(await against(withBody(1, { position: [4, 11] })), ["differs", 0, 1, "y"]);
  const [, , , field] = await against({ ...YARD, rewards: { pickup: 123 } });
  assert.equal(field, "reward pickup");
});

test("a scene with one more body is compared on the bodies that both have", async () => {
  const run = startRun();
  wander(run, 100);
  const adding = (position) => ({ scene: { ...YARD, bodies: [...YARD.bodies, { position }] } });
  const { status, frame, body } = await verifyRun(run.recording, adding([6, 4]));
  assert.deepEqual([status, body], ["differs", 0]);
  assert.ok(frame > 1 && frame < 100);
});

test("a scene with other channels is refused", async () => {
  const scene = withBody(0, { actuator: { kind: "vector" } });
  await assert.rejects(verifyRun(recording, { scene }), /6 channels and the scene's have 5/);
});
