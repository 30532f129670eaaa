/** A decision's search tree as a TREE record, keyed by the frame that the search began from. */
import { matrix } from "../../wasm/formats.js";
import { makeRecord, malformed, valuesOf } from "./fields.js";

/** @import { SearchTree } from "../../controllers/types.js" */
/** @import { FileRecord } from "../../wasm/formats.js" */

/** Far above any search's; it keeps a forged tree from replaying for ever. */
const MAX_BRANCH_FRAMES = 1 << 20;

/**
 * @param {number} frame
 * @param {number} decision
 * @param {SearchTree} tree
 */
export function treeToRecord(frame, decision, tree) {
  /** @type {(values: import("../../wasm/formats.js").Values, columns: number) => ReturnType<typeof matrix>} */
  const perNode = (values, columns) =>
    matrix(values.subarray(0, tree.count * columns), tree.count, columns);
  return makeRecord("TREE", frame, decision, {
    shape: matrix(Int32Array.of(tree.count, tree.actionDim, tree.poseDim, tree.best), 1, 4),
    root: matrix(tree.root),
    parents: perNode(tree.parents, 1),
    frames: perNode(tree.frames, 1),
    actions: perNode(tree.actions, tree.actionDim),
    poses: perNode(tree.poses, tree.poseDim),
    returns: perNode(tree.returns, 1),
    dead: perNode(tree.dead, 1),
  });
}

/**
 * @param {FileRecord} record
 * @returns {SearchTree}
 */
export function treeFromRecord(record) {
  const [count, actionDim, poseDim, best] = valuesOf(record, "shape", Int32Array, 4);
  const parents = valuesOf(record, "parents", Int32Array, count);
  const frames = valuesOf(record, "frames", Int32Array, count);
  const depths = new Float64Array(count);
  for (let node = 1; node < count; node++) {
    depths[node] = depths[parents[node]] + frames[node];
    if (!(parents[node] < node && frames[node] >= 0 && depths[node] <= MAX_BRANCH_FRAMES)) {
      throw malformed(record, "parents");
    }
  }
  if (best < 0 || best >= count || parents[0] !== -1) throw malformed(record, "shape");
  return {
    count,
    actionDim,
    poseDim,
    best,
    parents,
    frames,
    root: valuesOf(record, "root", Uint8Array),
    actions: valuesOf(record, "actions", Float32Array, count * actionDim),
    poses: valuesOf(record, "poses", Float32Array, count * poseDim),
    returns: valuesOf(record, "returns", Float32Array, count),
    dead: valuesOf(record, "dead", Uint8Array, count),
  };
}
