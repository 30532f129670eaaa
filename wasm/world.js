// Reads a world's row as plain data. It needs no module.

import { readPart } from "./row.js";

/** @import { Description } from "./description.js" */

/**
 * @typedef {object} World
 * @property {number} tick
 * @property {boolean} dead
 * @property {{ cause: string, body?: number, name?: string } | null} death The cause is "wall",
 *   "body", "numerical" or "plugin", with a body; or "failed" or "formula", with a formula's name.
 * @property {Record<string, number>} variables Those of the scene's problem.
 * @property {boolean} goalMet Whether the problem's goal has been met, now or earlier.
 * @property {number} goalProgress The share of its hold that has passed; 1 once it is met.
 * @property {{ gates: number, pickups: number, deliveries: number, catches: number }} counters
 * @property {number[][]} bodies Each is [x, y, vx, vy, angle, omega]; hooks come last.
 * @property {number[][]} joints Each is [q, v]. A hinge's q is not wrapped.
 * @property {BodyState[]} bodyStates
 * @property {Vehicle[]} vehicles
 * @property {{ a: number, b: number, length: number }[]} tethers `b` is -1 when detached, and -2
 *   when tied to the world.
 * @property {{ x: number, y: number, active: boolean, cooldown: number }[]} pickups The cooldown
 *   is in frames.
 */

/**
 * @typedef {object} BodyState
 * @property {boolean} active False for delivered cargo that has left the world.
 * @property {boolean} locked Retained cargo that has not yet left every base.
 * @property {boolean} asleep
 * @property {boolean} touchingWall In the last frame; kept for vehicles, and with formulas for all.
 * @property {boolean} touchingBody Likewise.
 */

/**
 * @typedef {object} Vehicle
 * @property {number} body
 * @property {number} gates
 * @property {number} pickups
 * @property {number} load
 * @property {boolean} returning True from full until empty.
 * @property {number} delivered Units unloaded so far.
 * @property {number} cycles Loads emptied.
 */

/**
 * @param {Description["row"]} row
 * @param {number} flags
 * @param {boolean} controlled
 * @returns {BodyState}
 */
function bodyState({ flags: bit, countShift, framesToSleep }, flags, controlled) {
  return {
    active: !(flags & bit.inactive),
    locked: Boolean(flags & bit.locked),
    asleep: !controlled && flags >>> countShift >= framesToSleep,
    touchingWall: Boolean(flags & bit.touchingWall),
    touchingBody: Boolean(flags & bit.touchingBody),
  };
}

/**
 * @param {Description} description
 * @param {Uint32Array} row
 * @param {Record<string, number>[]} bodies
 * @returns {Vehicle[]}
 */
function decodeVehicles(description, row, bodies) {
  const gates = readPart(description, row, "gates");
  const stores = readPart(description, row, "storage");
  const controlled = [...bodies.keys()].filter((body) => description.scene.bodies[body].controlled);
  return controlled.map((body, vehicle) => {
    const { load = 0, returning = 0, delivered = 0, cycles = 0 } = stores[vehicle] ?? {};
    return {
      body,
      gates: gates[vehicle].gates,
      pickups: bodies[body].flags >>> description.row.countShift,
      load,
      returning: returning !== 0,
      delivered,
      cycles,
    };
  });
}

/**
 * @param {Description} description
 * @param {number} word
 * @returns {World["death"]}
 */
function decodeDeath({ row: { deaths, deathShift }, formulas }, word) {
  if (!word) return null;
  const cause = deaths[word & ((1 << deathShift) - 1)];
  const culprit = word >>> deathShift;
  const byFormula = cause === "failed" || cause === "formula";
  return byFormula ? { cause, name: formulas[culprit].name } : { cause, body: culprit };
}

/**
 * @param {Description} description
 * @param {Uint32Array} row
 */
function decodeProblem(description, row) {
  const { variables = [], goal } = description.problem ?? {};
  const values = readPart(description, row, "variables");
  const [{ held, met } = { held: 0, met: 0 }] = readPart(description, row, "goal");
  return {
    variables: Object.fromEntries(variables.map((name, i) => [name, values[i].value])),
    goalMet: met !== 0,
    goalProgress: met || held / (goal?.frames ?? 1),
  };
}

/**
 * @param {Description} description
 * @param {Uint32Array} row
 * @returns {World}
 */
export function decodeWorld(description, row) {
  const { scene, layout } = description;
  if (!(row instanceof Uint32Array) || row.length !== layout.words) {
    throw new Error(`A row of this scene is a Uint32Array of ${layout.words} words.`);
  }
  const [header] = readPart(description, row, "header");
  const bodies = readPart(description, row, "bodies");
  return {
    tick: header.tick >>> 0,
    dead: header.death !== 0,
    death: decodeDeath(description, header.death),
    ...decodeProblem(description, row),
    counters: {
      gates: header.gates >>> 0,
      pickups: header.pickups >>> 0,
      deliveries: header.deliveries >>> 0,
      catches: header.catches >>> 0,
    },
    bodies: bodies.map(({ x, y, vx, vy, angle, omega }) => [x, y, vx, vy, angle, omega]),
    joints: readPart(description, row, "joints").map(({ q, v }) => [q, v]),
    bodyStates: bodies.map(({ flags }, body) =>
      bodyState(description.row, flags, scene.bodies[body].controlled),
    ),
    vehicles: decodeVehicles(description, row, bodies),
    tethers: readPart(description, row, "tethers").map(({ target, length }, tether) => ({
      a: scene.tethers[tether].a,
      b: target,
      length,
    })),
    pickups: readPart(description, row, "pickups").map(({ x, y, cooldown }) => ({
      x,
      y,
      active: !cooldown,
      cooldown,
    })),
  };
}
