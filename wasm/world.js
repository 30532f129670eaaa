// Reads a world's row (csrc/scene/layout.h) as plain data. It needs no module.

/** @import { Description } from "./description.js" */

/** The reward terms, in the order in which they are summed and reported. */
export const REWARD_TERMS = Object.freeze([
  "progress",
  "distance_squared",
  "hooked_rock_distance",
  "collision",
  "wall_collision",
  "pickup",
  "delivery",
  "gate",
  "formation",
  "catch",
  "full_reward",
  "extension",
]);

/**
 * @typedef {object} World
 * @property {number} tick
 * @property {boolean} dead
 * @property {{ cause: string, body: number } | null} death The cause is "wall", "body",
 *   "numerical" or "plugin".
 * @property {{ gates: number, pickups: number, deliveries: number, catches: number }} counters
 * @property {number[][]} bodies Each is [x, y, vx, vy, angle, omega]; hooks come last.
 * @property {BodyState[]} bodyStates
 * @property {Vehicle[]} vehicles
 * @property {{ a: number, b: number, length: number }[]} tethers `b` is -1 when detached.
 * @property {{ x: number, y: number, active: boolean, cooldown: number }[]} pickups The cooldown
 *   is in frames.
 */

/**
 * @typedef {object} BodyState
 * @property {boolean} active False for delivered cargo that has left the world.
 * @property {boolean} locked Retained cargo that has not yet left every base.
 * @property {boolean} asleep
 * @property {boolean} touchingWall In the last frame; kept for vehicles only.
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

/** @typedef {{ ints: Int32Array, floats: Float32Array }} Words */

const HEADER = { tick: 0, gates: 3, pickups: 4, deliveries: 5, catches: 6, death: 7 };
const WORDS = { body: 7, tether: 2, pickup: 3, storage: 4 };
const BODY_FLAGS = 6;
const FLAG = { inactive: 1, locked: 2, touchingWall: 4, touchingBody: 8 };
const COUNT_SHIFT = 8;
const FRAMES_TO_SLEEP = 20;
const DEATH_CAUSES = ["", "wall", "body", "numerical", "plugin"];

/**
 * @param {number} flags
 * @param {boolean} controlled
 * @returns {BodyState}
 */
function bodyState(flags, controlled) {
  return {
    active: !(flags & FLAG.inactive),
    locked: Boolean(flags & FLAG.locked),
    asleep: !controlled && flags >>> COUNT_SHIFT >= FRAMES_TO_SLEEP,
    touchingWall: Boolean(flags & FLAG.touchingWall),
    touchingBody: Boolean(flags & FLAG.touchingBody),
  };
}

/**
 * @param {Description} description
 * @param {Words} words
 * @returns {Vehicle[]}
 */
function decodeVehicles({ scene, layout }, { ints, floats }) {
  const hasStorage = layout.storage < layout.words;
  const bodies = [...scene.bodies.keys()].filter((body) => scene.bodies[body].controlled);
  return bodies.map((body, vehicle) => {
    const storage = layout.storage + vehicle * WORDS.storage;
    return {
      body,
      gates: ints[layout.gates + vehicle],
      pickups: ints[layout.bodies + body * WORDS.body + BODY_FLAGS] >>> COUNT_SHIFT,
      load: hasStorage ? floats[storage] : 0,
      returning: hasStorage && ints[storage + 1] !== 0,
      delivered: hasStorage ? floats[storage + 2] : 0,
      cycles: hasStorage ? ints[storage + 3] : 0,
    };
  });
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
  const ints = new Int32Array(row.buffer, row.byteOffset, row.length);
  const floats = new Float32Array(row.buffer, row.byteOffset, row.length);
  const death = row[HEADER.death];
  return {
    tick: row[HEADER.tick],
    dead: death !== 0,
    death: death ? { cause: DEATH_CAUSES[death & 0xff], body: death >>> 8 } : null,
    counters: {
      gates: row[HEADER.gates],
      pickups: row[HEADER.pickups],
      deliveries: row[HEADER.deliveries],
      catches: row[HEADER.catches],
    },
    bodies: scene.bodies.map((_, body) => {
      const at = layout.bodies + body * WORDS.body;
      return [0, 1, 2, 3, 4, 5].map((word) => floats[at + word]);
    }),
    bodyStates: scene.bodies.map(({ controlled }, body) =>
      bodyState(ints[layout.bodies + body * WORDS.body + BODY_FLAGS], controlled),
    ),
    vehicles: decodeVehicles(description, { ints, floats }),
    tethers: scene.tethers.map(({ a }, tether) => {
      const at = layout.tethers + tether * WORDS.tether;
      return { a, b: ints[at], length: floats[at + 1] };
    }),
    pickups: scene.pickups.map((_, pickup) => {
      const at = layout.pickups + pickup * WORDS.pickup;
      return { x: floats[at], y: floats[at + 1], active: !ints[at + 2], cooldown: ints[at + 2] };
    }),
  };
}
