// Tendons between two sites, and the equalities that pin two bodies together, as a scene's tethers.

import { distance } from "../geometry.js";
import { childrenOf } from "./source.js";
import { dot, place, subtract } from "./space.js";

/**
 * @import { Attributes } from "./attributes.js"
 * @import { Body } from "./bodies.js"
 * @import { Model } from "./model.js"
 * @import { Vector } from "./space.js"
 * @typedef {{ body: Body, point: Vector }} End
 * @typedef {{ ends: End[], fields: object }} Tether
 */

/** In newtons: the most that a scene allows. */
const NEVER_BREAKS = 1e12;
/** In metres. */
const SAME_DEPTH = 1e-4;

/**
 * @param {Model} model
 * @param {Attributes} given
 * @param {string} attribute
 * @returns {End}
 */
function endAtSite(model, given, attribute) {
  const { body, pose } = model.find(model.sites, given, attribute);
  return { body, point: pose.position };
}

/**
 * @param {Model} model
 * @param {Attributes} given
 */
function endsOfTendon(model, given) {
  const { tag, children } = given.element;
  if (tag !== "spatial" || children.length !== 2 || children.some((each) => each.tag !== "site")) {
    throw given.refusal("cannot be imported. Only a spatial tendon between two sites can");
  }
  const ends = children.map((child) => endAtSite(model, model.classes.of(child), "site"));
  if (Math.abs(dot(subtract(ends[0].point, ends[1].point), model.plane.normal)) > SAME_DEPTH) {
    throw given.refusal(`runs out of the ${model.plane.name} plane`);
  }
  return ends;
}

/**
 * @param {Attributes} given
 * @param {number} startingLength
 */
function springLength(given, startingLength) {
  const [low, high] = given.numbers("springlength", [-1, -1], 1);
  if (high < 0 || high === low) return { rest_length: low < 0 ? startingLength : low };
  if (low === 0) return { rest_length: high, rope: true };
  throw given.fault("springlength", "must be one length, or start at 0");
}

/**
 * @param {Model} model
 * @param {Attributes} given
 * @returns {Tether[]} One for its limit and one for its spring, if it has them.
 */
function readTendon(model, given) {
  const { limits, springs, dampers } = model.settings.switches;
  const unusable = ["frictionloss", "armature"].find((name) => given.amount(name) > 0);
  if (unusable) throw given.fault(unusable, "cannot be imported");
  const range = limits ? given.limits("range", "limited") : undefined;
  const stiffness = springs ? given.amount("stiffness") : 0;
  const damping = dampers ? given.amount("damping") : 0;
  if (!range && stiffness === 0 && damping === 0) {
    model.note({ given }, "pulls on nothing, and is left out");
    return [];
  }
  const ends = endsOfTendon(model, given);
  if (range && range[0] > 0) throw given.fault("range", "must start at 0: a rope cannot push");
  /** @type {object[]} */
  const parts = range ? [{ rope: true, rigid: true, rest_length: range[1] }] : [];
  if (stiffness > 0 || damping > 0) {
    const [from, to] = ends.map(({ point }) => model.plane.project(point));
    const slack = springLength(given, distance(from, to));
    parts.push({ stiffness, damping, ...slack, break_force: NEVER_BREAKS });
  }
  return parts.map((fields) => ({ ends, fields }));
}

/**
 * @param {Model} model
 * @param {Attributes} given
 * @returns {Tether[]}
 */
function readEquality(model, given) {
  if (!model.settings.switches.equalities || given.text("active") === "false") return [];
  if (given.element.tag !== "connect") {
    throw given.refusal("cannot be imported. Of the equalities, only <connect> can");
  }
  const fields = { rigid: true, rest_length: 0 };
  if (given.text("site1")) {
    return [{ ends: ["site1", "site2"].map((name) => endAtSite(model, given, name)), fields }];
  }
  const first = model.find(model.bodies, given, "body1");
  const second = given.text("body2") ? model.find(model.bodies, given, "body2") : model.world;
  const point = place(first.pose, given.numbers("anchor", [0, 0, 0]));
  return [{ ends: [first, second].map((body) => ({ body, point })), fields }];
}

/**
 * @param {Model} model
 * @param {Body[]} order The scene's bodies.
 */
export function sceneTethers(model, order) {
  /** @type {(tag: string) => Attributes[]} */
  const within = (tag) =>
    childrenOf([model.root], tag).flatMap(({ children }) =>
      children.map((element) => model.classes.of(element)),
    );
  return [
    ...within("tendon").flatMap((given) => readTendon(model, given)),
    ...within("equality").flatMap((given) => readEquality(model, given)),
  ].flatMap(({ ends, fields }) => {
    const [a, b] = ends[0].body.moves ? ends : [ends[1], ends[0]];
    if (!a.body.moves || a.body === b.body) return [];
    const other = b.body.moves
      ? { b: order.indexOf(b.body), anchor_b: model.pointOn(b.body, b.point) }
      : { to_world: true, anchor_b: model.plane.project(b.point) };
    return [
      { a: order.indexOf(a.body), anchor_a: model.pointOn(a.body, a.point), ...other, ...fields },
    ];
  });
}
