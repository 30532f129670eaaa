/**
 * Thirty-two bits that unlike texts are unlikely to share (FNV-1a).
 * @param {string} text
 */
export function textHash(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}
