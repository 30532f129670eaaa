/**
 * The number with the fewest digits that rounds to the same float32, for printing: 0.1 rather than
 * 0.10000000149011612.
 * @param {number} value A float32.
 */
export function shortest(value) {
  if (Number.isInteger(value) && Math.abs(value) < 1e7) return value;
  for (const digits of [6, 7, 8]) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}
