/**
 * Edits that add shapes and joints, or change what a joint is or joins.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { JointFields } from "../../../wasm/types/mechanism.js"
 * @import { Point } from "../geometry.js"
 * @import { Path } from "../paths.js"
 * @import { Shape } from "../shapes.js"
 * @import { Edited } from "./edit.js"
 */
import { authoredValue, frameOf, pointsOf, shapesOf } from "../entities.js";
import {
  around,
  between,
  boundsOf,
  directionOf,
  finePoint,
  intoFrame,
  length,
  rotate,
  subtract,
} from "../geometry.js";
import { bodyNamed, jointsOf } from "../linkage.js";
import { getAt, setAt } from "../paths.js";
import { completed, coreOf, mapShape } from "../shapes.js";
import { append } from "./edit.js";
import { freeName, namesIn } from "./names.js";

/**
 * A new body at the middle of a shape, named after its kind.
 * @param {SceneDocument} document
 * @param {Shape} shape in the world's frame
 * @returns {Edited}
 */
export function placeShape(document, shape) {
  const { min, max } = boundsOf(coreOf(shape));
  const position = finePoint(between(min, max, 0.5));
  const { position: _, ...centred } = mapShape(shape, (point) => subtract(point, position));
  const name = freeName(completed(shape).kind, namesIn(document));
  return append(document, "bodies", [{ name, position, shapes: [centred] }]);
}

/**
 * Gives a body one more shape. A plain body's circle or hull becomes its first.
 * @param {SceneDocument} document
 * @param {number} body
 * @param {Shape} shape in the world's frame
 * @returns {Edited}
 */
export function addShape(document, body, shape) {
  const frame = frameOf(document, body);
  const own = shapesOf(document, body);
  const earlier = own.length > 0 ? own : [plainShapeOf(document, body)];
  const added = mapShape(shape, (point) => intoFrame(frame, point), -frame.angle);
  const { radius: _, vertices: __, ...rest } = document.bodies[body];
  return {
    document: setAt(document, ["bodies", body], { ...rest, shapes: [...earlier, added] }),
    selection: [["bodies", body, "shapes", earlier.length]],
  };
}

/**
 * @param {SceneDocument} document
 * @param {number} body
 */
function plainShapeOf(document, body) {
  const [radius = 0.5, vertices] = ["radius", "vertices"].map((key) =>
    authoredValue(document, ["bodies", body], key),
  );
  const shape = vertices ? { kind: "polygon", vertices } : { kind: "circle", radius };
  return /** @type {Shape} */ (shape);
}

/**
 * Names a body that has no name yet, so that a joint can refer to it.
 * @param {SceneDocument} document
 * @param {number} body -1 is the world, which needs none
 */
function withName(document, body) {
  if (body < 0 || document.bodies[body].name !== undefined) return document;
  const name = freeName(`body_${body}`, namesIn(document));
  return setAt(document, ["bodies", body], { name, ...document.bodies[body] });
}

/**
 * @param {SceneDocument} document
 * @param {JointFields["kind"]} kind
 * @param {object} place in the world's frame
 * @param {number} place.body
 * @param {number} place.parent -1 for the world
 * @param {Point} [place.anchor]
 * @param {Point} [place.axis]
 * @param {Point} [place.limits]
 * @returns {Edited}
 */
export function addJoint(document, kind, { body, parent, anchor, axis, limits }) {
  const named = [body, parent].reduce(withName, document);
  const frame = frameOf(document, body);
  const pivot = anchor && finePoint(intoFrame(frame, anchor));
  return append(named, "joints", [
    {
      name: freeName(kind, namesIn(named)),
      kind,
      body: named.bodies[body].name,
      ...(parent >= 0 && { parent: named.bodies[parent].name }),
      ...(pivot && length(pivot) > 0 && { anchor: pivot }),
      ...(axis && { axis: finePoint(rotate(axis, directionOf(-frame.angle))) }),
      ...(limits && { limits }),
    },
  ]);
}

/**
 * Sets a field that holds a body's name. All the joints of one body keep one parent.
 * @param {SceneDocument} document
 * @param {Path} path of a joint's `body` or `parent`, or of an end of a `no_contact` pair
 * @param {number} body -1 for the world
 */
export function setNamedBody(document, path, body) {
  const named = withName(document, body);
  const name = named.bodies[body]?.name;
  if (path.at(-1) !== "parent") return setAt(named, path, name);
  const carried = String(getAt(named, path.with(-1, "body")));
  const fellows = jointsOf(named, bodyNamed(named, carried));
  const joints = named.joints?.map((joint) =>
    fellows.includes(joint) ? setAt(joint, ["parent"], name) : joint,
  );
  return { ...named, joints };
}

/**
 * Ties a tether's far end to the world where it now is, or lets go of the world.
 * @param {SceneDocument} document
 * @param {number} index
 * @param {boolean} toWorld
 */
export function retie(document, index, toWorld) {
  const path = ["tethers", index];
  const { b: _, anchor_b: __, to_world: ___, ...kept } = Object(getAt(document, path));
  const end = finePoint(around(pointsOf(document, path), -1));
  return setAt(document, path, toWorld ? { ...kept, to_world: true, anchor_b: end } : kept);
}

/**
 * Two bodies that still touch each other, as an entry of `no_contact`.
 * @param {SceneDocument} document
 */
export function nextContactPair({ bodies, no_contact: pairs = [] }) {
  const names = bodies.flatMap(({ name }) => name ?? []);
  const free = names
    .flatMap((a, index) => names.slice(index + 1).map((b) => ({ a, b })))
    .find(({ a, b }) => !pairs.some((pair) => [pair.a, pair.b].every((n) => n === a || n === b)));
  if (!free) throw new Error("There is no further pair of named bodies. Name another first.");
  return free;
}
