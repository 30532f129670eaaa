// The grid of trials: how they are numbered, in which order they are played, and by which shard.

/** @import { Experiment } from "./types.js" */

/** @param {Experiment} experiment */
export function gridSize({ scenes, variants, spec }) {
  return scenes.length * variants.length * spec.seeds.length;
}

/**
 * A trial's number, from the positions of its scene, variant and seed.
 * @param {Experiment} experiment
 * @param {number} scene
 * @param {number} variant
 * @param {number} seed
 */
export function trialIndex({ variants, spec }, scene, variant, seed) {
  return (scene * variants.length + variant) * spec.seeds.length + seed;
}

/**
 * @param {Experiment} experiment
 * @param {number} index
 */
export function trialAt({ scenes, variants, spec: { seeds } }, index) {
  const cell = Math.floor(index / seeds.length);
  const scene = Math.floor(cell / variants.length);
  const variant = variants[cell % variants.length];
  const controller = variant.controllers[scene];
  return { task: scenes[scene], variant, controller, seed: seeds[index % seeds.length] };
}

/**
 * The experiment's own trials, in the order of play. They go seed by seed, so that a run which is
 * cut short still has pairs to compare, and each shard has its share of the slow variants.
 * @param {Experiment} experiment
 */
export function playingOrder(experiment) {
  const { index, count } = experiment.shard ?? { index: 1, count: 1 };
  const size = gridSize(experiment);
  const seeds = experiment.spec.seeds.length;
  const cells = size / seeds;
  const first = Math.ceil(((index - 1) * size) / count);
  const end = Math.ceil((index * size) / count);
  return new Int32Array(end - first).map((_, offset) => {
    const turn = first + offset;
    return (turn % cells) * seeds + Math.floor(turn / cells);
  });
}
