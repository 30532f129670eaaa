// Scenes at and past the limits, for the tests and the benchmark.

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const onGrid = (index, spacing) => [
  10 + (index % 64) * spacing,
  10 + Math.floor(index / 64) * spacing,
];
const arena = (fields) => ({
  size: [4096, 4096],
  bodies: [{ position: [2048, 2048], controlled: true }],
  ...fields,
});

function ring(count, radiusAt) {
  return times(count, (index) => {
    const [angle, radius] = [(2 * Math.PI * index) / count, radiusAt(index)];
    return [2048 + radius * Math.cos(angle), 2048 + radius * Math.sin(angle)];
  });
}

export const bodies = (count, fields) =>
  arena({ bodies: times(count, (i) => ({ position: onGrid(i, 3), ...fields })) });
export const pickups = (count) =>
  arena({ pickups: times(count, (i) => ({ position: onGrid(i, 3) })) });
export const roundRing = (count) => arena({ boundary: ring(count, () => 2000) });

/** Long spikes, whose bounding boxes overlap by the million. */
export const spikyRing = (count) => arena({ boundary: ring(count, (i) => (i % 2 ? 300 : 2000)) });

/** Slivers as wide as the arena, which a sweep must hold all at once. */
export function slivers(count) {
  const holes = times(count, (i) => {
    const y = 5 + i / 10;
    return [
      [1, y],
      [4090, y + 10],
      [4000, y + 9.82],
    ];
  });
  return arena({ holes });
}

export const unknownKeys = (count) =>
  arena(Object.fromEntries(times(count, (i) => [`key_${i}`, i])));

export function typeChain(count) {
  const chain = times(count, (i) => [
    `type_${i}`,
    i + 1 < count ? { extends: `type_${i + 1}` } : {},
  ]);
  return { ...bodies(4096, { agent_type: "type_0" }), agent_types: Object.fromEntries(chain) };
}

export const AT_THE_LIMITS = {
  "4,096 vehicles": () => bodies(4096, { controlled: true }),
  "4,096 bodies through 256 types": () => typeChain(256),
  "4,096 pickups": () => pickups(4096),
  "a round ring of 10,000 vertices": () => roundRing(10000),
  "a spiky ring of 10,000 vertices": () => spikyRing(10000),
  "20,000 long holes": () => slivers(20000),
  "200,000 unknown keys": () => unknownKeys(200000),
};
