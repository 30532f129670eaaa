/** Noticing what happens in a world, and putting it into words. */
import { decodeWorld } from "../../wasm/world.js";

/** @import { Description } from "../../wasm/description.js" */
/** @import { World } from "../../wasm/world.js" */
/** @import { RunEvent } from "./types.js" */

/** A contact, a shove or a slider is news again after this many frames without one. */
const QUIET_FRAMES = 30;

/** @type {Record<string, string>} */
const DEATHS = {
  wall: "died on a wall",
  body: "died in a collision",
  numerical: "passed the limit of speed or spin",
};

/**
 * A body by its name. Without one, a vehicle goes by its type and, among several, its number from 1,
 * and another body by its index.
 * @param {Description["scene"]} scene
 * @param {number} body
 */
export function bodyName({ bodies, agent_types }, body) {
  if (bodies[body]?.name) return bodies[body].name;
  if (bodies[body]?.name) return bodies[body].name;
  if (!bodies[body]?.controlled) return `Body ${body}`;
  const vehicles = bodies.filter(({ controlled }) => controlled);
  const kind = agent_types[bodies[body].agent_type ?? ""]?.label ?? "Vehicle";
  return vehicles.length > 1 ? `${kind} ${vehicles.indexOf(bodies[body]) + 1}` : kind;
}

/**
 * @param {Description["scene"]} scene
 * @param {NonNullable<World["death"]>} death
 */
function describeDeath(scene, { cause, body, name }) {
  if (cause === "failed") return `Failed: ${name}`;
  if (cause === "formula") return `The formula "${name}" was not finite`;
  const fate = DEATHS[cause];
  return fate ? `${bodyName(scene, body ?? 0)} ${fate}` : "A plugin's state was not finite";
}

/**
 * The vehicles whose towing lines took hold of something, or let it go.
 * @param {Description["scene"]} scene
 * @param {World} free The world in which those lines hold nothing.
 * @param {World} holding
 */
function towers({ tethers }, free, holding) {
  /** @param {number} end A vehicle, or the hook on its cable. */
  const owner = (end) => tethers.find(({ b, cable }) => cable && b === end)?.a ?? end;
  const lines = holding.tethers.filter(({ b }, line) => b >= 0 && free.tethers[line].b < 0);
  return lines.map(({ a }) => owner(a));
}

/**
 * What was scored in one frame, and by whom.
 * @param {Description["scene"]} scene
 * @param {World} before
 * @param {World} world
 */
function describeScores(scene, before, world) {
  /** @param {"gates" | "pickups" | "cycles"} count */
  const gainers = (count) =>
    world.vehicles.filter((vehicle, index) => vehicle[count] > before.vehicles[index][count]);
  /** @type {(counter: keyof World["counters"], noun: string, who: () => number[]) => string[]} */
  const counted = (counter, noun, who) => {
    if (world.counters[counter] <= before.counters[counter]) return [];
    const names = [...new Set(who())].map((body) => bodyName(scene, body)).join(", ");
    return [`${noun} ${world.counters[counter]}${names && ` by ${names}`}`];
  };
  const unloaders = () => gainers("cycles").map(({ body }) => body);
  const passes = gainers("gates").map(({ body, gates }) => {
    const lap = Math.ceil(gates / scene.gates.length);
    const gate = gates - (lap - 1) * scene.gates.length;
    return `${bodyName(scene, body)} passed gate ${gate} of lap ${lap}`;
  });
  return [
    ...counted("deliveries", "Delivery", () => [...unloaders(), ...towers(scene, world, before)]),
    ...counted("catches", "Catch", () => towers(scene, before, world)),
    ...counted("pickups", "Pickup", () => gainers("pickups").map(({ body }) => body)),
    ...passes,
  ];
}

export class EventWatcher {
  #description;
  #world;
  /** @type {Map<string, number>} The last frame of each thing that may go on for a while. */
  #lastSeen = new Map();

  /**
   * @param {Description} description
   * @param {Uint32Array} row The world to compare the next one with.
   */
  constructor(description, row) {
    this.#description = description;
    this.#world = decodeWorld(description, row);
  }

  /** As it last saw it. */
  get world() {
    return this.#world;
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
      events.push({
        frame,
        kind: "death",
        label: describeDeath(this.#description.scene, world.death),
      });
    }
    if (world.goalMet && !before.goalMet) events.push({ frame, kind: "goal", label: "Goal met" });
    for (const label of describeScores(this.#description.scene, before, world)) {
      events.push({ frame, kind: "score", label });
    }
    for (const { body } of world.vehicles) {
      const { touchingWall, touchingBody } = world.bodyStates[body];
      if (touchingWall && this.#begins(frame, `wall ${body}`)) {
        events.push({ frame, kind: "contact", label: `${this.#name(body)} touched a wall` });
      }
      if (touchingBody && this.#begins(frame, `body ${body}`)) {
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
    return this.#begins(frame, `shove ${body}`) ? [{ frame, kind: "shove", label }] : [];
  }

  /**
   * @param {number} frame
   * @param {string[]} parameters Those that were set.
   * @returns {RunEvent[]} One event for a whole drag of a slider.
   */
  slide(frame, parameters) {
    const label = `Parameter changed: ${parameters.join(", ")}`;
    return this.#begins(frame, label) ? [{ frame, kind: "segment", label }] : [];
  }

  /**
   * @param {number} frame
   * @param {string} what
   */
  #begins(frame, what) {
    const last = this.#lastSeen.get(what) ?? -Infinity;
    this.#lastSeen.set(what, frame);
    return frame - last > QUIET_FRAMES;
  }

  /** @param {number} body */
  #name(body) {
    return bodyName(this.#description.scene, body);
  }
}
