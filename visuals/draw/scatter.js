/**
 * A number from 0 to 1 that depends only on its arguments, so that scenery is the same each time.
 * @param {number} a An integer.
 * @param {number} b An integer.
 */
export function scatter(a, b) {
  let bits = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
