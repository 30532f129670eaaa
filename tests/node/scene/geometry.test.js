import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { accepted, bodyWith, fault, module, refused, sceneWith, square } from "./compiling.js";

test("a ring error says which edges meet, and where", () => {
  assert.equal(
    refused(
      sceneWith({
        boundary: [
          [0, 0],
          [40, 40],
          [40, 0],
          [0, 40],
        ],
      }),
    ).message,
    "boundary crosses itself at [20, 20]: the edge from boundary[0] to boundary[1] meets the edge from boundary[2] to boundary[3]",
  );
  assert.match(
    refused(
      sceneWith({
        holes: [
          square(20, 20, 4),
          [
            [22, 24],
            [25, 28],
            [19, 28],
          ],
        ],
      }),
    ).message,
    /^holes\[1\] touches holes\[0\] at \[22, 24\]/,
  );
});

test("each polygon rule is enforced", () => {
  const cases = [
    [
      "wrong_count boundary",
      {
        boundary: [
          [0, 0],
          [40, 0],
          [0, 0],
        ],
      },
    ],
    [
      "rings_touch boundary",
      {
        boundary: [
          [0, 0],
          [20, 20],
          [40, 40],
        ],
      },
    ],
    [
      "repeated_vertex boundary[2]",
      {
        boundary: [
          [0, 0],
          [40, 0],
          [40, 0],
          [0, 40],
        ],
      },
    ],
    ["outside_size boundary[2]", { boundary: square(0, 0, 50) }],
    ["outside_size holes[0][0]", { holes: [square(-1, 5, 3)] }],
    ["rings_touch holes[0]", { holes: [square(0, 20, 3)] }],
    ["rings_cross holes[1]", { holes: [square(20, 20, 4), square(22, 22, 4)] }],
    ["hole_outside holes[0]", { boundary: square(0, 0, 20), holes: [square(30, 30, 4)] }],
    ["hole_outside holes[0]", { boundary: square(5, 5, 20), holes: [square(1, 1, 40)] }],
    ["nested_hole holes[0]", { holes: [square(22, 22, 2), square(20, 20, 9)] }],
    ["not_playable bodies[0].position", { holes: [square(8, 8, 4)] }],
    ["not_playable bodies[0].position", { holes: [square(10, 8, 4)] }],
  ];
  for (const [expected, fields] of cases) assert.equal(fault(sceneWith(fields)), expected);
});

test("winding, starting vertex and a closing vertex change nothing", () => {
  const boundary = [
    [1, 1],
    [40, 2],
    [38, 30],
    [20, 25],
    [2, 30],
  ];
  const vertices = [
    [1, 0],
    [0.2, 0.9],
    [-1, 0.4],
    [-0.5, -0.8],
  ];
  const written = (rewrite) => {
    const scene = {
      ...bodyWith({ vertices: rewrite(vertices) }),
      boundary: rewrite(boundary),
      holes: [rewrite(square(20, 10, 3))],
    };
    return accepted(scene);
  };
  const expected = written((ring) => ring);
  assert.deepEqual(
    written((ring) => ring.toReversed()),
    expected,
  );
  assert.deepEqual(
    written((ring) => [...ring.slice(2), ...ring.slice(0, 3)]),
    expected,
  );
});

test("a hull must be convex, and gives its body a radius and an inertia", () => {
  const hullFault = (vertices) => refused(bodyWith({ vertices })).code;
  const triangle = [
    [1, 0],
    [-1, 1],
    [-1, -1],
  ];
  const pentagram = [0, 2, 4, 1, 3].map((k) => [
    Math.cos(k * 0.4 * Math.PI),
    Math.sin(k * 0.4 * Math.PI),
  ]);
  assert.equal(
    hullFault([
      [-1, -1],
      [1, -1],
      [0.2, 0],
      [1, 1],
      [-1, 1],
    ]),
    "not_convex",
  );
  assert.equal(hullFault(pentagram), "not_convex");
  assert.equal(hullFault([...triangle, ...triangle]), "not_convex");
  assert.equal(
    hullFault([
      [0, 0],
      [1, 1],
      [2, 2],
    ]),
    "no_area",
  );

  // A 6 × 8 rectangle of 3 kg, with a fifth point on one side: I = 3 (6² + 8²) / 12.
  const rectangle = [
    [-3, -4],
    [0, -4],
    [3, -4],
    [3, 4],
    [-3, 4],
  ];
  const [body] = accepted(bodyWith({ vertices: rectangle, mass: 3 })).scene.bodies;
  assert.deepEqual([body.bounding_radius, body.inertia, body.vertices.length], [5, 25, 4]);
  // About a corner, the parallel axis adds 3 × 5².
  const shifted = rectangle.map(([x, y]) => [x + 3, y + 4]);
  assert.equal(accepted(bodyWith({ vertices: shifted, mass: 3 })).scene.bodies[0].inertia, 100);
});

const side = (a, b, c) => Math.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
const liesOn = (p, [a, b]) =>
  side(a, b, p) === 0 && (a[0] - p[0]) * (b[0] - p[0]) + (a[1] - p[1]) * (b[1] - p[1]) <= 0;
const edgesOf = (ring) => ring.map((point, index) => [point, ring[(index + 1) % ring.length]]);
const straddles = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < 0;
const encloses = (ring, p) =>
  edgesOf(ring).filter(([a, b]) => a[1] > p[1] !== b[1] > p[1] && side(a, b, p) > 0 === b[1] > a[1])
    .length %
    2 ===
  1;

/** The polygon rules by trying every pair. */
function obeysRules([boundary, ...holes]) {
  const edges = [boundary, ...holes].flatMap(edgesOf);
  const meet = (edge, other) =>
    (straddles(edge, other) && straddles(other, edge)) ||
    (!other.includes(edge[0]) && liesOn(edge[0], other));
  const isPlaced = (hole) =>
    encloses(boundary, hole[0]) &&
    !holes.some((other) => other !== hole && encloses(other, hole[0]));
  return !edges.some((edge) => edges.some((other) => meet(edge, other))) && holes.every(isPlaced);
}

test("the sweep agrees with trying every pair, on a grid full of ties", () => {
  const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
  const ring = (most, maxLength) =>
    fc
      .array(fc.tuple(whole(0, most), whole(0, most)), { minLength: 3, maxLength })
      .filter((points) => `${points[0]}` !== `${points.at(-1)}`);
  const hole = fc
    .tuple(
      whole(0, 12),
      whole(0, 12),
      fc.oneof(
        ring(3, 4),
        whole(1, 9).map((length) => square(0, 0, length)),
      ),
    )
    .map(([x, y, points]) => points.map((point) => [point[0] + x, point[1] + y]));
  const notched = [
    [0, 0],
    [22, 0],
    [22, 22],
    [0, 22],
    [0, 9],
    [7, 12],
    [0, 3],
  ];
  const arenas = fc.oneof(
    ring(5, 8).map((boundary) => [boundary]),
    fc.array(hole, { minLength: 1, maxLength: 4 }).map((holes) => [notched, ...holes]),
  );
  const verdicts = new Set();
  const agrees = ([boundary, ...holes]) => {
    // The body is outside every arena, so rings that pass give just that error.
    const { code } = module.describe({ boundary, holes, bodies: [{ position: [60, 40] }] })
      .diagnostics[0];
    verdicts.add(code);
    return (code === "not_playable") === obeysRules([boundary, ...holes]);
  };
  fc.assert(fc.property(arenas, agrees), { seed: 1, numRuns: 4000 });
  assert.equal(verdicts.size, 6, [...verdicts].join(" "));
});
