/** The choices of the Setup and Rewards tabs, as pure edits of a scene document. */
import { BUILT_IN_TYPES } from "./agent-types.js";
import { copyBodies, remove } from "./edits/copy-remove.js";
import { move, turn } from "./edits/transform.js";
import { authoredValue, shapesOf } from "./entities.js";
import { distance, subtract } from "./geometry.js";
import { bodyNamed, jointsOf, withDescendants } from "./linkage.js";
import { setAt } from "./paths.js";
import { scaleShape } from "./shapes.js";
import { nearestFreePlace, placeVehicles } from "./vehicle-placement.js";

/** @import { BodyDocument, ResolvedScene, SceneDocument } from "../../wasm/types/scene.js" */

/**
 * @typedef {object} SetupOptions
 * @property {string} vehicleType "" when the vehicles have no one type.
 * @property {number} vehicleCount
 * @property {boolean} lethalWalls
 * @property {boolean} flight
 * @property {number} rockSize A multiple of the size that the rocks were authored with.
 * @property {number} rockWeight Likewise.
 * @property {number} hookStiffness In N/m.
 * @property {boolean} keepDeliveredRocks
 */

/** @typedef {(document: SceneDocument) => ResolvedScene} Resolve Throws if the scene is invalid. */

export const SETUP_RANGES = {
  vehicleCount: { min: 1, max: 128 },
  rockSize: { min: 0.1, max: 2 },
  rockWeight: { min: 0.01, max: 10 },
  hookStiffness: { min: 0, max: 1_000_000 },
};

/** @param {ResolvedScene} scene */
export function vehicleIndices({ bodies }) {
  return [...bodies.keys()].filter((index) => bodies[index].controlled);
}

/**
 * The factor that earlier edits have applied. `rock_options` has no effect, so it can remember.
 * @param {ResolvedScene} scene
 * @param {string} key
 */
function rockFactor(scene, key) {
  const factor = scene.rock_options?.[key];
  return typeof factor === "number" && factor > 0 ? factor : 1;
}

/**
 * @param {ResolvedScene} scene
 * @returns {SetupOptions}
 */
export function readSetup(scene) {
  const types = vehicleIndices(scene).map((index) => scene.bodies[index].agent_type ?? "");
  return {
    vehicleType: new Set(types).size === 1 ? types[0] : "",
    vehicleCount: types.length,
    lethalWalls: scene.physics.lethal_walls,
    flight: scene.environment.flight,
    rockSize: rockFactor(scene, "size_factor"),
    rockWeight: rockFactor(scene, "weight_factor"),
    hookStiffness: scene.tethers.find(({ automatic }) => automatic)?.stiffness ?? 0,
    keepDeliveredRocks: scene.keep_delivered_rocks,
  };
}

/**
 * @param {SceneDocument} document
 * @param {(body: BodyDocument, index: number) => BodyDocument} change
 * @returns {SceneDocument}
 */
function mapBodies(document, change) {
  return { ...document, bodies: document.bodies.map(change) };
}

/**
 * Gives every vehicle one type. Each keeps its name, points, pose and colour, and loses its other
 * overrides.
 * @param {SceneDocument} document
 * @param {ResolvedScene} scene
 * @param {string} type One of the scene's, or a built-in one.
 */
function setVehicleType(document, scene, type) {
  const types = { ...BUILT_IN_TYPES, ...document.agent_types };
  if (!Object.hasOwn(types, type)) {
    throw new Error(`There is no vehicle type called "${type}".`);
  }
  const typed = mapBodies(document, (body, index) => {
    const { controlled, position, angle } = scene.bodies[index];
    const color = body.visual?.color;
    const { name, points } = body;
    const vehicle = {
      ...(name && { name }),
      agent_type: type,
      position,
      angle,
      ...(points && { points }),
      ...(color && { visual: { color } }),
    };
    return controlled ? vehicle : body;
  });
  // Left to itself, flight would switch on as soon as a type that can fly appeared.
  const pinned = setAt(typed, ["environment", "flight"], scene.environment.flight);
  return setAt(pinned, ["agent_types", type], types[type]);
}

/**
 * A vehicle and the bodies that joints tie to it, short of anything fixed.
 * @param {SceneDocument} document
 * @param {number} vehicle
 * @returns {number[]}
 */
function machineOf(document, vehicle) {
  const parent = bodyNamed(document, jointsOf(document, vehicle)[0]?.parent);
  const isRoot = parent < 0 || authoredValue(document, ["bodies", parent], "fixed");
  return isRoot ? withDescendants(document, [vehicle]) : machineOf(document, parent);
}

/**
 * Copies the first vehicle, with all that is jointed to it and a free hook for each of its
 * automatic tethers.
 * @param {SceneDocument} document
 * @param {ResolvedScene} scene
 * @param {number} count
 */
function addVehicles(document, scene, count) {
  const [model] = vehicleIndices(scene);
  if (model === undefined) {
    throw new Error("This scene has no vehicle to copy. Place one in the editor.");
  }
  const first = scene.bodies[model];
  const taken = scene.bodies.map((body) => ({ ...body, radius: body.bounding_radius }));
  const cable = scene.tethers.find(({ a, cable }) => cable && a === model);
  const hook = cable && { drop: cable.rest_length, radius: scene.bodies[cable.b].bounding_radius };
  const machine = machineOf(document, model);
  const reaches = machine.map(
    (body) => distance(taken[body].position, first.position) + taken[body].radius,
  );
  const places = placeVehicles(scene, { first, radius: Math.max(...reaches), hook, count, taken });
  const added = places.reduce((edited, { position, angle }) => {
    const { document: copied, selection } = copyBodies(edited, machine);
    const swing = angle - first.angle;
    const turned = swing === 0 ? copied : turn(copied, selection, swing, first.position).document;
    return move(turned, selection, subtract(position, first.position)).document;
  }, document);
  const { tethers = [] } = document;
  const hooks = tethers.filter(({ a = 0, automatic }) => a === model && automatic);
  const firstCopy = document.bodies.length + machine.indexOf(model);
  const newHooks = places.flatMap((_, copy) =>
    hooks.map((hook) => ({ ...hook, a: firstCopy + copy * machine.length, b: -1 })),
  );
  return hooks.length > 0 ? { ...added, tethers: [...tethers, ...newHooks] } : added;
}

/**
 * A formation's gate count sums over its vehicles, so a lap and the goal grow with their number.
 * @param {SceneDocument} document
 * @param {number} before
 * @param {number} after
 */
function rescaleLaps(document, before, after) {
  const { score } = document.presentation ?? {};
  const { metric, target } = document.evaluation ?? {};
  let edited = document;
  if (score?.metric === "gates" && score.divisor) {
    edited = setAt(edited, ["presentation", "score", "divisor"], (score.divisor * after) / before);
  }
  if (metric === "gates" && target) {
    edited = setAt(edited, ["evaluation", "target"], (target * after) / before);
  }
  return edited;
}

/**
 * Keeps the first `count` vehicles, and adds copies of the first in free places near it.
 * @param {SceneDocument} document
 * @param {ResolvedScene} scene
 * @param {number} count
 */
export function setVehicleCount(document, scene, count) {
  const vehicles = vehicleIndices(scene);
  const kept = vehicles.slice(0, count);
  const surplus = vehicles.slice(count).flatMap((vehicle) => {
    const machine = machineOf(document, vehicle);
    if (machine.some((body) => kept.includes(body))) {
      throw new Error("These vehicles are jointed together. Part them in the editor.");
    }
    return machine.map((body) => ["bodies", body]);
  });
  const edited =
    count > vehicles.length
      ? addVehicles(document, scene, count - vehicles.length)
      : remove(document, surplus).document;
  return scene.task === "tandem" ? rescaleLaps(edited, vehicles.length, count) : edited;
}

/** Drops the noise of a product, and keeps a tiny value from becoming zero. @param {number} value */
function rounded(value) {
  return Number(value.toPrecision(6));
}

/**
 * @param {SceneDocument} document
 * @param {ResolvedScene} scene
 * @param {{ rockSize: number, rockWeight: number }} factors
 */
function scaleRocks(document, scene, { rockSize, rockWeight }) {
  const size = rockSize / rockFactor(scene, "size_factor");
  const weight = rockWeight / rockFactor(scene, "weight_factor");
  const scaled = mapBodies(document, (body, index) => {
    const { cargo, radius, vertices, mass, inertia } = scene.bodies[index];
    const inheritsInertia = scene.agent_types[body.agent_type ?? ""]?.physics?.inertia;
    if (!cargo) {
      return body;
    }
    const shapes = shapesOf(document, index).map((shape) => scaleShape(shape, size));
    return {
      ...body,
      ...(shapes.length > 0 ? { shapes } : { radius: rounded(radius * size) }),
      mass: rounded(mass * weight),
      ...(vertices && { vertices: vertices.map((corner) => scalePoint(corner, size)) }),
      ...((body.inertia ?? inheritsInertia) && {
        inertia: rounded(inertia * weight * size * size),
      }),
    };
  });
  const options = { ...document.rock_options, size_factor: rockSize, weight_factor: rockWeight };
  return { ...scaled, rock_options: options };
}

/**
 * Moves each rock that touches a wall or another body to the nearest free place outside the bases.
 * @param {SceneDocument} document
 * @param {ResolvedScene} scene
 */
function makeRoomForRocks(document, scene) {
  const discs = scene.bodies
    .slice(0, document.bodies.length)
    .map(({ position, bounding_radius: radius }) => ({ position, radius }));
  return mapBodies(document, (body, index) => {
    if (!scene.bodies[index].cargo) {
      return body;
    }
    const disc = discs[index];
    // Only its centre has to stay out of a base.
    const bases = scene.bases.map((base) => ({ ...base, radius: base.radius - disc.radius }));
    const position = nearestFreePlace(scene, disc, [...discs.toSpliced(index, 1), ...bases]);
    if (!position) {
      throw new Error("This arena has no room for rocks of that size. Lower Rock size.");
    }
    discs[index] = { ...disc, position };
    return position === disc.position ? body : { ...body, position };
  });
}

/**
 * @param {[number, number]} point
 * @param {number} factor
 * @returns {[number, number]}
 */
function scalePoint([x, y], factor) {
  return [rounded(x * factor), rounded(y * factor)];
}

/**
 * @param {SceneDocument} document
 * @param {number} stiffness For every automatic tether.
 */
function setHookStiffness(document, stiffness) {
  const tethers = document.tethers?.map((each) => (each.automatic ? { ...each, stiffness } : each));
  return setAt(document, ["tethers"], tethers);
}

/**
 * @param {SceneDocument} document
 * @param {Partial<SetupOptions>} changes
 * @param {Resolve} resolve
 * @returns {SceneDocument}
 */
export function applySetup(document, changes, resolve) {
  for (const [name, value] of Object.entries(changes)) {
    const range = Reflect.get(SETUP_RANGES, name);
    if (range && !(value >= range.min && value <= range.max)) {
      throw new Error(`${name} must be from ${range.min} to ${range.max}, not ${value}.`);
    }
  }
  const { vehicleType, vehicleCount, hookStiffness } = changes;
  const switches = [
    { path: ["physics", "lethal_walls"], value: changes.lethalWalls },
    { path: ["environment", "flight"], value: changes.flight },
    { path: ["keep_delivered_rocks"], value: changes.keepDeliveredRocks },
  ];
  // These come first because flight decides where a new vehicle's hook hangs.
  let edited = switches
    .filter(({ value }) => value !== undefined)
    .reduce((scene, { path, value }) => setAt(scene, path, value), document);
  if (vehicleType) {
    edited = setVehicleType(edited, resolve(edited), vehicleType);
  }
  if ("rockSize" in changes || "rockWeight" in changes) {
    const scene = resolve(edited);
    edited = scaleRocks(edited, scene, { ...readSetup(scene), ...changes });
    const grew = (changes.rockSize ?? 0) > readSetup(scene).rockSize;
    edited = grew ? makeRoomForRocks(edited, resolve(edited)) : edited;
  }
  if (vehicleCount !== undefined) {
    edited = setVehicleCount(edited, resolve(edited), vehicleCount);
  }
  if (hookStiffness !== undefined) {
    edited = setHookStiffness(edited, hookStiffness);
  }
  return edited;
}
