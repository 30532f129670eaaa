import { rgb } from "./draw/color.js";
import { FORMATION_SCALE, LEGEND_COLORS } from "./names.js";

/** @import { Triple } from "./types.js" */

const DARK = {
  floor: "#1a1638",
  floorEdge: "#110e27",
  grid: "#352c6e",
  skyHigh: "#0c0a24",
  skyLow: "#33205e",
  ridge: "#0f0c26",
  wallFace: "#47359f",
  wallFoot: "#221a55",
  wallTop: "#2b2160",
  block: "#1f1946",
  edge: "#b79cff",
  wash: "#7b4df2",
  shadow: "#030208",
  ink: "#edebfa",
  muted: "#8078b8",
  gate: "#3fe0f5",
  base: "#55e3ae",
  refinery: "#ffb84d",
  pickup: "#5cf2c0",
  well: "#f078e8",
  repulsor: "#6fb4ff",
  rock: "#a39cc4",
  ore: "#ffc24d",
  cable: "#cfc8f0",
  fixture: "#4a3c96",
  pin: "#17132e",
  pinHead: "#edebfa",
  motor: "#ffd873",
  asphalt: "#28244a",
  lawn: "#0e1428",
  tree: "#1f6478",
  curb: "#ff4f93",
  paint: "#dcd7f5",
};

/** @type {typeof DARK} */
const LIGHT = {
  floor: "#ffffff",
  floorEdge: "#faf9fe",
  grid: "#dcd7ef",
  skyHigh: "#eaf0ff",
  skyLow: "#fffafd",
  ridge: "#ddd8f3",
  wallFace: "#cfc6f3",
  wallFoot: "#b5a9e6",
  wallTop: "#d8d0f6",
  block: "#ebe7fb",
  edge: "#4c2bb0",
  wash: "#6552b8",
  shadow: "#2b2160",
  ink: "#1c1833",
  muted: "#7c75a3",
  gate: "#0891b2",
  base: "#0b9a68",
  refinery: "#d97706",
  pickup: "#10b981",
  well: "#b02fb0",
  repulsor: "#2a5fd8",
  rock: "#a09aba",
  ore: "#f5a524",
  cable: "#3b345f",
  fixture: "#b9aee8",
  pin: "#2b2550",
  pinHead: "#ffffff",
  motor: "#ffc23d",
  asphalt: "#cfcce0",
  lawn: "#e1f1e6",
  tree: "#7cc6a2",
  curb: "#e5397a",
  paint: "#ffffff",
};

/**
 * @template {string} Name
 * @param {Record<Name, string>} colors
 */
function parsed(colors) {
  const entries = Object.entries(colors).map(([name, color]) => [name, rgb(String(color))]);
  return /** @type {Record<Name, Triple>} */ (Object.fromEntries(entries));
}

/**
 * @param {import("./names.js").StyleName} name
 * @param {string} background The page's own, so that the canvas has no visible edge.
 * @param {typeof DARK} colors
 */
function palette(name, background, colors) {
  const { returns, ...legend } = LEGEND_COLORS[name];
  return {
    name,
    background,
    /** Light adds up on a dark ground; on a light one, marks are ink. */
    neon: name === "dark",
    page: rgb(background),
    returns: returns.map(rgb),
    formation: FORMATION_SCALE.map(rgb),
    ...parsed(colors),
    ...parsed(legend),
  };
}

/** @typedef {ReturnType<typeof palette>} Palette */

export const PALETTES = {
  dark: palette("dark", "#0a0914", DARK),
  light: palette("light", "#f3f2f9", LIGHT),
};
