/**
 * Duplicating and deleting. Tethers and formation pairs name bodies by index, and formulas may, so
 * both edits renumber them.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Point } from "../geometry.js"
 * @import { Path } from "../paths.js"
 * @import { Edited } from "./edit.js"
 */
import { endsOf, PLACED_LISTS, ringAt, ringsOf } from "../entities.js";
import { listAt, samePath, setAt } from "../paths.js";
import { append, indicesUnder, setList } from "./edit.js";
import { nameCopies, renumberInFormulas } from "./names.js";
import { move } from "./transform.js";

const LINK_LISTS = ["tethers", "formation_pairs"];

/**
 * The links whose every end has a new number, with those numbers.
 * @param {unknown[]} links
 * @param {Map<number, number>} numbers new body indices by old
 */
function relink(links, numbers) {
  return /** @type {{ a?: number, b?: number }[]} */ (links).flatMap((link) => {
    const ends = endsOf(link);
    if (!ends.every((body) => numbers.has(body))) return [];
    const [a, b] = ends.map((body) => numbers.get(body));
    return [{ ...link, a, ...(b !== undefined && { b }) }];
  });
}

/**
 * Copies the selected bodies, zones, wells and holes, and the tethers and formation pairs that
 * lie wholly among those bodies. The copies become the selection.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {Point} offset metres from each original to its copy
 * @returns {Required<Edited>}
 */
export function duplicate(document, selection, offset) {
  let edited = document;
  /** @type {Path[]} */
  const copies = [];
  for (const list of [...PLACED_LISTS, "holes"]) {
    const chosen = indicesUnder(selection, [list]);
    const added = append(
      edited,
      list,
      listAt(document, [list]).filter((_, index) => chosen.has(index)),
    );
    edited = added.document;
    copies.push(...added.selection);
  }
  const bodies = [...indicesUnder(selection, ["bodies"])].sort((a, b) => a - b);
  const numbers = new Map(bodies.map((body, rank) => [body, document.bodies.length + rank]));
  for (const list of LINK_LISTS) {
    edited = append(edited, list, relink(listAt(document, [list]), numbers)).document;
  }
  return { document: move(nameCopies(edited, copies), copies, offset).document, selection: copies };
}

/**
 * Deletes the selection, with the tethers and formation pairs that touch a deleted body. Deleting
 * the boundary brings back the arena's rectangle.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @returns {Edited}
 */
export function remove(document, selection) {
  let edited = document;
  for (const ring of ringsOf(document)) {
    const doomed = indicesUnder(selection, ring);
    if (doomed.size > 0) edited = setAt(edited, ring, without(ringAt(document, ring), doomed));
  }
  if (selection.some((path) => samePath(path, ["boundary"])))
    edited = setAt(edited, ["boundary"], undefined);
  for (const list of [...PLACED_LISTS, "tethers", "holes"]) {
    const doomed = indicesUnder(selection, [list]);
    if (doomed.size === 0) continue;
    edited = setList(edited, list, without(listAt(edited, [list]), doomed));
    edited = renumberInFormulas(edited, list, doomed);
  }
  const survivors = without([...document.bodies.keys()], indicesUnder(selection, ["bodies"]));
  if (survivors.length === 0)
    throw new Error("A scene needs at least one body. Place another first.");
  if (survivors.length < document.bodies.length) {
    const numbers = new Map(survivors.map((body, index) => [body, index]));
    for (const list of LINK_LISTS)
      edited = setList(edited, list, relink(listAt(edited, [list]), numbers));
  }
  return { document: edited, selection: [] };
}

/**
 * @template T
 * @param {T[]} items
 * @param {Set<number>} indices
 */
const without = (items, indices) => items.filter((_, index) => !indices.has(index));
