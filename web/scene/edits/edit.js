/**
 * What every edit has in common. An edit is a pure function from one document to the next. It
 * leaves keys that it does not know alone, and leaves checking the result to the compiler.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Point } from "../geometry.js"
 * @import { Path } from "../paths.js"
 * @typedef {{ document: SceneDocument, selection?: Path[] }} Edited `selection` is given when
 *   the edit adds, removes or renumbers entities
 */
import { arenaOf } from "../entities.js";
import { around, boundsOf, distance, finePoint, subtract } from "../geometry.js";
import { getAt, listAt, setAt } from "../paths.js";

/** The figures that mean "one lap" when they equal the count of gates. */
const LAP_FIGURES = [
  ["evaluation", "target"],
  ["presentation", "score", "divisor"],
  ["presentation", "progress", "cycle"],
];

/**
 * Replaces one of the document's lists. An emptied list is left out.
 * @param {SceneDocument} document
 * @param {string} list
 * @param {unknown[]} items
 */
export function setList(document, list, items) {
  const edited = setAt(document, [list], items.length > 0 ? items : undefined);
  return list === "gates" ? keepLapWhole(edited, document.gates?.length ?? 0) : edited;
}

/**
 * @param {SceneDocument} document
 * @param {string} list
 * @param {unknown[]} items
 * @returns {Required<Edited>}
 */
export function append(document, list, items) {
  if (items.length === 0) return { document, selection: [] };
  const earlier = listAt(document, [list]);
  return {
    document: setList(document, list, [...earlier, ...items]),
    selection: items.map((_, index) => [list, earlier.length + index]),
  };
}

/**
 * A goal or a read-out of one lap stays one lap when gates come and go.
 * @param {SceneDocument} document
 * @param {number} earlierCount
 */
function keepLapWhole(document, earlierCount) {
  const count = document.gates?.length ?? 0;
  const meansOneLap = (/** @type {Path} */ path) =>
    getAt(document, path) === earlierCount && getAt(document, path.with(-1, "metric")) === "gates";
  if (count === 0) return document;
  return LAP_FIGURES.filter(meansOneLap).reduce(
    (edited, path) => setAt(edited, path, count),
    document,
  );
}

/**
 * Replaces a ring. The arena grows to hold a boundary that outgrows it.
 * @param {SceneDocument} document
 * @param {Path} path
 * @param {Point[]} ring
 */
export function setRing(document, path, ring) {
  // A last vertex that lands on the first would pass for a closing repeat, and vanish. Closing
  // the ring for real lets the compiler refuse it like any other pair of equal neighbours.
  const endsMeet = distance(ring[0], around(ring, -1)) === 0;
  const edited = setAt(document, path, endsMeet ? [...ring, ring[0]] : ring);
  const { min, max } = arenaOf(document);
  const [right, top] = boundsOf(ring).max;
  if (path[0] !== "boundary" || (right <= max[0] && top <= max[1])) return edited;
  /** @type {Point} */
  const corner = [Math.max(max[0], Math.ceil(right)), Math.max(max[1], Math.ceil(top))];
  return setAt(edited, ["size"], finePoint(subtract(corner, min)));
}

/**
 * The indices that a selection holds directly under `parent`.
 * @param {Path[]} selection
 * @param {Path} parent
 */
export function indicesUnder(selection, parent) {
  const children = selection.filter((path) => String(path.slice(0, -1)) === String(parent));
  return new Set(children.map((path) => Number(path.at(-1))));
}
