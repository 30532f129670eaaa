// Summarises trials by variant, and compares variants seed by seed.

import { gridSize, trialAt, trialIndex } from "../grid.js";
import { measuresOf } from "../measures.js";
import {
  bootstrapInterval,
  meanOf,
  pairedRateInterval,
  SIGNIFICANCE,
  signFlipTest,
  wilsonInterval,
} from "./statistics.js";

/**
 * @import { Cluster } from "./statistics.js"
 * @import { Comparison, Difference, Estimate, Experiment } from "../types.js"
 * @import { TrialResult, VariantSummary } from "../types.js"
 */

/** With more variants than this, each is compared with the first alone. */
const MOST_FULLY_PAIRED = 8;
const OUTCOMES = ["unplayed", "goal", "death", "limit", "error"];

/**
 * @param {Cluster[]} clusters
 * @returns {Estimate}
 */
function estimate(clusters) {
  const count = clusters.reduce((sum, cluster) => sum + cluster.count, 0);
  const mean = count > 0 ? meanOf(clusters) : null;
  return { mean, interval: bootstrapInterval(clusters), count };
}

/** The figures of an experiment's trials, at about a hundred bytes each. NaN is a missing one. */
export class TrialTable {
  size = 0;
  #experiment;
  #measures;
  #columns;
  #outcomes;

  /** @param {Experiment} experiment */
  constructor(experiment) {
    const size = gridSize(experiment);
    this.#experiment = experiment;
    this.#measures = measuresOf(experiment);
    this.#columns = this.#measures.map(() => new Float64Array(size).fill(Number.NaN));
    this.#outcomes = new Uint8Array(size);
  }

  /** @param {TrialResult} result */
  add(result) {
    const { task } = trialAt(this.#experiment, result.index);
    for (const [column, measure] of this.#measures.entries()) {
      this.#columns[column][result.index] = measure.of(result, task) ?? Number.NaN;
    }
    this.#outcomes[result.index] = OUTCOMES.indexOf(result.outcome);
    this.size++;
  }

  /**
   * @param {number[]} scenes Positions of the scenes to pool.
   * @returns {Comparison}
   */
  compare(scenes) {
    const variants = [...this.#experiment.variants.keys()];
    const baselines = variants.length > MOST_FULLY_PAIRED ? [0] : variants;
    return {
      summary: variants.map((variant) => this.#summarise(scenes, variant)),
      differences: baselines.flatMap((baseline) =>
        variants.slice(baseline + 1).map((variant) => this.#subtract(scenes, variant, baseline)),
      ),
    };
  }

  /**
   * One cluster for each seed that has a value.
   * @param {number[]} scenes
   * @param {number} variant
   * @param {(index: number) => number} valueAt
   */
  #clusters(scenes, variant, valueAt) {
    /** @type {Cluster[]} */
    const clusters = [];
    for (const seed of this.#experiment.spec.seeds.keys()) {
      const cluster = { sum: 0, count: 0 };
      for (const scene of scenes) {
        const value = valueAt(trialIndex(this.#experiment, scene, variant, seed));
        if (Number.isNaN(value)) continue;
        cluster.sum += value;
        cluster.count++;
      }
      if (cluster.count > 0) clusters.push(cluster);
    }
    return clusters;
  }

  /**
   * @param {number[]} scenes
   * @param {number} variant
   * @param {(index: number) => boolean} counts
   */
  #count(scenes, variant, counts) {
    const clusters = this.#clusters(scenes, variant, (index) => Number(counts(index)));
    return clusters.reduce((sum, cluster) => sum + cluster.sum, 0);
  }

  /**
   * @param {number[]} scenes
   * @param {number} variant
   * @returns {VariantSummary}
   */
  #summarise(scenes, variant) {
    const [successes, deaths, limits, errors] = OUTCOMES.slice(1).map((outcome) =>
      this.#count(scenes, variant, (index) => OUTCOMES[this.#outcomes[index]] === outcome),
    );
    const trials = successes + deaths + limits + errors;
    const entries = this.#measures.map(({ key }, column) => {
      const found = estimate(this.#clusters(scenes, variant, (at) => this.#columns[column][at]));
      if (key === "success" && trials > 0) found.interval = wilsonInterval(successes, trials);
      return [key, found];
    });
    const measures = Object.fromEntries(entries);
    const { name } = this.#experiment.variants[variant];
    const successRate = measures.success.mean;
    return { variant: name, trials, successes, deaths, errors, successRate, measures };
  }

  /**
   * @param {number[]} scenes
   * @param {number} variant
   * @param {number} baseline
   * @returns {Difference}
   */
  #subtract(scenes, variant, baseline) {
    const { variants, spec } = this.#experiment;
    const offset = (baseline - variant) * spec.seeds.length;
    const entries = this.#measures.flatMap(({ key, unpaired }, column) => {
      if (unpaired) return [];
      const values = this.#columns[column];
      const clusters = this.#clusters(scenes, variant, (at) => values[at] - values[at + offset]);
      const found = estimate(clusters);
      if (key === "success" && found.count > 0) {
        const [neither, second, first, both] = [0, 1, 2, 3].map((kind) =>
          this.#count(scenes, variant, (at) => 2 * values[at] + values[at + offset] === kind),
        );
        found.interval = pairedRateInterval({ both, first, second, neither });
      }
      const p = signFlipTest(clusters.map(({ sum }) => sum));
      const [low, high] = found.interval ?? [0, 0];
      return [[key, { ...found, p, distinct: p < SIGNIFICANCE && (low > 0 || high < 0) }]];
    });
    const measures = Object.fromEntries(entries);
    return { variant: variants[variant].name, baseline: variants[baseline].name, measures };
  }
}
