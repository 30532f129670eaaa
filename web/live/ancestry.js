/** @import { SearchTree } from "../../controllers/types.js" */

/**
 * The effective sample size of a swarm: how many different first actions its survivors stand for,
 * as 1 / Σ share². It is 1 when cloning has left a single family.
 * @param {Pick<SearchTree, "count" | "parents" | "dead">} tree
 */
export function effectiveFamilies({ count, parents, dead }) {
  const depths = new Int32Array(count);
  const families = new Int32Array(count);
  let deepest = 0;
  for (let node = 1; node < count; node++) {
    depths[node] = depths[parents[node]] + 1;
    families[node] = parents[node] === 0 ? node : families[parents[node]];
    deepest = Math.max(deepest, depths[node]);
  }
  const sizes = new Float64Array(count);
  for (let node = 1; node < count; node++) {
    sizes[families[node]] += Number(depths[node] === deepest && !dead[node]);
  }
  const survivors = sizes.reduce((sum, size) => sum + size, 0);
  const squares = sizes.reduce((sum, size) => sum + size * size, 0);
  return squares > 0 ? (survivors * survivors) / squares : 0;
}
