// Which geoms touch which, and with how much friction, in the terms of a scene's shapes.

import { farthestPoint, hasOutline } from "./outlines.js";
import { at, childrenOf, titleOf } from "./source.js";
import { dot, scale } from "./space.js";

/**
 * @import { Attributes } from "./attributes.js"
 * @import { Geom } from "./bodies.js"
 * @import { Model } from "./model.js"
 */

/**
 * `depths` is the stretch that the geom takes up across the plane, which no motion changes.
 * @typedef {{ geom: Geom, type: number, affinity: number, depths: number[],
 *   pairs: Map<Geom, Attributes> }} Collider
 */

const MOST_LAYERS = 31;
const MOST_FRICTION = 10;
/** In metres: a geom that only grazes another's depth, or the floor below it, presses on nothing. */
const GRAZING = 1e-6;

/**
 * @param {Geom} geom
 * @param {Model} model
 */
function depthsOf(geom, { plane }) {
  const { normal } = plane;
  if (hasOutline(geom)) {
    return [scale(normal, -1), normal].map((way) => dot(farthestPoint(geom, way), normal));
  }
  const facing = geom.pose.axes[2];
  if (geom.type !== "plane" || !plane.isCrossedBy(facing)) return [-Infinity, Infinity];
  const level = dot(geom.pose.position, normal);
  return dot(facing, normal) > 0 ? [-Infinity, level] : [level, Infinity];
}

/**
 * @param {Model} model
 * @param {string} tag
 */
function contactRules({ root, classes }, tag) {
  return childrenOf(childrenOf([root], "contact"), tag).map((element) => classes.of(element));
}

/** @param {Model} model */
function readColliders(model) {
  /** @type {Map<Geom, Collider>} */
  const colliders = new Map();
  for (const geom of model.geoms) {
    const [type, affinity] = ["contype", "conaffinity"].map((name) => geom.given.amount(name, 1));
    colliders.set(geom, { geom, type, affinity, depths: depthsOf(geom, model), pairs: new Map() });
  }
  for (const pair of contactRules(model, "pair")) {
    const [a, b] = ["geom1", "geom2"].map((name) => model.find(model.geoms, pair, name));
    colliders.get(a)?.pairs.set(b, pair);
    colliders.get(b)?.pairs.set(a, pair);
  }
  return [...colliders.values()];
}

/** @type {(a: Collider, b: Collider) => boolean} */
function meet(a, b) {
  const allowed = a.type & b.affinity || b.type & a.affinity || a.pairs.has(b.geom);
  const overlap = Math.min(a.depths[1], b.depths[1]) - Math.max(a.depths[0], b.depths[0]);
  return Boolean(allowed) && overlap > GRAZING;
}

/** @type {(given: Attributes) => number} */
const slidingFriction = (given) => given.numbers("friction", [1, 0, 0, 0, 0], 1)[0];

/**
 * MuJoCo's rule: a stated pair's, else that of the higher priority, else the greater of the two.
 * @type {(a: Collider, b: Collider) => number}
 */
function frictionBetween(a, b) {
  const pair = a.pairs.get(b.geom);
  const both = pair ? [pair] : [a.geom.given, b.geom.given];
  const highest = Math.max(...both.map((given) => given.number("priority")));
  const deciding = both.filter((given) => given.number("priority") === highest);
  const isSlippery = deciding.every((given) => given.number("condim", 3) === 1);
  return isSlippery ? 0 : Math.min(Math.max(...deciding.map(slidingFriction)), MOST_FRICTION);
}

/** How a model's geoms become shapes that touch and walls that are touched. */
export class Contacts {
  /** @type {Collider[]} The planes that stand across the plane of motion, and stop something. */
  #walls = [];
  /** @type {Map<Geom, { collider: Collider, partners: Collider[], layer: number }>} */
  #solids = new Map();

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    const colliders = readColliders(model);
    if (!model.settings.switches.contacts) return;
    const solids = colliders.filter(({ geom }) => hasOutline(geom));
    for (const other of colliders.filter(({ geom }) => !hasOutline(geom))) {
      const moves = other.geom.body.moves;
      const touching = colliders.filter((each) => each !== other && meet(each, other));
      if (touching.some(({ geom }) => moves || geom.body.moves)) this.#addWall(other);
    }
    this.#assignLayers(solids);
  }

  get walls() {
    return this.#walls.map(({ geom }) => geom);
  }

  /** @param {Collider} collider */
  #addWall(collider) {
    const { given, type, pose, body } = collider.geom;
    const { plane } = this.model;
    if (type !== "plane") {
      const advice = 'Use simple geoms, and give this one contype="0" conaffinity="0"';
      throw given.refusal(`is a ${type} that collides. ${advice}`);
    }
    if (body.moves) throw given.refusal("is a plane on a body that moves");
    if (!plane.contains(pose.axes[2])) {
      throw given.refusal(`presses on bodies from outside the ${plane.name} plane`);
    }
    this.#walls.push(collider);
  }

  /** Geoms that meet just the same geoms share a layer. @param {Collider[]} solids */
  #assignLayers(solids) {
    /** @type {Map<string, number>} */
    const layers = new Map();
    for (const collider of solids) {
      const partners = solids.filter((other) => meet(collider, other));
      const key = solids.map((other) => Number(meet(collider, other))).join("");
      if (partners.length > 0 && !layers.has(key)) layers.set(key, 2 ** layers.size);
      if (layers.size > MOST_LAYERS) {
        throw collider.geom.given.refusal(`needs more than ${MOST_LAYERS} collision layers`);
      }
      this.#solids.set(collider.geom, { collider, partners, layer: layers.get(key) ?? 0 });
    }
  }

  /** The fields of a geom's shape that say what it touches. @param {Geom} geom */
  fieldsOf(geom) {
    const solid = this.#solids.get(geom);
    if (!solid) return { solid: false };
    const { collider, partners, layer } = solid;
    const walls = this.#walls.filter((wall) => geom.body.moves && meet(collider, wall));
    if (walls.length === 0 && partners.length === 0) return { solid: false };
    if (walls.length > 0 && walls.length < this.#walls.length) {
      const text = `${titleOf(geom.given.element)} touches some planes only, but here touches all.`;
      this.model.notes.push(at(geom.given.element, text));
    }
    const touches = partners.reduce(
      (mask, partner) => mask | (this.#solids.get(partner.geom)?.layer ?? 0),
      0,
    );
    return {
      friction: frictionBetween(collider, walls[0] ?? collider),
      ...(walls.length === 0 && { touches_walls: false }),
      ...((layer !== 1 || touches !== 1) && { layers: layer, touches }),
    };
  }

  /** The pairs of bodies that pass through each other. */
  exclusions() {
    const { model } = this;
    return contactRules(model, "exclude").map((rule) => {
      const [a, b] = ["body1", "body2"].map((name) => model.find(model.bodies, rule, name));
      return { a: model.nameOf(a), b: model.nameOf(b) };
    });
  }
}
