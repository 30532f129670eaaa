// The known values come from SciPy 1.18 and statsmodels 0.14, by the function named beside each.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildReport } from "../../../web/experiments/report/report.js";
import {
  bootstrapInterval,
  pairedRateInterval,
  signFlipTest,
  studentPercentile,
  wilsonInterval,
} from "../../../web/experiments/report/statistics.js";
import { verdictOf } from "../../../web/experiments/wording.js";
import { Random } from "../../../web/scene/generators/random.js";
import { bench } from "./support.js";

/** Two samples of paired differences: a skewed one, and one on the edge of significance. */
const SKEWED = [1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4];
const BORDERLINE = [49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48];

const singly = (values) => values.map((sum) => ({ sum, count: 1 }));
const signs = (plus, minus) => [...Array(plus).fill(1), ...Array(minus).fill(-1)];

function assertNear(actual, expected, tolerance) {
  for (const [index, value] of [expected].flat().entries()) {
    const error = Math.abs([actual].flat()[index] - value);
    assert.ok(error <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
  }
}

test("Wilson's interval matches proportion_confint", () => {
  assertNear(wilsonInterval(0, 10), [0, 0.2775328], 1e-7);
  assertNear(wilsonInterval(10, 10), [0.7224672, 1], 1e-7);
  assertNear(wilsonInterval(7, 10), [0.3967781, 0.8922087], 1e-7);
  assertNear(wilsonInterval(81, 263), [0.2552885, 0.3662096], 1e-7);
});

test("Newcombe's paired interval matches his formula worked over proportion_confint", () => {
  const interval = (both, first, second, neither) =>
    pairedRateInterval({ both, first, second, neither });
  assertNear(interval(36, 12, 2, 0), [0.0569296, 0.3404276], 1e-7);
  assertNear(interval(20, 12, 2, 16), [0.0561564, 0.329207], 1e-7);
  assertNear(interval(1, 1, 7, 12), [-0.5069202, -0.0255591], 1e-7);
  assertNear(interval(10, 0, 0, 0), [-0.2775328, 0.2775328], 1e-7);
});

test("Student's percentile matches t.ppf", () => {
  assertNear(studentPercentile(3), 3.182446, 0.03);
  assertNear([9, 30, 1000].map(studentPercentile), [2.262157, 2.042272, 1.962339], 3e-4);
});

test("the sign-flip test matches permutation_test, mcnemar and binomtest", () => {
  assert.equal(signFlipTest(SKEWED), 0.00390625);
  assert.equal(signFlipTest(BORDERLINE.slice(0, 10)), 0.18359375);
  assert.equal(signFlipTest(signs(9, 2)), 0.0654296875);
  assert.equal(signFlipTest([0, 0, 0]), 1);
  // Sampled, with a standard error of 0.005; and then by the normal curve.
  assertNear(signFlipTest(BORDERLINE), 0.052673, 0.015);
  assertNear(signFlipTest(signs(325, 275)), 0.045365, 0.005);
});

test("the bootstrap matches scipy's at the widened level, and t.interval for many seeds", () => {
  // The references took 500,000 draws. With 2,000, the second's lower end has a standard error of
  // 1.3. The plain percentiles are [0.95, 2.38] and [-6.4, 30.3], which these tolerances exclude.
  assertNear(bootstrapInterval(singly(SKEWED)), [0.85, 2.58], 0.07);
  assertNear(bootstrapInterval(singly(BORDERLINE.slice(0, 10))), [-11.8, 32.6], 4);
  assertNear(bootstrapInterval(singly([...Array(600).keys()])), [285.60133, 313.39867], 1e-4);
  assert.deepEqual(bootstrapInterval(singly(SKEWED)), bootstrapInterval(singly(SKEWED)));
  assert.deepEqual(bootstrapInterval(singly([2, 2, 2])), [2, 2]);
  assert.equal(bootstrapInterval(singly([2])), null);
});

test("with few seeds the interval is Student's, and covers the truth", () => {
  assertNear(bootstrapInterval(singly([1, 3])), [-10.706205, 14.706205], 1e-6);
  const random = new Random(5);
  const noise = () => random.between(-1, 1) + random.between(-1, 1) + random.between(-1, 1);
  for (const length of [2, 3, 4, 5, 9]) {
    const samples = Array.from({ length: 2000 }, () => singly(Array.from({ length }, noise)));
    const covered = samples.map(bootstrapInterval).filter(([low, high]) => low * high < 0);
    assertNear(covered.length / samples.length, 0.95, 0.015);
  }
});

test("with ten seeds, intervals cover the truth and tests cry wolf as often as they say", () => {
  const random = new Random(5);
  const noise = () => random.between(-1, 1) + random.between(-1, 1) + random.between(-1, 1);
  const samples = Array.from({ length: 600 }, () => Array.from({ length: 10 }, noise));
  const share = (holds) => samples.filter(holds).length / samples.length;
  const covers = (sample) => bootstrapInterval(singly(sample)).reduce((a, b) => a * b) < 0;
  assertNear(share(covers), 0.95, 0.025);
  assertNear(
    share((sample) => signFlipTest(sample) < 0.05),
    0.05,
    0.025,
  );
});

/** A report of variants "a" and "b" with these seconds to the goal. The limit, 10 s, is null. */
async function reportOf(a, b) {
  const variants = ["a", "b"].map((name) => ({ name, algorithm: "random" }));
  const played = await bench({ variants, seeds: a.length, maxFrames: 1 });
  const results = [...a, ...b].map((seconds, index) => ({
    ...played.results[index],
    success: seconds !== null,
    outcome: seconds === null ? "death" : "goal",
    seconds: seconds ?? 0.5,
  }));
  return buildReport(
    { ...played, scenes: [{ ...played.scenes[0], maxFrames: 10, dt: 1 }] },
    results,
  );
}

test("pairing finds a small steady gain that the two intervals hide", async () => {
  const slow = [1, 2, 3, 4, 5, 6, 7, 8];
  const { summary, differences } = await reportOf(
    slow,
    slow.map((seconds) => seconds - 0.25),
  );
  const [a, b] = summary.map(({ measures }) => measures.cappedSeconds);
  assert.ok(a.interval[0] < b.mean && a.mean < b.interval[1]);
  assert.equal(differences[0].measures.cappedSeconds.p, 2 / 2 ** 8);
  assert.equal(verdictOf(differences[0]).text, "b is faster than a, by 0.25 s (0.25 to 0.25).");
});

test("a variant that dies early is not fast, and five seeds tell nothing apart", async () => {
  const { summary, differences } = await reportOf(Array(8).fill(4), [2, ...Array(7).fill(null)]);
  const { success, cappedSeconds, completionSeconds } = summary[1].measures;
  assert.deepEqual(
    [cappedSeconds.mean, completionSeconds.mean, completionSeconds.count],
    [9, 2, 1],
  );
  assert.deepEqual(success.interval, wilsonInterval(1, 8));
  const pairs = { both: 1, first: 0, second: 7, neither: 0 };
  assert.deepEqual(differences[0].measures.success.interval, pairedRateInterval(pairs));
  assert.match(verdictOf(differences[0]).text, /^a succeeds more often than b, by 87.5 points/);

  const few = await reportOf(Array(5).fill(4), Array(5).fill(null));
  assert.match(
    verdictOf(few.differences[0]).text,
    /cannot tell a and b apart.*no difference can show/,
  );
  assert.match(few.notes[0], /only 5 seeds no difference can show/);
});
