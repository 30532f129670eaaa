/** Seeded draws from 32-bit integer arithmetic, which every JavaScript engine does alike. */
export class Random {
  /** @param {number} seed a whole number from 0 to 2³² - 1 */
  constructor(seed) {
    if (!Number.isInteger(seed) || seed < 0 || seed > 0xffffffff) {
      throw new Error(`A seed is a whole number from 0 to 4294967295, not ${seed}.`);
    }
    this.counter = scramble(seed);
  }

  /**
   * @param {number} low
   * @param {number} high never reached
   */
  between(low, high) {
    this.counter = (this.counter + 0x9e3779b9) >>> 0;
    return low + ((high - low) * scramble(this.counter)) / 0x100000000;
  }

  /**
   * @template T
   * @param {readonly T[]} items
   */
  pick(items) {
    return items[Math.floor(this.between(0, items.length))];
  }
}

/** MurmurHash3's finaliser. @param {number} word */
function scramble(word) {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}
