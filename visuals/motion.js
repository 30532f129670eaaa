import { movingJoints } from "./linkage.js";

/** @import { Described, Scene, World } from "./types.js" */

const LISTS = /** @type {const} */ (["bodies", "vehicles", "tethers", "pickups"]);
const ORIGIN = /** @type {import("./types.js").Point} */ ([0, 0]);
const SHORTEST_GLIDE_MS = 16;
const LONGEST_GLIDE_MS = 140;
/** A gap longer than both is a seek, not motion. */
const LONGEST_GLIDE = { ticks: 60, seconds: 1 };
const TRAIL_SECONDS = 1.4;
/** Simulated seconds between a trail's points. A swinging link needs more of them than a vehicle. */
const TRAIL_SPACING = { vehicles: 0.05, links: 0.015 };

/**
 * The world that a scene starts from, for showing it without an engine.
 * @param {Scene} scene
 * @returns {World}
 */
export function authoredWorld(scene) {
  const { bodies } = scene;
  return {
    tick: 0,
    dead: false,
    bodies: bodies.map((body) => [...body.position, ...body.velocity, body.angle, body.omega]),
    joints: movingJoints(scene).map(({ reference }) => [reference, 0]),
    bodyStates: bodies.map(() => ({ active: true, locked: false, touchingWall: false })),
    vehicles: bodies.flatMap(({ controlled }, body) =>
      controlled ? [{ body, gates: 0, load: 0, returning: false }] : [],
    ),
    tethers: scene.tethers.map(({ a, b, rest_length: length }) => ({ a, b, length })),
    pickups: scene.pickups.map(({ position: [x, y] }) => ({ x, y, active: true })),
  };
}

/**
 * The gates that some vehicle must reach next. A tandem group shares its slowest member's.
 * @param {Scene} scene
 * @param {World} world
 */
export function activeGates(scene, world) {
  if (scene.gates.length === 0 || world.vehicles.length === 0) return new Set();
  const counts = world.vehicles.map((vehicle) => vehicle.gates);
  const stages = scene.task === "tandem" ? [Math.min(...counts)] : counts;
  return new Set(stages.map((count) => count % scene.gates.length));
}

/** @param {number} angle */
function wrap(angle) {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

/** What is on display between one world and the next, and what is remembered of those before. */
export class Motion {
  /** The scene is shown as authored: no world has arrived. */
  preview = true;
  /** Displayed simulation seconds. */
  time = 0;
  /** @type {{ time: number, poses: Float32Array }[]} Recent poses, oldest first. */
  history = [];
  /** @type {{ x: number, y: number, radius: number, time: number, kind: "pickup" | "gate" | "base" }[]} */
  events = [];
  /** @type {import("./types.js").Readings | null} Of the latest world. */
  readings = null;
  #channels;
  #from;
  #fromCoordinates;
  #fromTime = 0;
  #arrivedAt = -Infinity;
  #intervalMs = SHORTEST_GLIDE_MS;
  #glideMs = SHORTEST_GLIDE_MS;
  #gliding = false;

  /**
   * @param {Scene} scene
   * @param {Described} described
   */
  constructor(scene, { channels = [], traces, marks = [], sensors = [] }) {
    const count = scene.bodies.length;
    this.scene = scene;
    this.world = authoredWorld(scene);
    this.traces = traces ?? this.world.vehicles.map(({ body }) => ({ body, point: ORIGIN }));
    this.marks = marks;
    this.sensors = sensors;
    /** [joint] q, and its motor's input as a share of the range. */
    this.coordinates = new Float32Array(movingJoints(scene).length);
    this.efforts = this.coordinates.slice();
    this.#fromCoordinates = this.coordinates.slice();
    /** [body][x, y, angle] */
    this.poses = new Float32Array(3 * count);
    /** [body][thrust, steering], as shares of each channel's range. */
    this.inputs = new Float32Array(2 * count);
    /** [body] Metres driven forward, which turn the wheels. */
    this.travel = new Float32Array(count);
    this.#channels = channels;
    this.#from = new Float32Array(3 * count);
    this.#snap();
  }

  /**
   * @param {World} world
   * @param {ArrayLike<number> | null} action
   * @param {boolean} jump
   * @param {number} now Milliseconds.
   */
  push(world, action, jump, now) {
    // A world of another scene can still be on its way when the scene changes.
    const before = this.world;
    if (LISTS.some((list) => world[list].length !== before[list].length)) return;
    this.advance(now);
    const ticks = world.tick - before.tick;
    const longest = Math.max(LONGEST_GLIDE.ticks, LONGEST_GLIDE.seconds / this.scene.physics.dt);
    const cut = jump || this.preview || ticks < 0 || ticks > longest;
    const interval = now - this.#arrivedAt;
    this.world = world;
    this.preview = false;
    this.#arrivedAt = now;
    this.#readInputs(action);
    if (cut) {
      this.history = [];
      this.events = [];
      this.#snap();
      return;
    }
    if (interval < LONGEST_GLIDE_MS) this.#intervalMs += (interval - this.#intervalMs) / 4;
    // A glide outlasts the usual wait for the next world, so that uneven arrivals do not stutter,
    // and plays a burst of worlds a little faster than life, so that the display catches up.
    const behindMs = 1000 * (this.#worldTime - this.time);
    const glideMs = Math.max(SHORTEST_GLIDE_MS, 1.5 * this.#intervalMs, 0.75 * behindMs);
    this.#glideMs = Math.min(LONGEST_GLIDE_MS, glideMs);
    this.#from.set(this.poses);
    this.#fromCoordinates.set(this.coordinates);
    this.#fromTime = this.time;
    this.#gliding = true;
    this.#noteMotion(before, ticks * this.scene.physics.dt);
    this.#noteEvents(before);
  }

  /**
   * @param {number} now Milliseconds.
   * @returns {boolean} Whether the glide goes on.
   */
  advance(now) {
    if (!this.#gliding) return false;
    const share = (now - this.#arrivedAt) / this.#glideMs;
    if (share >= 1) this.#snap();
    else this.#blend(Math.max(0, share));
    return this.#gliding;
  }

  get #worldTime() {
    return this.world.tick * this.scene.physics.dt;
  }

  #snap() {
    this.world.bodies.forEach((body, index) => {
      this.poses.set([body[0], body[1], body[4]], 3 * index);
    });
    this.#blendJoints(1);
    this.time = this.#worldTime;
    this.#gliding = false;
  }

  /** @param {number} share */
  #blend(share) {
    const from = this.#from;
    this.world.bodies.forEach((body, index) => {
      const at = 3 * index;
      this.poses[at] = from[at] + (body[0] - from[at]) * share;
      this.poses[at + 1] = from[at + 1] + (body[1] - from[at + 1]) * share;
      this.poses[at + 2] = from[at + 2] + wrap(body[4] - from[at + 2]) * share;
    });
    this.#blendJoints(share);
    this.time = this.#fromTime + (this.#worldTime - this.#fromTime) * share;
  }

  /** @param {number} share */
  #blendJoints(share) {
    this.#fromCoordinates.forEach((from, joint) => {
      this.coordinates[joint] = from + ((this.world.joints?.[joint]?.[0] ?? from) - from) * share;
    });
  }

  /** @param {ArrayLike<number> | null} action */
  #readInputs(action) {
    const { inputs } = this;
    inputs.fill(0);
    this.efforts.fill(0);
    if (!action) return;
    this.#channels.forEach(({ body, joint, role, low, high }, index) => {
      const share = action[index] / Math.max(Math.abs(low), Math.abs(high)) || 0;
      if (joint !== undefined) this.efforts[joint] = share;
      else if (role === "turn") inputs[2 * body + 1] = share;
      else if (role === "throttle" || role === "thruster" || role === "forward") {
        inputs[2 * body] = Math.max(inputs[2 * body], share);
      }
    });
  }

  /**
   * @param {World} before
   * @param {number} seconds
   */
  #noteMotion(before, seconds) {
    const poses = new Float32Array(this.poses.length);
    this.world.bodies.forEach((body, index) => {
      const old = before.bodies[index];
      const [dx, dy] = [body[0] - old[0], body[1] - old[1]];
      const speed = Math.max(Math.hypot(body[2], body[3]), Math.hypot(old[2], old[3]));
      const pose = [body[0], body[1], body[4]];
      poses.set(pose, 3 * index);
      const respawned = Math.hypot(dx, dy) > 2 * speed * seconds + 1;
      if (respawned) this.#from.set(pose, 3 * index);
      else this.travel[index] += dx * Math.cos(body[4]) + dy * Math.sin(body[4]);
    });
    const time = this.#worldTime;
    const spacing = TRAIL_SPACING[this.coordinates.length > 0 ? "links" : "vehicles"];
    if (time - (this.history.at(-1)?.time ?? -Infinity) < 0.99 * spacing) return;
    const recent = this.history.filter((sample) => sample.time > time - TRAIL_SECONDS);
    this.history = [...recent, { time, poses }];
  }

  /** @param {World} before */
  #noteEvents(before) {
    const { scene, world } = this;
    const time = this.#worldTime;
    this.events = this.events.filter((event) => event.time > time - 1);
    before.pickups.forEach(({ x, y, active }, index) => {
      if (!active || world.pickups[index]?.active) return;
      this.events.push({ x, y, radius: scene.pickups[index].radius, time, kind: "pickup" });
    });
    before.vehicles.forEach(({ gates }, index) => {
      if (!(world.vehicles[index]?.gates > gates) || scene.gates.length < 2) return;
      const { position, radius } = scene.gates[gates % scene.gates.length];
      this.events.push({ x: position[0], y: position[1], radius, time, kind: "gate" });
    });
    before.bodyStates.forEach(({ locked, active }, index) => {
      const state = world.bodyStates[index];
      if (locked || !active || (state.active && !state.locked)) return;
      const body = world.bodies[index];
      const radius = scene.bodies[index].bounding_radius;
      this.events.push({ x: body[0], y: body[1], radius, time, kind: "base" });
    });
  }
}
