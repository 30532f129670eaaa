// Intervals and tests, all at 95%. They use + - * / and sqrt alone, and seeded draws, so the same
// trials give the same figures everywhere.

import { Random } from "../../scene/generators/random.js";

/** @import { Interval } from "../types.js" */

/**
 * What one seed contributes to a mean. Its trials on several scenes are resampled together.
 * @typedef {{ sum: number, count: number }} Cluster
 */

export const SIGNIFICANCE = 0.05;
/** With n seeds, the sign-flip test's least p is 2 / 2ⁿ. */
export const LEAST_TELLING_SEEDS = 6;

/** The normal distribution's 97.5th percentile. */
const Z = 1.959963984540054;
const RESAMPLES = 2000;
const RESAMPLING_SEED = 1;
/** With fewer seeds than this, resampling has too few values to draw from, and is too narrow. */
const LEAST_RESAMPLED = 10;
/** Student's 97.5th percentile, from one degree of freedom up. */
const STUDENT = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004];
/** With more seeds than this, resampling is slow and gives the normal curve anyway. */
const MOST_RESAMPLED = 500;
/** Up to this many differences, every assignment of signs is tried. */
const MOST_ENUMERATED = 12;

/** @param {number[]} values */
const total = (values) => values.reduce((sum, value) => sum + value, 0);

/**
 * The normal distribution's mass above `x`, by its power series; taken as 0 where that is tiny.
 * @param {number} x At least 0.
 */
function normalTail(x) {
  if (x > 5.5) return 0;
  let sum = 0;
  for (let k = 0, term = x; k < 80; k++) {
    sum += term / (2 * k + 1);
    term *= (-x * x) / (2 * (k + 1));
  }
  return Math.max(0.5 - sum / Math.sqrt(2 * Math.PI), 0);
}

/**
 * Student's 97.5th percentile. Beyond the table, its expansion about the normal's is within 0.01%.
 * @param {number} degrees
 */
export function studentPercentile(degrees) {
  if (degrees <= STUDENT.length) return STUDENT[degrees - 1];
  const square = Z * Z;
  const first = (square + 1) / 4;
  const second = ((5 * square + 16) * square + 3) / 96;
  const third = (((3 * square + 19) * square + 17) * square - 15) / 384;
  return Z * (1 + (first + (second + third / degrees) / degrees) / degrees);
}

/**
 * @param {number} successes
 * @param {number} trials At least 1.
 * @returns {Interval}
 */
export function wilsonInterval(successes, trials) {
  const failures = trials - successes;
  const centre = (successes + (Z * Z) / 2) / (trials + Z * Z);
  const half = (Z * Math.sqrt((successes * failures) / trials + (Z * Z) / 4)) / (trials + Z * Z);
  return [successes === 0 ? 0 : centre - half, failures === 0 ? 1 : centre + half];
}

/**
 * Newcombe's interval for the first success rate minus the second, from paired trials. Unlike a
 * bootstrap, it keeps a width when every pair ends alike.
 * @param {{ both: number, first: number, second: number, neither: number }} pairs By who succeeded.
 * @returns {Interval}
 */
export function pairedRateInterval({ both, first, second, neither }) {
  const count = both + first + second + neither;
  const [a, b] = [both + first, both + second].map((successes) => {
    const rate = successes / count;
    const [low, high] = wilsonInterval(successes, count);
    return { rate, below: rate - low, above: high - rate, spread: successes * (count - successes) };
  });
  const agreement = both * neither - first * second;
  const corrected = agreement > 0 ? Math.max(agreement - count / 2, 0) : agreement;
  const correlation = corrected === 0 ? 0 : corrected / Math.sqrt(a.spread * b.spread);
  const reach = (/** @type {number} */ x, /** @type {number} */ y) =>
    Math.sqrt(x * x - 2 * correlation * x * y + y * y);
  const difference = a.rate - b.rate;
  return [difference - reach(a.below, b.above), difference + reach(a.above, b.below)];
}

/** @param {Cluster[]} clusters At least one. */
export function meanOf(clusters) {
  return total(clusters.map(({ sum }) => sum)) / total(clusters.map(({ count }) => count));
}

/** @param {Cluster[]} clusters */
function resampledMeans(clusters) {
  const random = new Random(RESAMPLING_SEED);
  const means = new Float64Array(RESAMPLES).map(() => {
    let sum = 0;
    let count = 0;
    for (let draw = 0; draw < clusters.length; draw++) {
      const cluster = random.pick(clusters);
      sum += cluster.sum;
      count += cluster.count;
    }
    return sum / count;
  });
  return means.sort();
}

/**
 * A percentile bootstrap of the mean. The plain 2.5% and 97.5% cover only about 90% with ten seeds,
 * so the percentiles are moved out as far as Student's interval is wider (Hesterberg's expansion).
 * For very few seeds, or very many, it is Student's interval itself.
 * @param {Cluster[]} clusters None is empty.
 * @returns {Interval | null} Null for fewer than two.
 */
export function bootstrapInterval(clusters) {
  const size = clusters.length;
  if (size < 2) return null;
  const mean = meanOf(clusters);
  if (clusters.every(({ sum, count }) => sum / count === mean)) return [mean, mean];
  const reach = Math.sqrt(size / (size - 1)) * studentPercentile(size - 1);
  if (size < LEAST_RESAMPLED || size > MOST_RESAMPLED) {
    const residuals = clusters.map(({ sum, count }) => sum - mean * count);
    const spread = Math.sqrt(total(residuals.map((residual) => residual * residual)));
    const half = (reach * spread) / total(clusters.map(({ count }) => count));
    return [mean - half, mean + half];
  }
  const means = resampledMeans(clusters);
  const outside = Math.floor(normalTail(reach) * RESAMPLES);
  return [means[outside], means[RESAMPLES - 1 - outside]];
}

/**
 * How often paired differences would sum to this far from zero if each were as likely to have the
 * other sign. On successes and failures it is McNemar's exact test.
 * @param {number[]} differences
 * @returns {number} The two-sided p-value.
 */
export function signFlipTest(differences) {
  const values = differences.filter((value) => value !== 0);
  // The margin keeps rounding from breaking a tie with the observed sum.
  const observed = Math.abs(total(values)) * (1 - 1e-9);
  if (values.length > MOST_RESAMPLED) {
    return 2 * normalTail(observed / Math.sqrt(total(values.map((value) => value * value))));
  }
  const isExact = values.length <= MOST_ENUMERATED;
  const rounds = isExact ? 1 << values.length : RESAMPLES;
  const random = new Random(RESAMPLING_SEED);
  let asExtreme = 0;
  // Round 0 flips nothing, so that what was observed counts as one of the rounds.
  for (let round = 0; round < rounds; round++) {
    let sum = 0;
    for (let index = 0; index < values.length; index++) {
      const isFlipped = isExact ? (round >> index) & 1 : round > 0 && random.between(0, 2) < 1;
      sum += isFlipped ? -values[index] : values[index];
    }
    if (Math.abs(sum) >= observed) asExtreme++;
  }
  return asExtreme / rounds;
}
