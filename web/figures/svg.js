// SVG as text. Every attribute and label is escaped here, so users' words stay words.

/** @typedef {Record<string, string | number | undefined>} Attributes */

export const FONT = "Inter, Helvetica, Arial, sans-serif";
const FONT_SIZE = 12;
/** Of a typical letter, in font sizes. Nothing here can measure a font. */
const LETTER_WIDTH = 0.58;
/** What XML cannot hold, even as a reference. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** @param {string} text */
export function escapeMarkup(text) {
  return text
    .replace(NOT_XML, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A hundredth of a pixel is finer than any printer. @param {number} value */
export const rounded = (value) => Math.round(value * 100) / 100;

/**
 * @param {string} name
 * @param {Attributes} attributes Those that are undefined are left out.
 * @param {string | string[]} [children] Markup.
 */
export function element(name, attributes, children = []) {
  const written = Object.entries(attributes).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return ` ${key}="${typeof value === "number" ? rounded(value) : escapeMarkup(value)}"`;
  });
  const inner = typeof children === "string" ? children : children.filter(Boolean).join("\n");
  return `<${name}${written.join("")}${inner ? `>${inner}</${name}>` : "/>"}`;
}

/**
 * @param {Attributes} attributes
 * @param {string[]} children
 */
export const group = (attributes, children) =>
  children.some(Boolean) ? element("g", attributes, children) : "";

/** @param {number[][]} points */
export const pathData = (points) =>
  `M${points.map(([x, y]) => `${rounded(x)} ${rounded(y)}`).join("L")}`;

/** @type {(points: number[][], style: Attributes) => string} */
export const line = (points, style) =>
  element("path", { d: pathData(points), fill: "none", ...style });

/** @type {(points: number[][], style: Attributes) => string} */
export const polygon = (points, style) => element("path", { d: `${pathData(points)}Z`, ...style });

/** @type {(centre: number[], radius: number, style: Attributes) => string} */
export const circle = ([cx, cy], r, style) => element("circle", { cx, cy, r, ...style });

/** @type {(color: string, width: number, dashes?: string) => Attributes} */
export const pen = (color, width, dashes) => ({
  stroke: color,
  "stroke-width": width,
  "stroke-dasharray": dashes,
});

/**
 * @param {number[]} place The middle of the text's height.
 * @param {string} text
 * @param {Attributes & { anchor?: "start" | "middle" | "end", size?: number }} [style]
 */
export function label([x, y], text, { anchor, size, ...style } = {}) {
  const baseline = y + 0.36 * (size ?? FONT_SIZE);
  const attributes = { x, y: baseline, "text-anchor": anchor, "font-size": size, ...style };
  return element("text", attributes, escapeMarkup(text));
}

/** About how many pixels a text takes. @param {string} text */
export const textWidth = (text, size = FONT_SIZE) => [...text].length * LETTER_WIDTH * size;

/**
 * @param {string} text
 * @param {number} width Pixels.
 */
export function shortened(text, width, size = FONT_SIZE) {
  if (textWidth(text, size) <= width) return text;
  const kept = Math.max(1, Math.floor(width / (LETTER_WIDTH * size)) - 1);
  return `${[...text].slice(0, kept).join("")}…`;
}

/**
 * A whole file, on white.
 * @param {{ width: number, height: number, title: string, ink: string }} sheet
 * @param {string[]} children
 */
export function svgFile({ width, height, title, ink }, children) {
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": FONT,
    "font-size": FONT_SIZE,
    fill: ink,
    "stroke-linejoin": "round",
    "stroke-linecap": "round",
  };
  const paper = element("rect", { width, height, fill: "#fff" });
  return `${element("svg", root, [element("title", {}, escapeMarkup(title)), paper, ...children])}\n`;
}
