// Joints and motors against closed forms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, assertNear, bodyOf, start } from "../physics/helpers.js";
import { ball, chain, energyOf, G, level, lone, momentumOf, rod, upright } from "./scenes.js";

const FINE = { dt: 0.01, substeps: 32 };
const stateOf = (engine, joint = 0) => engine.world(0).joints[joint];

function after(scene, frames, input) {
  const engine = start(scene);
  advance(engine, frames, input === undefined ? undefined : [input]);
  return stateOf(engine);
}

/** The mean time between the upward crossings of zero by the first joint. */
function periodOf(scene, seconds) {
  const engine = start(scene);
  const { dt } = engine.description.scene.physics;
  const crossings = [];
  for (let frame = 0; frame * dt < seconds; frame++) {
    const [before] = stateOf(engine);
    advance(engine);
    const [q] = stateOf(engine);
    if (before < 0 && q >= 0) crossings.push((frame + before / (before - q)) * dt);
  }
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1);
}

test("a pendulum has the period of its length and its swing, at any scale and place", () => {
  const mean = (a, b, steps = 6) => (steps ? mean((a + b) / 2, Math.sqrt(a * b), steps - 1) : a);
  for (const [length, swing, x] of [
    [1, 0.05, 0],
    [1, 2.5, 0],
    [0.12, 1, 0],
    [0.12, 1, 3000],
  ]) {
    const radius = length / 12;
    const scene = upright({
      size: [4000, 20],
      physics: { dt: 0.005, substeps: 4 },
      bodies: [
        { name: "bob", position: [x, 5], shapes: [ball(radius, { position: [0, -length] })] },
      ],
      joints: [{ body: "bob", q: swing }],
    });
    const slow = 2 * Math.PI * Math.sqrt((length ** 2 + radius ** 2 / 2) / (G * length));
    const period = slow / mean(1, Math.cos(swing / 2));
    assertNear(periodOf(scene, 3 * period) / period, 1, 2e-4, `${length} m from ${swing} rad`);
  }
});

test("a chain keeps its energy, and errs in proportion to the substep", () => {
  const errors = [8, 32].map((substeps) => {
    const engine = start(upright({ ...chain(2), physics: { dt: 0.01, substeps } }));
    const before = energyOf(engine);
    advance(engine, 100);
    return Math.abs(energyOf(engine) - before);
  });
  assert.ok(errors[1] < 0.02, `${errors[1]} J`);
  assertNear(errors[0] / errors[1], 4, 0.5);
});

test("motors, limits and self-contact leave a free chain's momentum alone", () => {
  const joint = { motor: { gear: 0.2 }, limits: [-2.4, 2.4], damping: 0.02 };
  const scene = level({ ...chain(4, { hung: false, height: 0, joint }), physics: FINE });
  Object.assign(scene.bodies[0], { velocity: [1, -0.5], omega: 1 });
  const engine = start(scene);
  const before = momentumOf(engine);
  advance(engine, 400, [1, 1, 1]);
  assert.ok(stateOf(engine)[0] > 1.5);
  for (const [i, value] of momentumOf(engine).entries()) assertNear(value, before[i], 0.01);
});

test("a bead on a turning rod flies out as the hyperbolic cosine", () => {
  const engine = start(
    level({
      physics: FINE,
      bodies: [
        { name: "rod", inertia: 1e6 },
        { name: "bead", position: [1, 0] },
      ],
      joints: [
        { body: "rod", v: 2 },
        { kind: "slider", body: "bead", parent: "rod", reference: 1 },
      ],
    }),
  );
  advance(engine, 100);
  assertNear(stateOf(engine, 1)[0], Math.cosh(2), 0.005);
  assertNear(bodyOf(engine, 1).x, Math.cosh(2) * Math.cos(2), 0.005);
});

test("springs, dampers, armature and dry friction follow their laws", () => {
  for (const kind of ["hinge", "slider"]) {
    const sprung = lone({ kind, stiffness: 40, armature: 1.5, q: 1 });
    assertNear(periodOf(sprung, 8), 2 * Math.PI * Math.sqrt(2.5 / 40), 1e-3);
    assertNear(after(lone({ kind, stiffness: 9, damping: 6, rest: 0.7 }), 600)[0], 0.7, 1e-4);
    assertNear(after(lone({ kind, damping: 2, v: 1 }, FINE), 100)[1], Math.exp(-2), 1e-3);
    const [travel, speed] = after(lone({ kind, friction: 2, v: 3 }, FINE), 200);
    assertNear(travel, 3 ** 2 / (2 * 2), 1e-3);
    assertNear(speed, 0, 1e-7);
    assertNear(after(lone({ kind, friction: 2, motor: { gear: 1.9 } }), 60, 1)[0], 0, 1e-7);
  }
});

test("a spring of any stiffness is stable, and keeps ringing", () => {
  const engine = start(lone({ stiffness: 1e9, q: 0.1 }));
  advance(engine, 600);
  const swings = Array.from({ length: 20 }, () => advance(engine) && Math.abs(stateOf(engine)[0]));
  assertNear(Math.max(...swings), 0.15, 0.06);
});

test("each kind of motor gives its force, within its range and its limit", () => {
  const speedAfterASecond = (motor, input) => after(lone({ motor }), 60, input)[1];
  assertNear(speedAfterASecond({ gear: -3 }, 0.5), -1.5, 1e-4);
  assertNear(speedAfterASecond({ gear: 3, range: [0, 2] }, 9), 6, 1e-4);
  assertNear(speedAfterASecond({ gear: 3, force_limit: 1 }, 1), 1, 1e-4);
  assertNear(speedAfterASecond({ kind: "velocity", gear: 4, damping: 1 }, 1), 4 - 4 / Math.E, 0.01);
  const strong = { kind: "velocity", gear: 4, damping: 1e6 };
  assertNear(speedAfterASecond({ ...strong, force_limit: 2 }, 1), 2, 1e-4);
  assertNear(speedAfterASecond({ ...strong, force_limit: 20 }, 1), 4, 1e-4);
  for (const force_limit of [undefined, 50]) {
    const motor = { kind: "position", gear: 2, force_limit };
    assertNear(after(lone({ motor, stiffness: 100 }), 300, 0.5)[0], 0.5, 1e-4);
  }
});

test("limits stop a joint dead at any speed, and bring back one that starts outside", () => {
  for (const v of [-900, -3, 3, 900]) {
    const [q, speed] = after(lone({ limits: [-0.5, 0.25], v }), 30);
    assertNear(q, v < 0 ? -0.5 : 0.25, 1e-5);
    assertNear(speed, 0, 1e-4);
  }
  assertNear(after(lone({ limits: [0, 0], motor: { gear: 500 } }), 60, -1)[0], 0, 1e-5);
  assertNear(after(lone({ limits: [0.2, 1], damping: 50 }), 60)[0], 0.21, 0.011);
});

test("joints act in order, each about its own anchor, with its sense and its reference", () => {
  const engine = start(
    level({
      bodies: [
        { name: "tip", position: [3, 1], shapes: [ball(0.1)] },
        { name: "arm", position: [2, 1], angle: Math.PI / 2, shapes: [rod([0, 0], [0, 1])] },
      ],
      joints: [
        { kind: "weld", body: "tip", parent: "arm" },
        { name: "turn", body: "arm", anchor: [0, 1], clockwise: true, reference: 1 },
        { name: "reach", kind: "slider", body: "arm", axis: [0, -5] },
      ],
    }),
  );
  assert.deepEqual(
    engine.joints.map(({ name, kind }) => `${kind} ${name}`),
    ["hinge turn", "slider reach"],
  );
  assertNear(bodyOf(engine).x, 3, 1e-6);
  engine.setJoints(0, { reach: [0.5, 2] });
  engine.setJoints(0, { turn: [1 + Math.PI / 2 + 4 * Math.PI, 1] });
  const expected = { x: 1, y: -1.5, vx: -2.5, vy: -2, angle: -Math.PI / 2, omega: -1 };
  for (const [key, value] of Object.entries(expected)) {
    assertNear(bodyOf(engine)[key], value, 1e-5, key);
  }
  assertNear(stateOf(engine)[0], 1 + 4.5 * Math.PI, 1e-5);
});

test("a shove on any link gives the whole tree its momentum", () => {
  const engine = start(level(chain(3, { hung: false, height: 0, joint: { damping: 5 } })));
  engine.shove(0, 2, 0.5, 2);
  const [x, y, turning] = momentumOf(engine);
  assertNear(x, 0.5, 1e-5);
  assertNear(y, 2, 1e-5);
  assertNear(turning, 1.25 * 2, 1e-5);
  assert.ok(Math.abs(stateOf(engine, 1)[1]) > 0.1);
});

test("actuators, wells, drag and extensions act on a tree through its bodies", () => {
  const pair = (first, more) => {
    const scene = level({ ...chain(2, { hung: false, height: 0 }), ...more });
    for (const body of scene.bodies) body.mass = 2;
    Object.assign(scene.bodies[0], first);
    return start(scene);
  };
  const towing = pair({ controlled: true, thrust: 8 });
  advance(towing, 60, [1, 0]);
  assertNear(bodyOf(towing, 1).vx, 8 / 4, 1e-3);

  const dragged = pair({ velocity: [1, 0], drag: 2 });
  advance(dragged, 60);
  assertNear(bodyOf(dragged, 1).vx, Math.exp(-1), 2e-3);

  const falling = pair({}, { gravity: [{ position: [200, 0], strength: 40000 }] });
  advance(falling, 30);
  assertNear(bodyOf(falling, 1).vx, 0.5, 0.01);

  const blown = pair({}, { extensions: [{ kind: "gusting_wind" }] });
  advance(blown, 60);
  assert.ok(bodyOf(blown, 1).speed > 0.01);
  const hash = blown.hash();
  blown.setJoints(0, {});
  assert.equal(blown.hash(), hash, "its bodies follow from its joints");
});

test("a world that runs away dies, and leaves a row that can be restored", () => {
  const engine = start(upright(chain(3, { joint: { motor: { gear: 1e9 } } })));
  advance(engine, 10, [1, -1, 1]);
  assert.equal(engine.world(0).death.cause, "numerical");
  engine.restore(engine.snapshot());
});
