// Seeded random formulas, with their values in double precision. It shares nothing with the engine:
// a formula is drawn as a tree, which is then both written out and worked out.
import { decisionSeed } from "../../../index.js";

const truth = (holds) => (holds ? 1 : 0);
const near = (x, low, high, margin) => {
  const outside = Math.max(low - x, x - high, 0);
  return outside === 0 ? 1 : 0.1 ** ((outside / margin) ** 2);
};

const RANKS = { or: 1, and: 2, not: 3, compare: 4, sum: 5, product: 6, sign: 7, power: 8, atom: 9 };
const INFIXES = [
  ["or", RANKS.or, (a, b) => truth(a !== 0 || b !== 0)],
  ["and", RANKS.and, (a, b) => truth(a !== 0 && b !== 0)],
  ["<", RANKS.compare, (a, b) => truth(a < b)],
  ["<=", RANKS.compare, (a, b) => truth(a <= b)],
  [">", RANKS.compare, (a, b) => truth(a > b)],
  [">=", RANKS.compare, (a, b) => truth(a >= b)],
  ["==", RANKS.compare, (a, b) => truth(a === b)],
  ["!=", RANKS.compare, (a, b) => truth(a !== b)],
];
const ARITHMETIC = [
  ["+", RANKS.sum, (a, b) => a + b],
  ["-", RANKS.sum, (a, b) => a - b],
  ["*", RANKS.product, (a, b) => a * b],
  ["/", RANKS.product, (a, b) => a / b],
  ["^", RANKS.power, (a, b) => a ** b],
];
const PREFIXES = [
  ["-", RANKS.sign, (x) => -x],
  ["not ", RANKS.not, (x) => truth(x === 0)],
];
const MATHS = ["abs", "sign", "sqrt", "exp", "log", "sin", "cos", "tan", "tanh", "floor"];

export const FUNCTIONS = {
  ...Object.fromEntries(MATHS.map((name) => [name, Math[name]])),
  min: Math.min,
  max: Math.max,
  hypot: Math.hypot,
  atan2: (y, x) => Math.atan2(y + 0, x + 0),
  clamp: (x, low, high) => Math.min(Math.max(x, low), high),
  mod: (x, divisor) => x - divisor * Math.floor(x / divisor),
  wrap: (angle) => Math.atan2(Math.sin(angle), Math.cos(angle)),
  if: (condition, a, b) => (condition === 0 ? b : a),
  near,
};

/** Those whose error is relative to 1, even where their value is small. */
const ABSOLUTE = new Set(["sin", "cos", "tan", "log", "wrap"]);
const NUMBERS = ["0", "1", "2", "3", "7", "0.5", ".25", "1.5", "0.1", "12.75", "2e-2", "1E1"];

function uniforms(seed) {
  let draws = 0;
  return () => decisionSeed(seed, draws++) / 2 ** 32;
}

const bracketed = (tree, least) => (tree.rank < least ? `(${tree.text})` : tree.text);

function drawTree(random, names, depth) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const below = () => drawTree(random, names, depth - 1 - Math.floor(random() * 2));
  const choice = random();
  if (depth <= 0) {
    const text = choice < 0.65 ? pick(names) : pick(NUMBERS);
    return { text, rank: RANKS.atom, inputs: [] };
  }
  if (choice < 0.1) {
    const [sign, rank, apply] = pick(PREFIXES);
    const input = below();
    return { text: sign + bracketed(input, rank), rank, apply, inputs: [input] };
  }
  if (choice < 0.6) {
    const [sign, rank, apply] = pick(choice < 0.2 ? INFIXES : ARITHMETIC);
    const [left, right] = [below(), below()];
    // Powers group from the right, and comparisons would chain.
    const leftRank = rank === RANKS.power || rank === RANKS.compare ? rank + 1 : rank;
    const rightRank = rank === RANKS.power ? RANKS.sign : rank + 1;
    const text = `${bracketed(left, leftRank)} ${sign} ${bracketed(right, rightRank)}`;
    return { text, rank, apply, inputs: [left, right] };
  }
  const [name, apply] = pick(Object.entries(FUNCTIONS));
  const inputs = Array.from({ length: apply.length }, below);
  const text = `${name}(${inputs.map((input) => input.text).join(", ")})`;
  return { text, rank: RANKS.atom, apply, inputs, absolute: ABSOLUTE.has(name) };
}

export const randomFormula = (seed, names, depth = 4) => drawTree(uniforms(seed), names, depth);

/** The relative error that single precision may add at each step. */
const ROUNDING = 4e-7;

/** Whether single precision may give a step another kind of answer, not just a rounded one. */
function isBeyondFloats({ rank, apply, inputs, absolute }, [first, second], value) {
  const size = Math.abs(value);
  const underflows = size < 1e-15 && (size > 0 || apply === near || apply === Math.exp);
  const subtracts = rank === RANKS.sum || rank === RANKS.compare || apply === FUNCTIONS.mod;
  const rest = rank === RANKS.compare ? Math.abs(first - second) : size;
  const cancels = subtracts && rest > 0 && rest < 1e-4 * Math.abs(first);
  const hugeAngle = absolute && Math.abs(first) > 1e4;
  // A negative base has a power only if its exponent is whole, as a computed one may round to be.
  const mayRoundWhole = rank === RANKS.power && first < 0 && second % 1 !== 0 && inputs[1].apply;
  return size > 1e15 || underflows || cancels || hugeAngle || mayRoundWhole;
}

function workOut(tree, values, noise) {
  const inputs = tree.inputs.map((input) => workOut(input, values, noise));
  const value = tree.apply ? tree.apply(...inputs) : (values[tree.text] ?? Number(tree.text));
  const size = Math.abs(value);
  if (isBeyondFloats(tree, inputs, value)) throw new RangeError("beyond single precision");
  if (Number.isInteger(value) && inputs.every(Number.isInteger)) return value;
  // These two are exponentials inside, which magnify the rounding of their own argument.
  const exponential = size > 0 && (tree.apply === near || tree.rank === RANKS.power);
  const growth = exponential ? 1 + Math.abs(Math.log(size)) / 2 : 1;
  return value + noise() * ROUNDING * (size * growth + (tree.absolute ? 1 : 0));
}

/**
 * A formula's value, and how far rounding can move it, found by disturbing every step. Null where
 * that is too far to judge by, as on the edge of a comparison.
 */
export function judge(tree, values) {
  const random = uniforms(1);
  try {
    const value = workOut(tree, values, () => 0);
    const disturbed = Array.from({ length: 12 }, () =>
      workOut(tree, values, () => (random() < 0.5 ? -1 : 1) * (0.5 + random() / 2)),
    );
    if (Number.isNaN(value)) return disturbed.every(Number.isNaN) ? { value, slack: 0 } : null;
    const spread = Math.max(...disturbed.map((other) => Math.abs(other - value)));
    const slack = 4 * spread + ROUNDING * Math.abs(value);
    return slack < 1e-3 * (1 + Math.abs(value)) ? { value, slack } : null;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

export const agrees = (got, { value, slack }) =>
  Number.isNaN(value) ? Number.isNaN(got) : Math.abs(got - value) <= slack;
