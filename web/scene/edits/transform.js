/**
 * Edits that move things.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Point } from "../geometry.js"
 * @import { Path } from "../paths.js"
 * @import { Edited } from "./edit.js"
 */
import { authoredValue, PLACED_LISTS, pointsOf, ringAt, ringsOf } from "../entities.js";
import {
  add,
  between,
  boundsOf,
  directionOf,
  rotate,
  subtract,
  tidy,
  tidyPoint,
  wrapAngle,
} from "../geometry.js";
import { listAt, samePath, setAt } from "../paths.js";
import { indicesUnder, setRing } from "./edit.js";

/**
 * A tether follows its bodies, so selecting one moves nothing.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {Point} offset metres
 * @returns {Edited}
 */
export function move(document, selection, offset) {
  return { document: mapPoints(document, selection, (point) => tidyPoint(add(point, offset))) };
}

/**
 * Turns the selection about a point. Bodies turn with it, and so do their velocities.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {number} angle radians, counterclockwise
 * @param {Point} [pivot]
 * @returns {Edited}
 */
export function turn(document, selection, angle, pivot = centreOf(document, selection)) {
  const rotation = directionOf(angle);
  const swung = mapPoints(document, selection, (point) =>
    tidyPoint(add(pivot, rotate(subtract(point, pivot), rotation))),
  );
  return {
    document: mapItems(swung, selection, "bodies", (path) => {
      const earlier = Number(authoredValue(document, path, "angle") ?? 0);
      const velocity = /** @type {Point | undefined} */ (authoredValue(document, path, "velocity"));
      return {
        angle: tidy(wrapAngle(earlier + angle)),
        ...(velocity && { velocity: tidyPoint(rotate(velocity, rotation)) }),
      };
    }),
  };
}

/**
 * The middle of the box around a selection.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 */
export function centreOf(document, selection) {
  const { min, max } = boundsOf(selection.flatMap((path) => pointsOf(document, path)));
  return between(min, max, 0.5);
}

/**
 * Gives a gate another place in the order; the gates between shift by one.
 * @param {SceneDocument} document
 * @param {number} from
 * @param {number} to
 * @returns {Edited}
 */
export function reorderGate(document, from, to) {
  const gates = document.gates ?? [];
  const place = Math.min(gates.length - 1, Math.max(0, to));
  if (place === from) return { document };
  const reordered = gates.toSpliced(from, 1).toSpliced(place, 0, gates[from]);
  return { document: { ...document, gates: reordered }, selection: [["gates", place]] };
}

/**
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {(point: Point) => Point} map
 */
function mapPoints(document, selection, map) {
  let edited = document;
  for (const list of PLACED_LISTS) {
    edited = mapItems(edited, selection, list, (path) => ({
      position: map(pointsOf(document, path)[0]),
    }));
  }
  for (const ring of ringsOf(document)) {
    const isWhole = selection.some((path) => samePath(path, ring));
    const chosen = indicesUnder(selection, ring);
    if (!isWhole && chosen.size === 0) continue;
    const vertices = ringAt(document, ring).map((point, index) =>
      isWhole || chosen.has(index) ? map(point) : point,
    );
    edited = setRing(edited, ring, vertices);
  }
  return edited;
}

/**
 * Overlays fields on the selected entries of one list.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {string} list
 * @param {(path: Path) => object} fieldsOf
 */
function mapItems(document, selection, list, fieldsOf) {
  const chosen = indicesUnder(selection, [list]);
  if (chosen.size === 0) return document;
  const items = listAt(document, [list]).map((item, index) =>
    chosen.has(index) ? { ...Object(item), ...fieldsOf([list, index]) } : item,
  );
  return setAt(document, [list], items);
}
