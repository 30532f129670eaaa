// Reading a search tree. These work on its plain data, so a stored tree replays like a fresh one.

/** @import { Paths, SearchTree, TimedAction } from "./types.js" */

/**
 * The nodes from the root down to `node`, both included.
 * @param {SearchTree} tree
 * @param {number} node
 */
export function branchNodes({ count, parents }, node) {
  if (!Number.isInteger(node) || node < 0 || node >= count) {
    throw new Error(`There is no node ${node}: the search tree has ${count}.`);
  }
  const nodes = [node];
  for (let child = node; child > 0; child = parents[child]) {
    if (!(parents[child] >= 0 && parents[child] < child)) {
      throw new Error(`Node ${child} of the search tree does not come after its parent.`);
    }
    nodes.push(parents[child]);
  }
  return nodes.reverse();
}

/**
 * The actions that lead from `tree.root` to a node.
 * @param {SearchTree} tree
 * @param {number} node
 * @returns {TimedAction[]}
 */
export function branchActions(tree, node) {
  const { actions, actionDim, frames } = tree;
  return branchNodes(tree, node)
    .slice(1)
    .map((each) => ({
      action: actions.slice(each * actionDim, (each + 1) * actionDim),
      frames: frames[each],
    }));
}

/**
 * The traces' paths from the root to each of some nodes, which must be equally deep.
 * @param {SearchTree} tree
 * @param {number[]} leaves
 * @returns {Paths}
 */
export function branchPaths(tree, leaves) {
  const { parents, poses, poseDim } = tree;
  const { length } = branchNodes(tree, leaves[0]);
  const points = new Float32Array(leaves.length * length * poseDim);
  for (const [path, leaf] of leaves.entries()) {
    for (let depth = length - 1, node = leaf; depth >= 0; depth--, node = parents[node]) {
      const at = (path * length + depth) * poseDim;
      for (let i = 0; i < poseDim; i++) points[at + i] = poses[node * poseDim + i];
    }
  }
  return {
    points,
    count: leaves.length,
    length,
    returns: Float32Array.from(leaves, (leaf) => tree.returns[leaf]),
    dead: Uint8Array.from(leaves, (leaf) => tree.dead[leaf]),
  };
}
