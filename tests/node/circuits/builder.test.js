import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { DESIGNS } from "../../../scenarios/circuits/designs.js";
import { fileOf, rebuild } from "../../../tools/circuits.js";
import { Engine } from "../../../wasm/index.js";
import { buildCircuit } from "../../../web/scene/circuit/builder.js";
import { parseScene } from "../../../web/scene/document.js";
import {
  angleOf,
  directionOf,
  distanceToSegment,
  edgesOf,
  signedArea,
} from "../../../web/scene/geometry.js";
import { assertDrivable, module } from "./support.js";

const line = (points, halfWidth = 4) => points.map((point) => ({ point, halfWidth }));
const SQUARE = [
  [30, 0],
  [60, 0],
  [60, 60],
  [0, 60],
  [0, 0],
];

test("the portable angle functions agree with Math's", () => {
  for (let angle = -3.14; angle < 3.14; angle += 0.0731) {
    const [x, y] = directionOf(angle + 4 * Math.PI);
    assert.ok(Math.hypot(x - Math.cos(angle), y - Math.sin(angle)) < 1e-13);
    assert.ok(Math.abs(angleOf([7 * x, 7 * y]) - angle) < 1e-13);
  }
});

test("each shipped circuit is what its design builds, and is drivable", () => {
  for (const design of DESIGNS) {
    const shipped = parseScene(readFileSync(fileOf(design)));
    assert.deepEqual(rebuild(design, shipped), shipped, "run: node tools/circuits.js");
    const infield = shipped.holes.toSorted((a, b) => signedArea(a) - signedArea(b))[0];
    assertDrivable(shipped, { walls: [shipped.boundary, infield] });
    assert.equal(shipped.holes.length, 1 + (design.obstacles?.length ?? 0));
    assert.equal(shipped.evaluation.target, shipped.gates.length);
  }
  assert.equal(DESIGNS.filter(({ obstacles }) => obstacles).length, 2);
});

test("the oval has 16 gates and a 96-byte snapshot", () => {
  const oval = rebuild(DESIGNS[0]);
  const engine = new Engine(module, oval);
  assert.deepEqual(
    [oval.gates.length, engine.getRow(0).byteLength, engine.snapshot().length],
    [16, 64, 96],
  );
  engine.dispose();
});

test("a rebuild keeps tuning and replaces geometry", () => {
  const fresh = rebuild(DESIGNS[0]);
  const tuning = {
    rewards: { gate: 7 },
    controller_defaults: { algorithm: "icem" },
    evaluation: { ...fresh.evaluation, max_frames: 99 },
  };
  assert.deepEqual(rebuild(DESIGNS[0], { ...fresh, ...tuning, gates: [], holes: [] }), {
    ...fresh,
    ...tuning,
  });
});

test("walls stand half a width from the centre line, round corners of no radius", () => {
  const circuit = buildCircuit(line(SQUARE));
  assertDrivable(circuit);
  const centre = edgesOf(circuit.environment.centerline);
  for (const vertex of [...circuit.boundary, ...circuit.holes[0]]) {
    const gap = Math.min(...centre.map((edge) => distanceToSegment(vertex, ...edge)));
    assert.ok(Math.abs(gap - 4) < 0.12, `${vertex} is ${gap} m from the line`);
  }
  assert.equal(circuit.circuit.direction, "counterclockwise");
  assert.equal(buildCircuit(line(SQUARE.toReversed())).circuit.direction, "clockwise");
});

test("the check of sight lines fails when corner gates are taken away", () => {
  const circuit = buildCircuit(line(SQUARE));
  assert.throws(
    () =>
      assertDrivable({ ...circuit, gates: circuit.gates.filter((_, index) => index % 3 === 0) }),
    /a wall crosses/,
  );
});

test("spiky stars, whose stretches overlap, still give valid walls and clear gates", () => {
  const star = fc.array(fc.integer({ min: 12, max: 60 }), { minLength: 5, maxLength: 30 });
  const property = fc.property(star, fc.integer({ min: 2, max: 12 }), (radii, width) => {
    const corners = radii.map((radius, index) =>
      directionOf((2 * Math.PI * index) / radii.length).map((part) => part * radius),
    );
    assertDrivable(buildCircuit(line(corners, width / 2)));
  });
  fc.assert(property, { numRuns: 12, seed: 1 });
});

test("a narrow road gets a kart that fits it", () => {
  const small = buildCircuit(line(SQUARE), { scale: 0.15 });
  assertDrivable(small);
  assert.ok(small.agent_types.kart.physics.radius < small.environment.width / 6);
});

test("what cannot be a circuit is refused with the cause", () => {
  const refusals = [
    [
      line([
        [0, 0],
        [40, 40],
        [40, 0],
        [0, 40],
      ]),
      { scale: 2 },
      /crosses itself at \(20\.0, 20\.0\)/,
    ],
    [
      line([
        [0, 0],
        [9, 0],
        [9, 0],
      ]),
      {},
      /at least 3 different points/,
    ],
    [
      line([
        [0, 0],
        [20, 0],
        [40, 0],
      ]),
      {},
      /fills its own loop/,
    ],
    [line(SQUARE, 40), {}, /fills its own loop/],
    [line(SQUARE), { scale: 100 }, /at most 4096 m/],
    [line(SQUARE), { scale: 0.01 }, /at least 1 m wide/],
    [line(SQUARE), { scale: 20 }, /at most 100 m/],
    [line(SQUARE), { scale: Number.NaN }, /scale must be/],
  ];
  for (const [stations, options, message] of refusals)
    assert.throws(() => buildCircuit(stations, options), message);
});
