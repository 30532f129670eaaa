// Contacts that hold: uneven masses, stacks, pushing and Newton's cradle, at default settings.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Engine, loadModule } from "../../../index.js";

const module = await loadModule();
const [X, Y, VX, VY] = [0, 1, 2, 3];
const SQUARE = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
const SHAPES = { box: { vertices: SQUARE }, ball: { radius: 0.5 } };
const PAIRS = [
  ["box", "box"],
  ["ball", "box"],
  ["box", "ball"],
  ["ball", "ball"],
];
const NO_DRAG = { drag: 0, angular_drag: 0 };

const body = (shape, position, more) => ({ ...SHAPES[shape], ...NO_DRAG, position, ...more });
const upright = (bodies) => ({ size: [40, 40], environment: { flight: true }, bodies });
const level = (bodies) => ({ size: [40, 20], bodies });

function play(scene, frames, { action, physics } = {}) {
  const engine = new Engine(module, scene, { physics });
  engine.step(action ?? engine.neutralAction(), frames);
  const { bodies } = engine.world(0);
  engine.dispose();
  return bodies;
}

function near(found, wanted, tolerance, label = "") {
  assert.ok(Math.abs(found - wanted) <= tolerance, `${label}: ${found} is not ${wanted}`);
}

function assertStands(scene, frames, options) {
  for (const [index, found] of play(scene, frames, options).entries()) {
    near(found[X], scene.bodies[index].position[X], 0.02, `x of body ${index}`);
    near(found[Y], index + 0.5, 0.02, `y of body ${index}`);
    near(Math.hypot(found[VX], found[VY]), 0, 0.01, `speed of body ${index}`);
  }
}

function stack(masses, lean = 0.02) {
  return upright(masses.map((mass, i) => body("box", [20 + lean * (i % 2), i + 0.5], { mass })));
}

describe("a heavy body", () => {
  for (const [light, heavy] of PAIRS) {
    test(`rests on a light one: ${heavy} on ${light}`, () => {
      for (const mass of [3, 10, 100, 1000]) {
        assertStands(upright([body(light, [20, 0.5]), body(heavy, [20, 1.5], { mass })]), 300);
      }
    });

    test(`pushes a light one to a wall, and no farther: ${heavy} on ${light}`, () => {
      for (const mass of [5, 50, 100]) {
        const pusher = body(heavy, [35, 10], { mass, thrust: 2 * mass, controlled: true });
        const scene = level([body(light, [38, 10], { mass: 0.1 }), pusher]);
        const [crate, vehicle] = play(scene, 600, { action: [1, 0] });
        near(crate[X], 39.5, 0.005, `the crate, pushed by ${mass} kg`);
        near(vehicle[X], 38.5, 0.005, `the vehicle of ${mass} kg`);
      }
    });
  }

  test("stays where it is put, off the light one's centre", () => {
    for (const mass of [10, 1000]) assertStands(stack([1, mass], 0.3), 600);
  });

  test("tips off when its centre is past the edge", () => {
    assert.ok(play(stack([1, 1000], 0.6), 180)[1][Y] < 1);
  });

  test("comes to rest after falling on light ones that are asleep", () => {
    const scene = stack([1, 1, 1000], 0);
    scene.bodies[2].position[Y] = 5;
    assertStands(scene, 400);
  });

  test("slides over a light one as Coulomb's law says", () => {
    const slab = { vertices: SQUARE.map(([x, y]) => [10 * x, y]), friction: 1 };
    const slider = { mass: 1000, friction: 0.04, velocity: [3, 0] };
    const scene = upright([body("box", [20, 0.5], slab), body("box", [18, 1.5], slider)]);
    const [below, above] = play(scene, 60);
    const gravity = module.describe(scene).scene.environment.downward_gravity;
    near(above[VX], 3 - Math.sqrt(0.04) * gravity, 0.01);
    near(below[X], 20, 0.001);
  });

  test("sinks under physics 1", () => {
    assert.throws(() => assertStands(stack([1, 100]), 300, { physics: 1 }));
  });
});

describe("a stack", () => {
  const ten = Array(10).fill(1);
  const cases = {
    "equal boxes": ten,
    "boxes with 1,000 kg on top": ten.with(9, 1000),
    "boxes that double in mass": ten.map((_, index) => 2 ** index),
    "light and heavy boxes by turns": ten.map((_, index) => (index % 2 ? 1000 : 1)),
  };
  for (const [name, masses] of Object.entries(cases)) {
    test(`of ten ${name} stands for a minute`, () => assertStands(stack(masses), 3600));
  }

  test("of ten balls stands", () => {
    const balls = ten.map((_, i) => body("ball", [20, i + 0.5], { mass: 2 ** i }));
    assertStands(upright(balls), 600);
  });

  test("stands when a vehicle on top keeps it awake", () => {
    const scene = stack(ten.with(9, 100));
    Object.assign(scene.bodies[9], { controlled: true, flight_capable: true });
    assertStands(scene, 3600);
  });

  test("gives the same bits in any lane, and after a restore", () => {
    const scene = stack([1, 5, 1000], 0.45);
    const [alone, batch] = [1, 11].map((worlds) => new Engine(module, scene, { worlds }));
    for (let world = 0; world < 11; world++) batch.shove(world, 2, 100 * (world - 5), 0);
    alone.shove(0, 2, 400, 0);
    batch.step(batch.neutralAction(), 60);
    alone.step(alone.neutralAction(), 25);
    const resumed = new Engine(module, scene);
    resumed.restore(alone.snapshot());
    resumed.step(resumed.neutralAction(), 35);
    assert.equal(resumed.hash(0), batch.hash(9));
  });
});

describe("Newton's cradle", () => {
  /** The first `strikers` of five move along the row. */
  function cradle({ shape = "ball", gap, speed = 10, strikers = 1, restitution = 1 }) {
    return [0, 1, 2, 3, 4].map((index) => {
      const strikes = index < strikers;
      const position = [10 + index * (1 + gap) - (strikes ? 3 : 0), 10];
      return body(shape, position, {
        velocity: [strikes ? speed : 0, 0],
        restitution,
        friction: 0,
      });
    });
  }

  for (const shape of Object.keys(SHAPES)) {
    test(`passes the blow to the last ${shape}, at any gap and speed, in either order`, () => {
      for (const gap of [0, 0.0005, 0.003, 0.02, 0.1]) {
        for (const speed of [2, 10, 23]) {
          const bodies = cradle({ shape, gap, speed });
          const frames = Math.ceil(300 / speed);
          const forwards = play(level(bodies), frames);
          const backwards = play(level(bodies.toReversed()), frames).reverse();
          for (const [index, found] of [...forwards.entries(), ...backwards.entries()]) {
            near(found[VX], index === 4 ? speed : 0, 0.01, `${index}, ${gap} m, ${speed} m/s`);
          }
        }
      }
    });
  }

  test("sends two out for two in", () => {
    for (const gap of [0, 0.02]) {
      for (const [index, found] of play(level(cradle({ gap, strikers: 2 })), 40).entries()) {
        near(found[VX], index >= 3 ? 10 : 0, 0.01, `${index}, ${gap} m`);
      }
    }
  });

  test("passes on (1 + e) / 2 of the speed at each collision", () => {
    const bodies = play(level(cradle({ gap: 0, restitution: 0.9 })), 40);
    near(bodies[4][VX], 10 * 0.95 ** 4, 0.01);
    near(
      bodies.reduce((sum, found) => sum + found[VX], 0),
      10,
      1e-4,
      "momentum",
    );
  });

  test("returns the blow when the row ends at a wall", () => {
    const bodies = cradle({ gap: 0 });
    for (const { position } of bodies) position[X] += 25.5;
    for (const [index, found] of play(level(bodies), 40).entries()) {
      near(found[VX], index === 0 ? -10 : 0, 0.01, `${index}`);
    }
  });
});

test("a scene is warned of the precision when, and only when, a slow body would not move", () => {
  for (const [width, substeps, stuck] of [
    [1024, 4, false],
    [4096, 4, true],
    [128, 32, false],
    [600, 32, true],
  ]) {
    const drifter = body("ball", [width - 5, 10], { velocity: [-0.011, 0] });
    const scene = { size: [width, 20], physics: { substeps }, bodies: [drifter] };
    const warning = module
      .describe(scene)
      .diagnostics.find(({ code }) => code === "coarse_precision");
    assert.equal(play(scene, 60)[0][X] === width - 5, stuck);
    assert.equal(/single precision/.test(warning?.message), stuck);
  }
});
