import * as three from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { models } from "../registry.js";
import { bake, setUniformly } from "./bake.js";
import { bodyColors } from "./colors.js";
import { linkParts } from "./links.js";
import { hook, ore, pickup } from "./props.js";

/**
 * @import { BufferGeometry, Material } from "three"
 * @import { Motion } from "../motion.js"
 * @import { Palette } from "../palette.js"
 * @import { Body, Scene, Triple } from "../types.js"
 * @import { Part } from "../types.js"
 * @import { Figure } from "./links.js"
 */

const MODEL_RADIUS = 0.8; // the body radius at which a model has its own size
const MODEL_MIDDLE = 0.4; // the height in a model that lies in the plane of flight
const WHEEL_RADIUS = 0.22;
const MOST_INSTANCED_SHAPES = 16;
const TEXTURE_WIDTH = 256; // texels; the body shader assumes it
const SLOT_FLOATS = 16;

/**
 * The bodies and pickups that share each shape, most used first.
 * @param {Scene} scene
 * @param {Figure[]} figures
 * @param {Palette} palette
 */
function groupByShape(scene, figures, palette) {
  /** @type {Map<string, { parts: Part[], slots: number[] }>} */
  const shapes = new Map();
  /** @type {(key: string, slot: number, create: () => Part[]) => void} */
  const add = (key, slot, create) => {
    const shape = shapes.get(key) ?? { parts: create(), slots: [] };
    shapes.set(key, shape);
    shape.slots.push(slot);
  };
  const crystal = `rgb(${palette.ore.map((part) => Math.round(255 * part))})`;
  scene.bodies.forEach((body, slot) => {
    const figure = figures[slot];
    const look = { ...body.visual, color: undefined, scale: undefined };
    const model = () => models.factory(body.visual.model ?? "rocket")(body.visual, { three });
    const hull = [body.vertices ?? body.radius, body.cargo, slot % 3];
    if (body.hook) add("hook", slot, hook);
    else if (figure.look === "model") add(JSON.stringify(look), slot, model);
    else if (figure.look === "rock")
      add(JSON.stringify(hull), slot, () => ore(body, slot, crystal));
    else if (figure.relief > 0)
      add(`${slot}`, slot, () => linkParts(figure, scene.environment.flight));
  });
  for (const index of scene.pickups.keys()) add("pickup", scene.bodies.length + index, pickup);
  return [...shapes.values()].sort((a, b) => b.slots.length - a.slots.length);
}

/**
 * Common shapes are instanced, and all the rest are joined into one geometry, so the number of
 * draw calls has a bound whatever the scene holds.
 * @param {{ parts: Part[], slots: number[] }[]} shapes
 */
function batch(shapes) {
  /** @type {BufferGeometry[]} */
  const batches = [];
  /** @type {BufferGeometry[]} */
  const singles = [];
  for (const { parts, slots } of shapes) {
    const geometry = bake(parts);
    if (slots.length === 1 || batches.length === MOST_INSTANCED_SHAPES) {
      for (const slot of slots) singles.push(setUniformly(geometry.clone(), "slot", [slot]));
      continue;
    }
    const instanced = new three.InstancedBufferGeometry();
    instanced.setIndex(geometry.index);
    instanced.attributes = geometry.attributes;
    instanced.setAttribute("slot", new three.InstancedBufferAttribute(new Float32Array(slots), 1));
    instanced.instanceCount = slots.length;
    batches.push(instanced);
  }
  return singles.length > 0 ? [...batches, mergeGeometries(singles)] : batches;
}

/** Every body and pickup, posed by one texture. */
export class Fleet {
  group = new three.Group();
  #motion;
  #figures;
  #palette;
  #data;
  #vehicleCount;
  /** @type {Map<number, number>} The vehicle that each hook hangs from. */
  #hookOwners = new Map();

  /**
   * @param {Motion} motion
   * @param {Figure[]} figures
   * @param {Palette} palette
   * @param {Material} material
   */
  constructor(motion, figures, palette, material) {
    const { scene } = motion;
    this.#motion = motion;
    this.#figures = figures;
    this.#palette = palette;
    this.#vehicleCount = figures.filter(({ look }) => look === "model").length;
    this.colors = bodyColors(scene, figures, palette);
    /** [body] The radius at which each is drawn, in metres. */
    this.radii = new Float32Array(scene.bodies.length);
    for (const { a, b, cable } of scene.tethers) {
      if (cable) this.#hookOwners.set(b, a);
    }
    for (const geometry of batch(groupByShape(scene, figures, palette))) {
      const mesh = new three.Mesh(geometry, material);
      mesh.frustumCulled = false;
      this.group.add(mesh);
    }
    const rows = Math.ceil((4 * (scene.bodies.length + scene.pickups.length)) / TEXTURE_WIDTH);
    this.#data = new Float32Array(4 * TEXTURE_WIDTH * rows);
    this.texture = new three.DataTexture(
      this.#data,
      TEXTURE_WIDTH,
      rows,
      three.RGBAFormat,
      three.FloatType,
    );
  }

  /**
   * @param {number} time
   * @param {number} pixel Metres per CSS pixel; 0 draws everything at its true size.
   */
  update(time, pixel) {
    const { scene, world } = this.#motion;
    const loads = new Map(world.vehicles.map(({ body, load }) => [body, load]));
    scene.bodies.forEach((body, index) => {
      if (body.hook) this.#poseHook(index, body, pixel);
      else if (this.#figures[index].look !== "model") this.#poseAtTrueSize(index, body);
      else this.#poseModel(index, loads.get(index) ?? 0, time, pixel);
    });
    world.pickups.forEach(({ x, y, active }, index) => {
      const radius = Math.max(Math.min(scene.pickups[index].radius, 0.8), 4.5 * pixel);
      const height = scene.environment.flight ? -1.4 * radius : 0.1 * Math.sin(2 * time + index);
      const pose = [x, y, time + index, active ? radius : 0, 0, 0, 0, 0];
      this.#write(scene.bodies.length + index, pose, this.#palette.pickup, [0, 0, height, 0]);
    });
    this.texture.needsUpdate = true;
  }

  /**
   * @param {number} slot
   * @param {number[]} pose x, y, angle, scale; thrust, steering, wheel angle, rotor angle.
   * @param {Triple} color
   * @param {number[]} rest Load, roll, height, dimming.
   */
  #write(slot, pose, color, rest) {
    this.#data.set(pose, SLOT_FLOATS * slot);
    this.#data.set(color, SLOT_FLOATS * slot + 8);
    this.#data.set(rest, SLOT_FLOATS * slot + 11);
  }

  /**
   * A vehicle too small to read is drawn larger than life: less so in a crowd, where they would
   * cover each other.
   * @param {number} index
   * @param {number} load
   * @param {number} time
   * @param {number} pixel
   */
  #poseModel(index, load, time, pixel) {
    const { scene, world, poses, inputs, travel } = this.#motion;
    const body = scene.bodies[index];
    const { visual, flight_capable } = body;
    const radius = body.shapes?.length ? body.bounding_radius : body.radius;
    const leastPixels = Math.min(12, 17 / this.#vehicleCount ** 0.25);
    const largest = (this.#vehicleCount === 1 ? 4 : 2.2) * radius;
    const drawn = Math.max(radius * visual.scale, Math.min(leastPixels * pixel, largest));
    const scale = drawn / MODEL_RADIUS;
    const flicker = 1 + 0.12 * Math.sin(71 * time + index) * Math.sin(43 * time);
    const thrust = world.dead ? 0 : inputs[2 * index] * flicker;
    const steering = inputs[2 * index + 1];
    const drive = [thrust, 0.5 * steering, travel[index] / (WHEEL_RADIUS * scale), 23 * time];
    const filled = scene.cargo ? load / scene.cargo.capacity : 0;
    const spin = Math.max(-1, Math.min(1, world.bodies[index][5] / 4));
    const roll = flight_capable ? -0.25 * spin : 0;
    const height = scene.environment.flight ? -MODEL_MIDDLE * scale : 0;
    const pose = [...poses.subarray(3 * index, 3 * index + 3), scale, ...drive];
    this.radii[index] = drawn;
    this.#write(index, pose, this.colors[index], [filled, roll, height, 0]);
  }

  /**
   * @param {number} index
   * @param {Body} body
   * @param {number} pixel
   */
  #poseHook(index, body, pixel) {
    const { scene, poses } = this.#motion;
    const owner = this.#hookOwners.get(index) ?? index;
    const [x, y] = poses.subarray(3 * index);
    const angle = Math.atan2(y - poses[3 * owner + 1], x - poses[3 * owner]);
    const radius = Math.max(body.radius, 4 * pixel);
    const height = scene.environment.flight ? 0 : 0.3;
    this.radii[index] = radius;
    this.#write(index, [x, y, angle, radius, 0, 0, 0, 0], this.colors[index], [0, 0, height, 0]);
  }

  /**
   * @param {number} index
   * @param {Body} body
   */
  #poseAtTrueSize(index, body) {
    const { scene, world, poses } = this.#motion;
    const { active, locked } = world.bodyStates[index];
    const pose = [...poses.subarray(3 * index, 3 * index + 3), active ? 1 : 0, 0, 0, 0, 0];
    const isSunk = scene.environment.flight && this.#figures[index].look === "rock";
    const height = isSunk ? -0.3 * body.bounding_radius : 0;
    this.radii[index] = body.bounding_radius;
    this.#write(index, pose, this.colors[index], [0, 0, height, locked ? 0.5 : 0]);
  }
}
