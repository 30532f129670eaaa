// "Did you mean" for mistyped names.

/**
 * The number of insertions, deletions, replacements and swaps of neighbours between two words.
 * @param {string} a
 * @param {string} b
 */
function editDistance(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? rows[i - 2][j - 2] + 1 : replace;
      row[j] = Math.min(replace, swap, rows[i - 1][j] + 1, row[j - 1] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/**
 * The name that `word` was most likely meant to be, if any is close.
 * @param {string} word
 * @param {Iterable<string>} names
 * @returns {string | undefined}
 */
export function closest(word, names) {
  const typed = word.toLowerCase().slice(0, 64);
  let best;
  let bestDistance = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const name of names) {
    const known = name.toLowerCase();
    const isPart = typed.length >= 3 && (known.startsWith(typed) || known.endsWith(`_${typed}`));
    const distance = Math.min(editDistance(typed, known), isPart ? 1 : Infinity);
    if (distance < bestDistance) {
      best = name;
      bestDistance = distance;
    }
  }
  return best;
}

/**
 * A sentence to follow "unknown name": the likely name, or else all of them.
 * @param {string} word
 * @param {Iterable<string>} names
 */
export function suggestion(word, names) {
  const known = [...names];
  const likely = closest(word, known);
  return likely ? `Did you mean "${likely}"?` : `Choose from: ${known.join(", ")}.`;
}
