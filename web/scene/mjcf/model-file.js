// A planar MuJoCo model (MJCF) becomes a scene. docs/do/mujoco.md says what is kept.

import { sceneArena, sceneEnvironment } from "./arena.js";
import { Contacts } from "./contacts.js";
import { sceneJoints } from "./joints.js";
import { notesOnLeftOut } from "./left-out.js";
import { Model } from "./model.js";
import { colorReader, hasOutline, outlineOf } from "./outlines.js";
import { loadModelSource, ModelError } from "./source.js";
import { sceneTethers } from "./tethers.js";

export { MOST_MODEL_BYTES } from "./source.js";

/**
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Body, Geom } from "./bodies.js"
 * @import { Includes } from "./source.js"
 */

/** The least that a scene allows, for a link that only carries a joint: kg, and kg·m². */
const LEAST_MASS = 1e-6;
const LEAST_INERTIA = 1e-12;

/** MuJoCo's contacts are soft, so solving ours to the last digit would cost time and match no better. */
const SOLVER = { solver_iterations: 4, thorough: false };

/**
 * @param {Model} model
 * @param {Body} body
 * @param {(geom: Geom) => object} surfaceOf
 */
function shapesOf(model, body, surfaceOf) {
  for (const geom of body.geoms.filter((each) => !hasOutline(each) && each.type !== "plane")) {
    model.note(geom, `is a ${geom.type}, and is not drawn`);
  }
  return body.geoms
    .filter(hasOutline)
    .map((geom) => ({ ...outlineOf(geom, model.plane, model.originOf(body)), ...surfaceOf(geom) }));
}

/**
 * @param {Model} model
 * @param {Body} body
 */
function pointsOf(model, body) {
  if (body.sites.length === 0) return undefined;
  return Object.fromEntries(
    body.sites.map((site) => [model.nameOf(site), model.pointOn(body, site.pose.position)]),
  );
}

/**
 * @param {Model} model
 * @param {Body} body
 * @param {(geom: Geom) => object} surfaceOf
 */
function sceneBody(model, body, surfaceOf) {
  const shapes = shapesOf(model, body, surfaceOf);
  const { mass = 0, inertia = 0 } = model.masses.get(body) ?? {};
  return {
    name: model.nameOf(body),
    position: model.originOf(body),
    ...(body.moves
      ? { mass: Math.max(mass, LEAST_MASS), inertia: Math.max(inertia, LEAST_INERTIA) }
      : { fixed: true, center_of_mass: [0, 0], restitution: 0 }),
    shapes: shapes.length > 0 ? shapes : [{ radius: 0.001, solid: false }],
    points: body === model.world ? undefined : pointsOf(model, body),
  };
}

/** @param {Model} model */
function refuseMasslessJoints(model) {
  /** @type {Set<Body | undefined>} */
  const loaded = new Set();
  for (const body of [...model.bodies].reverse()) {
    if (loaded.has(body) || model.masses.get(body)?.mass) loaded.add(body.parent);
    else if (body.joints.length > 0) throw body.given.refusal("has a joint, but no mass");
  }
}

/**
 * Eight digits are more than the engine's numbers hold, and hide the noise of the rotations.
 * @param {string} key
 * @param {unknown} value
 */
function tidyValue(key, value) {
  if (Array.isArray(value) && value.length === 0) return undefined;
  if (typeof value !== "number" || Number.isInteger(value)) return value;
  return Math.abs(value) < 1e-10 && key !== "inertia" ? 0 : Number(value.toPrecision(8));
}

/**
 * Throws a `ModelError`, which names a line, when the scene would not move as the model does.
 * @param {string | Uint8Array} source The model's XML.
 * @param {{ name?: string } & Includes} [options]
 * @returns {{ document: SceneDocument, notes: string[] }} `notes` name what was not kept.
 */
export function importMjcf(source, { name, ...includes } = {}) {
  const root = loadModelSource(source, includes);
  const model = new Model(root);
  if (model.joints.length === 0) throw new ModelError(root, "the model has no joint to move.");
  refuseMasslessJoints(model);

  const { world, settings, plane } = model;
  const isFurnished = world.geoms.some(({ type }) => type !== "plane");
  const order = [...model.bodies.slice(1), ...(isFurnished ? [world] : [])];
  const contacts = new Contacts(model);
  const colorOf = colorReader(root, model.classes);
  const surfaceOf = (/** @type {Geom} */ geom) => ({
    color: colorOf(geom),
    ...contacts.fieldsOf(geom),
  });
  const document = {
    name: name ?? root.attributes.model ?? "MuJoCo model",
    description: `A MuJoCo model, seen in its ${plane.name} plane.`,
    ...sceneArena(model, contacts.walls),
    environment: sceneEnvironment(model),
    physics: { dt: settings.timeStep, substeps: 1, ...SOLVER },
    bodies: order.map((body) => sceneBody(model, body, surfaceOf)),
    points: pointsOf(model, world),
    joints: sceneJoints(model),
    tethers: sceneTethers(model, order),
    no_contact: contacts
      .exclusions()
      .filter(({ a, b }) => isFurnished || ![a, b].includes("world")),
  };
  return {
    document: JSON.parse(JSON.stringify(document, tidyValue)),
    notes: [...model.notes, ...notesOnLeftOut(root)],
  };
}
