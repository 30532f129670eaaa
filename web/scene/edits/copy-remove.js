/**
 * Duplicating and deleting. A body takes along all that hangs from it by joints. Tethers and
 * formation pairs know bodies by index, and formulas may, so both edits renumber them.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { JointDocument } from "../../../wasm/types/mechanism.js"
 * @import { Point } from "../geometry.js"
 * @import { Path } from "../paths.js"
 * @import { Edited } from "./edit.js"
 */
import { endsOf, isShape, PLACED_LISTS, ringAt, ringsOf, shapesOf } from "../entities.js";
import { finePoint, leftOf } from "../geometry.js";
import { bodyNamed, isHinge, jointName, withDescendants } from "../linkage.js";
import { listAt, samePath, setAt } from "../paths.js";
import { append, indicesUnder, setList } from "./edit.js";
import { forgetInPresentation, hasFormulas, nameCopies, renumberInFormulas } from "./names.js";
import { move } from "./transform.js";

const LINK_LISTS = ["tethers", "formation_pairs"];
const LISTS_BESIDE_BODIES = [...PLACED_LISTS.filter((list) => list !== "bodies"), "holes"];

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
 * Copies the selection, and the tethers and formation pairs that lie wholly among its bodies. The
 * copies become the selection.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {Point} offset metres from each original to its copy
 * @returns {Required<Edited>}
 */
export function duplicate(document, selection, offset) {
  const bodies = withDescendants(document, indicesUnder(selection, ["bodies"]));
  const copied = copyBodies(document, bodies);
  const copies = [...copied.selection];
  const numbers = new Map(bodies.map((body, rank) => [body, document.bodies.length + rank]));
  const [tethers, pairs] = LINK_LISTS.map((list) => relink(listAt(document, [list]), numbers));
  const tied = append(copied.document, "tethers", tethers);
  let edited = append(tied.document, "formation_pairs", pairs).document;
  const take = (/** @type {Required<Edited>} */ added) => {
    edited = added.document;
    copies.push(...added.selection);
  };
  for (const list of LISTS_BESIDE_BODIES) {
    const chosen = indicesUnder(selection, [list]);
    const items = listAt(document, [list]).filter((_, index) => chosen.has(index));
    take(appendCopies(edited, list, items));
  }
  for (const [, body, , index] of selection.filter(isShape)) {
    if (!bodies.includes(Number(body))) take(copyShape(edited, Number(body), Number(index)));
  }
  for (const index of indicesUnder(selection, ["joints"])) {
    const joint = (document.joints ?? [])[index];
    if (!bodies.includes(bodyNamed(document, joint.body))) take(copyJoint(edited, joint));
  }
  // Moving a slider would move its body, and the original with it.
  const moved = copies.filter(
    ([list, index]) => list !== "joints" || isHinge((edited.joints ?? [])[Number(index)]),
  );
  return {
    document: move(edited, [...moved, ...tied.selection], offset).document,
    selection: copies,
  };
}

/**
 * @param {SceneDocument} document
 * @param {string} list
 * @param {unknown[]} items
 * @returns {Required<Edited>}
 */
function appendCopies(document, list, items) {
  const added = append(document, list, items);
  return { ...added, document: nameCopies(added.document, added.selection) };
}

/**
 * Appends copies of bodies, where they are, with their joints and their `no_contact` pairs. A copy
 * hangs from the copy of its parent if there is one, and else from the same parent.
 * @param {SceneDocument} document
 * @param {number[]} bodies
 * @returns {Required<Edited>}
 */
export function copyBodies(document, bodies) {
  const originals = bodies.map((body) => document.bodies[body]);
  const added = appendCopies(document, "bodies", originals);
  const copies = added.document.bodies.slice(document.bodies.length);
  const names = new Map(originals.map(({ name }, rank) => [name, copies[rank].name]));
  const joints = (document.joints ?? [])
    .filter((joint) => names.has(joint.body))
    .map((joint) => ({ ...joint, body: names.get(joint.body) }))
    .map((joint) => setAt(joint, ["parent"], names.get(joint.parent) ?? joint.parent));
  const pairs = (document.no_contact ?? [])
    .filter(({ a, b }) => names.has(a) || names.has(b))
    .map((pair) => ({ ...pair, a: names.get(pair.a) ?? pair.a, b: names.get(pair.b) ?? pair.b }));
  const jointed = appendCopies(added.document, "joints", joints).document;
  return { ...added, document: append(jointed, "no_contact", pairs).document };
}

/**
 * @param {SceneDocument} document
 * @param {number} body
 * @param {number} index
 * @returns {Required<Edited>}
 */
function copyShape(document, body, index) {
  const shapes = shapesOf(document, body);
  const list = ["bodies", body, "shapes"];
  return {
    document: setAt(document, list, [...shapes, shapes[index]]),
    selection: [[...list, shapes.length]],
  };
}

/**
 * A second joint must add a motion, so a slider's copy lies across it.
 * @param {SceneDocument} document
 * @param {JointDocument} joint
 */
function copyJoint(document, joint) {
  const across = joint.kind === "slider" && { axis: finePoint(leftOf(joint.axis ?? [1, 0])) };
  return appendCopies(document, "joints", [{ ...joint, ...across }]);
}

/**
 * Deletes the selection. A body goes with its last shape. Deleting the boundary brings back the
 * arena's rectangle.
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
  for (const list of [...LISTS_BESIDE_BODIES, "tethers"]) {
    const doomed = indicesUnder(selection, [list]);
    if (doomed.size > 0) edited = removeItems(edited, list, doomed);
  }
  const bodies = indicesUnder(selection, ["bodies"]);
  for (const body of new Set(selection.filter(isShape).map((path) => Number(path[1])))) {
    const list = ["bodies", body, "shapes"];
    const left = without(shapesOf(document, body), indicesUnder(selection, list));
    if (left.length === 0) bodies.add(body);
    else edited = setAt(edited, list, left);
  }
  edited = removeJoints(edited, indicesUnder(selection, ["joints"]));
  return { document: removeBodies(edited, withDescendants(edited, bodies)), selection: [] };
}

/**
 * @param {SceneDocument} document
 * @param {string} list
 * @param {Set<number>} doomed
 */
function removeItems(document, list, doomed) {
  const edited = setList(document, list, without(listAt(document, [list]), doomed));
  return renumberInFormulas(edited, list, doomed);
}

/**
 * @param {SceneDocument} document
 * @param {Set<number>} doomed
 */
function removeJoints(document, doomed) {
  if (doomed.size === 0) return document;
  // An unnamed joint is called after its index, and a formula must go on meaning the same one.
  const first = Math.min(...doomed);
  const joints = (document.joints ?? []).map((joint, index) =>
    hasFormulas(document) && index > first ? { name: jointName(joint, index), ...joint } : joint,
  );
  // Formulas do not count welds.
  const counted = [...joints.keys()].filter((index) => joints[index].kind !== "weld");
  const numbers = [...counted.keys()].filter((number) => doomed.has(counted[number]));
  const edited = setList(document, "joints", without(joints, doomed));
  return renumberInFormulas(edited, "joints", new Set(numbers));
}

/**
 * Deletes bodies, with the joints, tethers and pairs that name them.
 * @param {SceneDocument} document
 * @param {number[]} doomed with all that hang from them
 */
function removeBodies(document, doomed) {
  if (doomed.length === 0) return document;
  const survivors = without([...document.bodies.keys()], new Set(doomed));
  if (survivors.length === 0)
    throw new Error("A scene needs at least one body. Place another first.");
  const { bodies, joints = [], no_contact: pairs = [] } = document;
  const names = new Set(doomed.map((body) => bodies[body].name));
  const loose = [...joints.keys()].filter((index) => names.has(joints[index].body));
  let edited = removeJoints(forgetInPresentation(document, doomed), new Set(loose));
  edited = removeItems(edited, "bodies", new Set(doomed));
  const kept = pairs.filter(({ a, b }) => !names.has(a) && !names.has(b));
  edited = setList(edited, "no_contact", kept);
  const numbers = new Map(survivors.map((body, index) => [body, index]));
  for (const list of LINK_LISTS)
    edited = setList(edited, list, relink(listAt(edited, [list]), numbers));
  return edited;
}

/**
 * @template T
 * @param {T[]} items
 * @param {Set<number>} indices
 */
const without = (items, indices) => items.filter((_, index) => !indices.has(index));
