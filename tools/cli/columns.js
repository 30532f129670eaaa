// Text laid out for a terminal.

const WIDTH = 96;

/**
 * @param {string} text
 * @param {number} indent The column that every line after the first starts in.
 */
export function wrap(text, indent) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const line = lines[lines.length - 1];
    if (line && indent + line.length + word.length >= WIDTH) lines.push(word);
    else lines[lines.length - 1] = line ? `${line} ${word}` : word;
  }
  return lines.join(`\n${" ".repeat(indent)}`);
}

/**
 * A heading over two aligned columns; nothing when there are no rows.
 * @param {string} heading
 * @param {string[][]} rows
 */
export function columns(heading, rows) {
  if (rows.length === 0) return "";
  const width = Math.max(...rows.map(([term]) => term.length));
  const lines = rows.map(([term, text]) => `  ${term.padEnd(width)}  ${wrap(text, width + 4)}`);
  return [`${heading}:`, ...lines.map((line) => line.trimEnd())].join("\n");
}
