// How long the compiler takes over scenes at its limits, and to refuse those past them.

import { loadModule } from "../../wasm/index.js";

const MEBIBYTE = 1 << 20;

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {number} index */
const onGrid = (index) => [10 + 3 * (index % 64), 10 + 3 * Math.floor(index / 64)];

/** @param {object} fields */
const arena = (fields) => ({
  size: [4096, 4096],
  bodies: [{ position: [2048, 2048], controlled: true }],
  ...fields,
});

/**
 * @param {number} count
 * @param {object} [fields]
 */
export const bodies = (count, fields) =>
  arena({ bodies: times(count, (i) => ({ position: onGrid(i), ...fields })) });

/** @param {number} count */
export const pickups = (count) =>
  arena({ pickups: times(count, (i) => ({ position: onGrid(i) })) });

/**
 * With a small inner radius it is all spikes, whose bounding boxes overlap by the million.
 * @param {number} count
 */
export function ring(count, innerRadius = 2000) {
  const boundary = times(count, (index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = index % 2 ? innerRadius : 2000;
    return [2048 + radius * Math.cos(angle), 2048 + radius * Math.sin(angle)];
  });
  return arena({ boundary });
}

/**
 * Holes as wide as the arena, which a sweep must hold all at once.
 * @param {number} count
 */
function slivers(count) {
  const holes = times(count, (i) => [
    [1, 5 + i / 10],
    [4090, 15 + i / 10],
    [4000, 14.82 + i / 10],
  ]);
  return arena({ holes });
}

/** @param {number} count */
export const unknownKeys = (count) =>
  arena(Object.fromEntries(times(count, (i) => [`key_${i}`, i])));

/** @param {number} count */
export function typeChain(count) {
  const chain = times(count, (i) => [
    `type_${i}`,
    i + 1 < count ? { extends: `type_${i + 1}` } : {},
  ]);
  return { ...bodies(4096, { agent_type: "type_0" }), agent_types: Object.fromEntries(chain) };
}

/**
 * The most JSON values that a file can hold: 8 MiB of zeros.
 * @param {string} key
 */
export function densest(key) {
  const head = `{"bodies": [{"position": [5, 5]}], "${key}": [0`;
  return `${(head + ",0".repeat(4 * MEBIBYTE - 40)).padEnd(8 * MEBIBYTE - 2)}]}`;
}

export const AT_THE_LIMITS = {
  "4,096 vehicles": () => bodies(4096, { controlled: true }),
  "4,096 bodies through 256 types": () => typeChain(256),
  "4,096 pickups": () => pickups(4096),
  "a round ring of 10,000 vertices": () => ring(10000),
  "a spiky ring of 10,000 vertices": () => ring(10000, 300),
  "20,000 long holes": () => slivers(20000),
  "200,000 unknown keys": () => unknownKeys(200000),
};

const PAST_THE_LIMITS = {
  "4 million gates": () => densest("gates"),
  "a file over 8 MiB": () => `${densest("_")} `,
  "8 million levels": () => "[".repeat(8 * MEBIBYTE),
};

/** @param {{ quick: boolean }} options */
export async function run({ quick }) {
  const module = await loadModule();
  return Object.entries({ ...AT_THE_LIMITS, ...PAST_THE_LIMITS }).map(([name, make]) => {
    const scene = make();
    const bytes = new TextEncoder().encode(
      typeof scene === "string" ? scene : JSON.stringify(scene),
    );
    const isValid = name in AT_THE_LIMITS;
    const durations = times(quick ? 1 : 3, () => {
      const start = performance.now();
      if (module.describe(bytes).valid !== isValid) throw new Error(`Wrong verdict on ${name}.`);
      return performance.now() - start;
    });
    const measure = isValid ? "compile and describe" : "refuse";
    return { section: "Scenes", name, measure, value: Math.min(...durations), unit: "ms" };
  });
}
