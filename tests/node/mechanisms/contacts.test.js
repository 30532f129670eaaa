// Shapes against walls and each other, tethers, and the floor, in scenes with mechanisms.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  advance,
  assertNear,
  bodyOf,
  isPlayable,
  start,
  wallDistance,
} from "../physics/helpers.js";
import {
  ball,
  box,
  chain,
  energyOf,
  G,
  level,
  loose,
  momentumOf,
  pointOf,
  polygon,
  rod,
  roughFloor,
  upright,
} from "./scenes.js";

const LYING = {
  ball: [ball(0.25)],
  box: [box(1, 0.5)],
  capsule: [rod([-0.5, 0], [0.5, 0], 0.25)],
  rounded: [box(1, 0.3, { radius: 0.1 })],
};
const CUP = polygon(
  [-1, 0, 1, 0, 1, 1, 0.8, 1, 0.8, 0.2, -0.8, 0.2, -0.8, 1, -1, 1].flatMap((x, i, all) =>
    i % 2 ? [] : [[x, all[i + 1]]],
  ),
);

function played(scene, frames, action) {
  const engine = start(scene);
  advance(engine, frames, action);
  return engine;
}

function assertRests(engine, body, [x, y], label) {
  const found = bodyOf(engine, body);
  assertNear(found.x, x, 2e-3, `${label}: x`);
  assertNear(found.y, y, 2e-3, `${label}: y`);
  assertNear(found.speed, 0, 2e-3, `${label}: speed`);
}

test("each shape comes to rest on the floor, a fixed body, a pillar and a flat shape", () => {
  const pillar = [
    [-0.2, 0.1],
    [0.2, 0.1],
    [0.2, 1],
    [-0.2, 1],
  ];
  for (const [name, shapes] of Object.entries(LYING)) {
    const falling = loose([0, 1.5], shapes);
    assertRests(played(upright({ bodies: [falling] }), 90), 0, [0, 0.25], name);
    assertRests(played(upright({ bodies: [falling], holes: [pillar] }), 90), 0, [0, 1.25], name);
    for (const [under, base] of Object.entries(LYING).slice(1)) {
      for (const fixed of [true, false]) {
        const scene = upright({ bodies: [falling, loose([0, 0.25], base, { fixed })] });
        assertRests(played(scene, 90), 0, [0, 0.75], `${name} on ${under}`);
      }
    }
  }
});

test("a ball rests in a concave cup, and in a hollow of the walls", () => {
  const cupped = upright({ bodies: [loose([0.3, 2], LYING.ball), loose([0, 0.001], [CUP])] });
  assertRests(played(cupped, 120), 0, [0.3, 0.45], "cup");
  const boundary = [
    [0, 0],
    [5, 5],
    [-5, 5],
  ];
  const wedged = upright({ boundary, bodies: [loose([0, 1], LYING.ball)] });
  assertRests(played(wedged, 120), 0, [0, 0.25 * Math.SQRT2], "hollow");
});

test("a heavy box stands on a light one and a stack of ten stands, unless told not to be thorough", () => {
  const stack = (masses, physics) =>
    upright({
      physics,
      bodies: masses.map((mass, i) => loose([0, i + 0.5], [box(1, 1)], { mass })),
    });
  assertRests(played(stack([1, 1000]), 300), 1, [0, 1.5], "1000 to 1");
  assertRests(played(stack(Array(10).fill(1)), 300), 9, [0, 9.5], "ten");
  assert.ok(bodyOf(played(stack([1, 1000], { thorough: false }), 300), 1).y < 1.49);
});

test("on a slope, a box sticks or slides by its friction, and a disc rolls", () => {
  const angle = Math.atan(0.5);
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  const speedAfterASecond = (shape) => {
    const body = loose([-0.25 * sine, 10 + 0.25 * cosine], [shape], { angle });
    return bodyOf(
      played(
        upright({
          boundary: [
            [-20, 0],
            [20, 20],
            [-20, 20],
          ],
          bodies: [body],
        }),
        60,
      ),
    ).speed;
  };
  assertNear(speedAfterASecond(box(1, 0.5, { friction: 0.51 })), 0, 1e-3);
  assertNear(speedAfterASecond(box(1, 0.5, { friction: 0.3 })), G * (sine - 0.3 * cosine), 5e-3);
  assertNear(speedAfterASecond(ball(0.25, { friction: 1 })), (G * sine * 2) / 3, 5e-3);
  assertNear(speedAfterASecond(ball(0.25, { friction: 0 })), G * sine, 5e-3);
});

test("a bounce returns its share of the speed, and an elastic one keeps its energy", () => {
  const thrown = (x, vx, mass) =>
    loose([x, 0], LYING.ball, { velocity: [vx, 0], mass, restitution: 0.5 });
  const struck = played(level({ bodies: [thrown(-1, 4, 1), thrown(1, 0, 3)] }), 60);
  assertNear(bodyOf(struck, 1).vx - bodyOf(struck, 0).vx, 2, 1e-4);
  assertNear(momentumOf(struck)[0], 4, 1e-4);

  const bouncing = start(upright({ bodies: [loose([0, 2], LYING.ball, { restitution: 1 })] }));
  const before = energyOf(bouncing);
  advance(bouncing, 1200);
  assertNear(energyOf(bouncing) / before, 1, 0.01);
});

test("nothing passes through a thin wall or a thin body at 500 m/s", () => {
  const sheet = [
    [5, -9],
    [5.01, -9],
    [5.01, 9],
    [5, 9],
  ];
  const fence = { fixed: true, shapes: [polygon(sheet)] };
  for (const [name, shapes] of Object.entries(LYING)) {
    const bullet = loose([0, 0], shapes, { velocity: [500, 0] });
    for (const scene of [{ bodies: [bullet], holes: [sheet] }, { bodies: [bullet, fence] }]) {
      assert.ok(bodyOf(played(level(scene), 5)).x < 4.76, name);
    }
  }
});

test("a thrashing chain stays out of rough ground, coarse or fine", () => {
  for (const spacing of [0.8, 0.1]) {
    const joint = { motor: { gear: 2 }, limits: [-1.5, 1.5], damping: 0.1 };
    const boundary = roughFloor(spacing, spacing / 2);
    const engine = start(upright({ ...chain(4, { hung: false, height: 1, joint }), boundary }));
    let least = Infinity;
    for (let step = 0; step < 100; step++) {
      advance(
        engine,
        4,
        [1, 2, 3].map((k) => Math.sin((k * step) / 5)),
      );
      for (let i = 0; i < 24; i++) {
        const point = pointOf(engine, i % 4, [Math.floor(i / 4) / 10, 0]);
        assert.ok(isPlayable({ boundary }, point));
        least = Math.min(least, wallDistance({ boundary }, point));
      }
    }
    assertNear(least, 0.05, 0.005, `the least clearance at ${spacing} m`);
  }
});

test("filters decide what touches", () => {
  const meets = (first, second, more) => {
    const bodies = [
      loose([-1, 0], [ball(0.25, first)], { name: "a", velocity: [2, 0] }),
      loose([0, 0], [ball(0.25, second)], { name: "b" }),
    ];
    return bodyOf(played(level({ bodies, ...more }), 60), 1).vx > 0.5;
  };
  assert.equal(meets({}, {}), true);
  assert.equal(meets({ solid: false }, {}), false);
  assert.equal(meets({ touches: 0 }, {}), true);
  assert.equal(meets({ touches: 0 }, { touches: 0 }), false);
  assert.equal(meets({ layers: 2, touches: 2 }, { layers: 5, touches: 5 }), false);
  assert.equal(meets({ layers: 2, touches: 4 }, { layers: 5, touches: 5 }), true);
  assert.equal(meets({}, {}, { no_contact: [{ a: "b", b: "a" }] }), false);
  const ghost = loose([0, 1], [ball(0.25, { touches_walls: false })]);
  assert.ok(bodyOf(played(upright({ bodies: [ghost] }), 60)).y < -3);
});

test("a link passes through its parent, and stops at its grandparent", () => {
  const servo = { motor: { kind: "position", gear: 2.6, stiffness: 1, damping: 0.5 } };
  const scene = level(chain(3, { hung: false, height: 0, joint: servo }));
  assertNear(played(scene, 600, [1, 0]).world(0).joints[0][0], 2.6, 0.01);
  assertNear(played(scene, 600, [1, 1]).world(0).joints[0][0], 2.05, 0.2);
});

test("a vehicle that is a link passes gates, and is charged for what it touches", () => {
  const scene = upright({
    ...chain(2, { hung: false, height: 2 }),
    gates: [{ position: [0.5, 1], radius: 0.3 }, { position: [9, 9] }],
  });
  Object.assign(scene.bodies[1], { controlled: true, actuator: { kind: "none" } });
  scene.bodies.push({ fixed: true, position: [1, 0], radius: 0.2 });
  const engine = start(scene);
  const { wallFrames, collisions } = advance(engine, 90);
  assert.equal(engine.actionDim, 0);
  assert.equal(engine.world(0).counters.gates, 1);
  assert.ok(wallFrames > 0 && collisions > 0);
});

test("tethers to the world: a spring sags, a rope catches and goes slack, a weak one breaks", () => {
  const hung = (tether, body) =>
    upright({
      bodies: [loose([0, 9], LYING.ball, { mass: 2, ...body })],
      tethers: [{ a: 0, to_world: true, anchor_b: [0, 10], ...tether }],
    });
  const sprung = played(hung({ stiffness: 100, damping: 30 }), 300);
  assertRests(sprung, 0, [0, 9 - (2 * G) / 100], "spring");
  assertNear(sprung.inspect().at(-1), 2 * G, 0.01, "its tension");
  const rope = { rope: true, rigid: true, rest_length: 3 };
  assertNear(bodyOf(played(hung(rope), 30)).vy, -G / 2, 1e-3);
  assertRests(played(hung(rope), 120), 0, [0, 7], "rope");
  assertNear(bodyOf(played(hung({ rope: true }, { velocity: [0, 3] }), 6)).vy, 3 - G / 10, 1e-3);
  assert.equal(played(hung({ ...rope, break_force: 50 }), 120).world(0).tethers[0].b, -1);
  assert.equal(played(hung({ rigid: true, break_force: 50 }), 120).world(0).tethers[0].b, -2);
});

test("a pin closes a parallelogram, which swings without turning its bar", () => {
  const leg = (name, x) => ({ name, position: [x, 5], shapes: [rod([0, 0], [1, 0])] });
  const engine = start(
    upright({
      bodies: [
        leg("left", 0),
        leg("right", 2),
        { ...leg("bar", 1), shapes: [rod([0, 0], [2, 0])] },
      ],
      joints: [
        { body: "left", q: -1 },
        { body: "right", q: -1 },
        { body: "bar", parent: "left", q: 1 },
      ],
      no_contact: [{ a: "bar", b: "right" }],
      tethers: [{ a: 2, b: 1, anchor_a: [2, 0], anchor_b: [1, 0], rigid: true }],
    }),
  );
  const before = energyOf(engine);
  advance(engine, 60);
  assert.ok(engine.world(0).joints[0][0] < -2);
  assertNear(bodyOf(engine, 2).angle, 0, 1e-3);
  assertNear(energyOf(engine), before, 0.05);
});

test("the floor stops a sliding body in a straight line, and a spinning one, by Coulomb's law", () => {
  const puck = (more) =>
    level({ bodies: [loose([0, 0], [ball(1)], { floor_friction: 0.5, ...more })] });
  const distance = 5 ** 2 / (2 * 0.5 * G) - 5 / 480;
  assertRests(played(puck({ velocity: [3, 4] }), 90), 0, [0.6 * distance, 0.8 * distance], "slide");
  assertNear(bodyOf(played(puck({ omega: 9 }), 30)).omega, 9 - (0.5 * G * Math.SQRT2) / 2, 1e-3);
});

test("a wheel rolls freely and grips sideways, so a trailer follows a tractrix", () => {
  const cart = (velocity) =>
    level({ bodies: [loose([0, 0], LYING.box, { velocity, wheels: [{}] })] });
  const skidding = bodyOf(played(cart([2, 8]), 30));
  assertNear(skidding.vx, 2, 1e-5);
  assertNear(skidding.vy, 8 - G / 2, 1e-3);

  const towed = level({
    bodies: [
      { name: "tractor", mass: 1e5 },
      { name: "trailer", position: [-2, 0], wheels: [{ grip: 1000 }] },
    ],
    joints: [
      { kind: "slider", body: "tractor", v: 1 },
      { body: "trailer", parent: "tractor", anchor: [2, 0], q: 1 },
    ],
  });
  assertNear(
    played(towed, 240).world(0).joints[1][0],
    2 * Math.atan(Math.tan(0.5) * Math.exp(-2)),
    2e-3,
  );
});
