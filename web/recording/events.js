/** Noticing what happens in a world, and putting it into words. */
import { decodeWorld } from "../../wasm/world.js";

/** @import { Description } from "../../wasm/description.js" */
/** @import { World } from "../../wasm/world.js" */
/** @import { RunEvent } from "./types.js" */

/** A contact or a shove is news again after this many frames without one. */
const QUIET_FRAMES = 30;

/** @type {Record<string, string>} */
const DEATHS = {
  wall: "died on a wall",
  body: "died in a collision",
  numerical: "passed the limit of speed or spin",
};

const SCORES = /** @type {const} */ ([
  ["deliveries", "Delivery"],
  ["catches", "Catch"],
  ["pickups", "Pickup"],
  ["gates", "Checkpoint"],
]);

/**
 * A vehicle by its type and, among several, its number from 1; another body by its index.
 * @param {Description["scene"]} scene
 * @param {number} body
 */
export function bodyName({ bodies, agent_types }, body) {
  if (!bodies[body]?.controlled) return `Body ${body}`;
  const vehicles = bodies.filter(({ controlled }) => controlled);
  const kind = agent_types[bodies[body].agent_type ?? ""]?.label ?? "Vehicle";
  return vehicles.length > 1 ? `${kind} ${vehicles.indexOf(bodies[body]) + 1}` : kind;
}

export class EventWatcher {
  #description;
  #world;
  /** @type {Map<number, number>} The last frame of each kind of touch on each body. */
  #lastTouched = new Map();

  /**
   * @param {Description} description
   * @param {Uint32Array} row The world to compare the next one with.
   */
  constructor(description, row) {
    this.#description = description;
    this.#world = decodeWorld(description, row);
  }

  /**
   * @param {number} frame
   * @param {Uint32Array} row The world one physics frame after the last.
   * @returns {RunEvent[]}
   */
  step(frame, row) {
    const before = this.#world;
    const world = decodeWorld(this.#description, row);
    this.#world = world;
    /** @type {RunEvent[]} */
    const events = [];
    if (world.death && !before.dead) {
      events.push({ frame, kind: "death", label: this.#describeDeath(world.death) });
    }
    for (const [counter, noun] of SCORES) {
      if (world.counters[counter] > before.counters[counter]) {
        events.push({ frame, kind: "score", label: `${noun} ${world.counters[counter]}` });
      }
    }
    for (const { body } of world.vehicles) {
      const { touchingWall, touchingBody } = world.bodyStates[body];
      if (touchingWall && this.#begins(frame, body, 0)) {
        events.push({ frame, kind: "contact", label: `${this.#name(body)} touched a wall` });
      }
      if (touchingBody && this.#begins(frame, body, 1)) {
        events.push({ frame, kind: "contact", label: `${this.#name(body)} touched a body` });
      }
    }
    return events;
  }

  /**
   * @param {number} frame
   * @param {number} body
   * @returns {RunEvent[]} One event for a whole drag.
   */
  shove(frame, body) {
    const label = `${this.#name(body)} was shoved`;
    return this.#begins(frame, body, 2) ? [{ frame, kind: "shove", label }] : [];
  }

  /**
   * @param {number} frame
   * @param {number} body
   * @param {0 | 1 | 2} touch By a wall, a body or the user.
   */
  #begins(frame, body, touch) {
    const last = this.#lastTouched.get(3 * body + touch) ?? -Infinity;
    this.#lastTouched.set(3 * body + touch, frame);
    return frame - last > QUIET_FRAMES;
  }

  /** @param {NonNullable<World["death"]>} death */
  #describeDeath({ cause, body }) {
    const fate = DEATHS[cause];
    return fate ? `${this.#name(body ?? 0)} ${fate}` : "A plugin's state was not finite";
  }

  /** @param {number} body */
  #name(body) {
    return bodyName(this.#description.scene, body);
  }
}
