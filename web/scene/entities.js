/**
 * The things in a scene that can be selected. Each is known by its path in the document:
 * ["gates", 3], ["tethers", 0], ["joints", 1], a shape ["bodies", 2, "shapes", 0], the rings
 * ["boundary"] and ["holes", 1], and their vertices ["boundary", 7] and ["holes", 1, 2].
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { Frame, Point } from "./geometry.js"
 * @import { Path } from "./paths.js"
 * @import { Shape } from "./shapes.js"
 */
import { add, around, distance, fromFrame } from "./geometry.js";
import { bodyNamed } from "./linkage.js";
import { getAt, listAt, parsePath } from "./paths.js";
import { coreOf } from "./shapes.js";

export const ZONE_LISTS = ["gates", "bases", "refineries", "pickups"];
/** The lists whose entries have a `position`. */
export const PLACED_LISTS = ["bodies", ...ZONE_LISTS, "gravity"];

/** @type {Record<string, string>} */
const NOUNS = {
  bodies: "Body",
  gates: "Gate",
  bases: "Base",
  refineries: "Refinery",
  pickups: "Pickup",
  gravity: "Well",
  tethers: "Tether",
  joints: "Joint",
  holes: "Hole",
  boundary: "Boundary",
};

/** @type {Point} */
const DEFAULT_SIZE = [64, 44];

/** @param {Path} path */
export const isPlaced = (path) => path.length === 2 && PLACED_LISTS.includes(String(path[0]));
/** @param {Path} path */
export const isBody = (path) => path.length === 2 && path[0] === "bodies";
/** @param {Path} path */
export const isShape = (path) => path.length === 4 && path[0] === "bodies" && path[2] === "shapes";
/** @param {Path} path */
export const isZone = (path) => ZONE_LISTS.includes(String(path[0]));
/** @param {Path} path */
export const isRing = (path) =>
  (path[0] === "boundary" && path.length === 1) || (path[0] === "holes" && path.length === 2);
/** @param {Path} path */
export const isVertex = (path) => isRing(path.slice(0, -1));

/**
 * The lower left and upper right corners of the arena.
 * @param {Pick<SceneDocument, "origin" | "size">} document
 */
export const arenaOf = ({ origin = [0, 0], size = DEFAULT_SIZE }) => ({
  min: origin,
  max: add(origin, size),
});

/**
 * A ring's vertices, without a closing repeat. An omitted boundary is the arena's rectangle.
 * @param {SceneDocument} document
 * @param {Path} path
 * @returns {Point[]}
 */
export function ringAt(document, path) {
  const ring = /** @type {Point[] | undefined} */ (getAt(document, path));
  if (ring) return distance(ring[0], around(ring, -1)) === 0 ? ring.slice(0, -1) : ring;
  const { min, max } = arenaOf(document);
  return [min, [max[0], min[1]], max, [min[0], max[1]]];
}

/** @type {(document: SceneDocument, list: string) => Path[]} */
export const pathsIn = (document, list) =>
  listAt(document, [list]).map((_, index) => [list, index]);

/** @type {(document: SceneDocument) => Path[]} */
export const ringsOf = (document) => [["boundary"], ...pathsIn(document, "holes")];

/** Every entity but the vertices and the shapes. @param {SceneDocument} document */
export const entitiesOf = (document) => [
  ...[...PLACED_LISTS, "joints", "tethers"].flatMap((list) => pathsIn(document, list)),
  ...ringsOf(document),
];

/**
 * A body's field as the document gives it, its own or its type's; undefined where the compiler's
 * default applies. Edits need the pose, even of a body that has not been compiled yet.
 * @param {SceneDocument} document
 * @param {Path} path of an entity, or of a type's `physics`
 * @param {string} key
 */
export function authoredValue(document, path, key) {
  let value = getAt(document, [...path, key]);
  const inherits = path[0] === "bodies" || path[0] === "agent_types";
  let type = getAt(
    document,
    path[0] === "agent_types" ? path.with(-1, "extends") : [...path, "agent_type"],
  );
  while (inherits && value === undefined && typeof type === "string") {
    value = getAt(document, ["agent_types", type, "physics", key]);
    type = getAt(document, ["agent_types", type, "extends"]);
  }
  return value;
}

/**
 * A body's frame as authored, before its joints' starting values move it.
 * @param {SceneDocument} document
 * @param {number} body
 * @returns {Frame}
 */
export const frameOf = (document, body) => ({
  position: pointsOf(document, ["bodies", body])[0],
  angle: Number(authoredValue(document, ["bodies", body], "angle") ?? 0),
});

/** A body's own or inherited shapes, if any. @type {(document: SceneDocument, body: number) => Shape[]} */
export const shapesOf = (document, body) =>
  /** @type {Shape[]} */ (authoredValue(document, ["bodies", body], "shapes") ?? []);

/** @type {(document: SceneDocument, body: number) => Path[]} */
export const shapePathsOf = (document, body) =>
  shapesOf(document, body).map((_, index) => ["bodies", body, "shapes", index]);

/** @type {(document: SceneDocument, path: Path) => Shape} */
export const shapeAt = (document, path) => shapesOf(document, Number(path[1]))[Number(path[3])];

/**
 * A joint, with the index of the body that it carries.
 * @param {SceneDocument} document
 * @param {Path} path
 */
export function jointAt(document, path) {
  const joint = (document.joints ?? [])[Number(path[1])];
  return { joint, body: bodyNamed(document, joint.body) };
}

/**
 * The points that stand for an entity: a centre, a vertex, a pivot, a tether's ends, a shape's
 * core or a ring.
 * @param {SceneDocument} document
 * @param {Path} path
 * @returns {Point[]}
 */
export function pointsOf(document, path) {
  if (isRing(path)) return ringAt(document, path);
  if (isVertex(path)) return [around(ringAt(document, path.slice(0, -1)), Number(path.at(-1)))];
  if (path[0] === "tethers") return tetherEnds(document, Number(path[1]));
  if (path[0] === "joints") {
    const { joint, body } = jointAt(document, path);
    return [fromFrame(frameOf(document, body), joint.anchor ?? [0, 0])];
  }
  if (isShape(path)) {
    const frame = frameOf(document, Number(path[1]));
    return coreOf(shapeAt(document, path)).map((point) => fromFrame(frame, point));
  }
  return [/** @type {Point | undefined} */ (authoredValue(document, path, "position")) ?? [0, 0]];
}

/**
 * @param {SceneDocument} document
 * @param {number} index
 */
function tetherEnds(document, index) {
  const tether = document.tethers?.[index] ?? {};
  const anchors = [tether.anchor_a, tether.anchor_b].map(
    (anchor) => anchor ?? /** @type {Point} */ ([0, 0]),
  );
  const held = endsOf(tether).map((body, end) => fromFrame(frameOf(document, body), anchors[end]));
  return tether.to_world ? [held[0], anchors[1]] : held;
}

/** The bodies that a tether holds: one when it is detached, or tied to the world. @param {{ a?: number, b?: number }} tether */
export const endsOf = ({ a = 0, b = -1 }) => (b < 0 ? [a] : [a, b]);

/**
 * The entity that a path lies in, such as that of a diagnostic.
 * @param {SceneDocument} document
 * @param {Path} path
 * @returns {Path | undefined}
 */
export function entityAt(document, path) {
  if (!Object.hasOwn(NOUNS, path[0])) return undefined;
  const shape = path.slice(0, 4);
  if (isShape(shape) && shapeAt(document, shape)) return shape;
  const entity = path.slice(0, path[0] === "holes" ? 3 : 2);
  if (!isRing(entity) && typeof entity.at(-1) !== "number") return undefined;
  const implied = entity[0] === "boundary" && Number(entity[1] ?? 0) < 4;
  return implied || getAt(document, entity) !== undefined ? entity : undefined;
}

/**
 * "Gate 3", "Hole 0, vertex 2". The numbers are the document's indices, except that gates count
 * from 1, as they do in the score.
 * @param {Path} path
 * @returns {string}
 */
export function nameOf(path) {
  if (isVertex(path)) return `${nameOf(path.slice(0, -1))}, vertex ${path.at(-1)}`;
  if (isShape(path)) return `${nameOf(path.slice(0, 2))}, shape ${path[3]}`;
  const number = path[0] === "gates" ? Number(path[1]) + 1 : path[1];
  return [NOUNS[path[0]], number].join(" ").trim();
}

const ENTITY_IN_TEXT = new RegExp(
  `\\b((?:${Object.keys(NOUNS).join("|")})(?:\\[\\d+\\])+(?:\\.shapes\\[\\d+\\])?)(\\.(?=\\w))?`,
  "g",
);

/**
 * A diagnostic with entities called what the editor calls them: "gates[2].radius" is "Gate 3's radius".
 * @param {string} message
 */
export function inEditorWords(message) {
  return message.replace(
    ENTITY_IN_TEXT,
    (_, path, owns) => nameOf(parsePath(path)) + (owns ? "'s " : ""),
  );
}
