import assert from "node:assert/strict";
import { test } from "node:test";
import { activeGates, authoredWorld, Motion } from "../../../visuals/motion.js";
import { rolloutBranches, treeBranches } from "../../../visuals/overlays/branches.js";
import { formationPairs, pairQuality } from "../../../visuals/overlays/tethers.js";
import { Governor } from "../../../visuals/quality.js";

function sceneOf(vehicles, rest = {}) {
  const body = { position: [5, 5], velocity: [60, 0], angle: 3, omega: 0, controlled: true };
  const bodies = Array(vehicles).fill(body);
  return { bodies, tethers: [], pickups: [], gates: [], physics: { dt: 1 / 60 }, ...rest };
}

/** A motion at tick 0 that has just been sent the next world. */
function gliding(body, { tick = 1, jump = false } = {}) {
  const scene = sceneOf(1);
  const motion = new Motion(scene, { channels: [{ body: 0, role: "throttle", low: 0, high: 4 }] });
  motion.push(authoredWorld(scene), null, false, 0);
  motion.push({ ...authoredWorld(scene), tick, bodies: [body] }, [1], jump, 1000);
  return motion;
}

test("motion is interpolated, turns the short way round, and then stops", () => {
  const motion = gliding([6, 5, 60, 0, -3, 0]);
  assert.equal(motion.advance(1012), true);
  assert.equal(motion.poses[0], 5.5);
  assert.ok(Math.abs(motion.poses[2] - Math.PI) < 1e-6);
  assert.equal(motion.advance(1024), false);
  assert.deepEqual([...motion.poses], [6, 5, -3]);
  assert.equal(motion.inputs[0], 0.25);
});

test("the display keeps up with a steady stream, whenever in the frame it is drawn", () => {
  for (const delay of [1, 15]) {
    const motion = gliding([6, 5, 60, 0, 3, 0]);
    for (let tick = 2; tick <= 60; tick++) {
      const now = 1000 + (tick - 1) * 16.7;
      motion.push(
        { ...motion.world, tick, bodies: [[5 + tick, 5, 60, 0, 3, 0]] },
        null,
        false,
        now,
      );
      motion.advance(now + delay);
    }
    assert.ok(motion.poses[0] > 63 && motion.poses[0] < 65, `${motion.poses[0]}`);
  }
});

test("a respawn, a seek and a step backward are shown at once", () => {
  const cases = [
    [40, {}],
    [6, { jump: true }],
    [6, { tick: -1 }],
  ];
  for (const [x, options] of cases) {
    const motion = gliding([x, 5, 60, 0, 3, 0], options);
    motion.advance(1001);
    assert.equal(motion.poses[0], x);
  }
});

test("each vehicle has its own next gate, but a tandem shares the slowest one's", () => {
  const world = { vehicles: [{ gates: 4 }, { gates: 5 }] };
  const gates = [{}, {}, {}];
  assert.deepEqual([...activeGates({ gates }, world)], [1, 2]);
  assert.deepEqual([...activeGates({ gates, task: "tandem" }, world)], [1]);
});

test("a formation has a line for each pair, with its own target distance", () => {
  const formation = { formation_distance: 4, formation_pairs: [{ a: 2, b: 1, distance: 6 }] };
  const pairs = formationPairs(sceneOf(4, { task: "tandem", ...formation }));
  assert.deepEqual(pairs.map(({ a, b, distance }) => `${a}-${b}:${distance}`).sort(), [
    "0-1:4",
    "0-2:4",
    "0-3:4",
    "1-2:6",
    "1-3:4",
    "2-3:4",
  ]);
  assert.deepEqual(formationPairs(sceneOf(4, { task: "forage", ...formation })), []);
  assert.deepEqual([pairQuality(5, 5), pairQuality(6, 5), pairQuality(4, 5)], [1, 5 / 6, 5 / 6]);
});

test("rollouts are ranked among the living, and thinning keeps the best", () => {
  const returns = [1, 9, -500, 99, 1];
  const paths = { points: Array(20), count: 5, length: 2, returns, dead: [0, 0, 0, 1, 0] };
  const branches = rolloutBranches(paths, 100);
  assert.deepEqual(
    branches.flatMap(({ stops, rank, dead }) => [stops[0] / 4, Math.round(3 * rank), dead]),
    [1, 3, false, 0, 2, false, 4, 2, false, 2, 0, false, 3, 0, true],
  );
  assert.deepEqual(rolloutBranches(paths, 2), [branches[0]]);
});

test("each edge of a tree is drawn once, with the best leaf that it leads to", () => {
  const parents = [-1, 0, 1, 1, 0];
  const tree = {
    count: 5,
    parents,
    poses: Array(10),
    returns: [0, 1, 2, 7, 9],
    dead: [0, 0, 0, 0, 1],
  };
  assert.deepEqual(treeBranches(tree, 100), [
    { stops: [0, 2, 6], rank: 1, dead: false },
    { stops: [2, 4], rank: 0, dead: false },
    { stops: [0, 8], rank: 0, dead: true },
  ]);
});

test("quality falls on a slow renderer, ignores a hiccup, and recovers", () => {
  const governor = new Governor();
  const after = (frames, milliseconds) => {
    for (let frame = 0; frame < frames; frame++) governor.record(milliseconds);
    return governor.moving.name;
  };
  after(1, 2000);
  assert.equal(after(119, 33), "high");
  assert.equal(after(12, 80), "medium");
  assert.equal(after(120, 80), "low");
  assert.equal(governor.resting.name, "high");
  assert.equal(after(300, 16), "medium");
  governor.choose("high");
  assert.equal(after(120, 80), "high");
});
