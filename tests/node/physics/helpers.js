import assert from "node:assert/strict";
import { after } from "node:test";
import { Engine, loadModule } from "../../../wasm/index.js";

export const module = await loadModule();
export const DT = 1 / 60;

const engines = [];
after(() => {
  for (const engine of engines) engine.dispose();
});

/** An engine that is disposed of when the test file ends. */
export function start(scene, options) {
  const engine = new Engine(module, scene, options);
  engines.push(engine);
  return engine;
}

/** A body that keeps its speed and spin. */
export const coasting = (fields) => ({ drag: 0, angular_drag: 0, ...fields });

/** A vehicle that keeps its speed and spin. */
export const glider = (fields) => coasting({ controlled: true, ...fields });

/** The corners of a rectangle around the origin. */
export function box(halfWidth, halfHeight = halfWidth) {
  return [
    [-halfWidth, -halfHeight],
    [halfWidth, -halfHeight],
    [halfWidth, halfHeight],
    [-halfWidth, halfHeight],
  ];
}

/** Steps world 0 of a one-world engine, and gives its outcome with the reward split by term. */
export function advance(engine, frames = 1, action = engine.neutralAction()) {
  const result = engine.step(action, frames, { terms: true });
  const names = Object.keys(engine.weights);
  return {
    reward: result.rewards[0],
    wallFrames: result.wallFrames[0],
    collisions: result.collisions[0],
    frames: result.frames[0],
    terms: Object.fromEntries(names.map((name, term) => [name, result.terms[term]])),
  };
}

export function bodyOf(engine, body = 0, world = 0) {
  const [x, y, vx, vy, angle, omega] = engine.world(world).bodies[body];
  return { x, y, vx, vy, angle, omega, speed: Math.hypot(vx, vy) };
}

/** Puts a body at a place with a velocity, and wakes it. */
export function teleport(engine, body, [x, y], [vx, vy] = [0, 0], world = 0) {
  const row = engine.getRow(world);
  const first = engine.description.layout.bodies + 7 * body;
  new Float32Array(row.buffer).set([x, y, vx + 0, vy + 0], first);
  if (!engine.description.scene.bodies[body].controlled) row[first + 6] &= 0xff;
  engine.setRows(row, world);
}

export function assertNear(actual, expected, tolerance, what = "value") {
  const message = `${what} is ${actual}, not ${expected} within ${tolerance}`;
  assert.ok(Math.abs(actual - expected) <= tolerance, message);
}

function insideRing(ring, x, y) {
  let inside = false;
  for (const [i, [ax, ay]] of ring.entries()) {
    const [bx, by] = ring[(i + 1) % ring.length];
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
  }
  return inside;
}

/** Whether a point is inside the boundary and outside the holes, without the engine's help. */
export function isPlayable({ boundary, holes = [] }, [x, y]) {
  return insideRing(boundary, x, y) && !holes.some((hole) => insideRing(hole, x, y));
}

export function wallDistance({ boundary, holes = [] }, [x, y]) {
  const distances = [boundary, ...holes].flatMap((ring) =>
    ring.map(([ax, ay], i) => {
      const [bx, by] = ring[(i + 1) % ring.length];
      const [ex, ey] = [bx - ax, by - ay];
      const along = Math.min(1, Math.max(0, ((x - ax) * ex + (y - ay) * ey) / (ex * ex + ey * ey)));
      return Math.hypot(x - ax - along * ex, y - ay - along * ey);
    }),
  );
  return Math.min(...distances);
}

/** Asserts that every body of every world has its centre in playable space. */
export function assertContained(engine, context = "") {
  for (let index = 0; index < engine.worlds; index++) {
    const world = engine.world(index);
    for (const [body, state] of world.bodies.entries()) {
      if (!isPlayable(engine.description.scene, state)) {
        assert.fail(`${context} world ${index}, tick ${world.tick}: body ${body} is at ${state}`);
      }
    }
  }
}

export const hashesOf = (engine) => Array.from({ length: engine.worlds }, (_, i) => engine.hash(i));
