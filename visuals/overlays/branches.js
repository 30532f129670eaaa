// Turns a search, whether rollouts or a tree, into the branches worth drawing.

/** @import { Paths, Tree } from "../types.js" */

/**
 * @typedef {object} Branch
 * @property {number[]} stops Where each of its poses starts in the search's array, root end first.
 * @property {number} rank Of its return among the living, from 0 (worst) to 1. Ranks, unlike the
 *   returns themselves, keep their spread of colour when one rollout hits a wall.
 * @property {boolean} dead
 */

/**
 * Ranks with ties shared, so that equal returns get one colour.
 * @param {number[]} ends
 * @param {ArrayLike<number>} returns
 * @param {ArrayLike<number>} dead
 * @returns {{ end: number, rank: number }[]} The living, best first, and then the dead.
 */
function ranked(ends, returns, dead) {
  const living = ends.filter((end) => !dead[end]).sort((a, b) => returns[b] - returns[a]);
  let rank = 1;
  const order = living.map((end, place) => {
    if (place > 0 && returns[end] !== returns[living[place - 1]]) {
      rank = 1 - place / (living.length - 1);
    }
    return { end, rank };
  });
  return [...order, ...ends.filter((end) => dead[end]).map((end) => ({ end, rank: 0 }))];
}

/**
 * An even sample that keeps the first.
 * @template Item
 * @param {Item[]} items
 * @param {number} count
 */
function thinned(items, count) {
  if (items.length <= count) return items;
  const kept = Math.max(1, Math.floor(count));
  return Array.from(
    { length: kept },
    (_, index) => items[Math.floor((index * items.length) / kept)],
  );
}

/**
 * @param {Paths} paths
 * @param {number} edges The most steps to draw.
 * @returns {Branch[]} Best first.
 */
export function rolloutBranches({ points, count, length, returns, dead }, edges) {
  const width = points.length / (count * length);
  const order = ranked([...Array(count).keys()], returns, dead);
  return thinned(order, edges / length).map(({ end, rank }) => ({
    stops: Array.from({ length }, (_, step) => (end * length + step) * width),
    rank,
    dead: dead[end] !== 0,
  }));
}

/**
 * The nodes from the root to `node`.
 * @param {Tree} tree
 * @param {number} node
 */
export function ancestry({ parents }, node) {
  const nodes = [];
  for (let at = node; at >= 0; at = parents[at]) nodes.push(at);
  return nodes.reverse();
}

/**
 * Each edge is drawn once, in the colour of the best leaf that it leads to.
 * @param {Tree} tree
 * @param {number} edges The most edges to draw.
 * @returns {Branch[]} Best first.
 */
export function treeBranches({ count, parents, poses, returns, dead }, edges) {
  const width = poses.length / count;
  const inner = new Set(parents);
  const leaves = [...Array(count).keys()].filter((node) => node > 0 && !inner.has(node));
  const drawn = new Uint8Array(count);
  /** @type {Branch[]} */
  const branches = [];
  let left = edges;
  const order = ranked(leaves, returns, dead);
  for (const { end, rank } of thinned(order, (order.length * edges) / count)) {
    const stops = [end * width];
    for (let node = end; node > 0 && !drawn[node]; node = parents[node]) {
      drawn[node] = 1;
      stops.push(parents[node] * width);
    }
    branches.push({ stops: stops.reverse(), rank, dead: dead[end] !== 0 });
    left -= stops.length - 1;
    if (left <= 0) break;
  }
  return branches;
}
