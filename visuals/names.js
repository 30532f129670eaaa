// What the view offers, by name. Nothing here needs three.js, so checks and legends can import it.

/** The values of `visual.model`: each is a file in models/named/. `registerAgentModel` adds more. */
export const MODEL_NAMES = ["rocket", "kart", "drone", "harvester", "kit"];

/** Likewise for `environment.kind`, environments/named/ and `registerEnvironment`. */
export const ENVIRONMENT_NAMES = ["arena", "circuit"];

/** @typedef {"dark" | "light"} StyleName */
/** @typedef {keyof typeof DEFAULT_LAYERS} LayerName */
/** @typedef {Record<LayerName, boolean>} Layers */

/** Every layer, and whether it starts switched on. `tethers` includes the formation lines. */
export const DEFAULT_LAYERS = {
  paths: true,
  plan: true,
  cloud: true,
  trails: true,
  tethers: true,
  sensors: true,
  collision: false,
  inspector: false,
};

/** Pair quality at 0, 0.5 and 1. It is the same in both styles. */
export const FORMATION_SCALE = ["#f43f6b", "#f5a524", "#22c37e"];

/** CSS colours for legends. `returns` has evenly spaced stops, from the worst rollout to the best. */
export const LEGEND_COLORS = {
  dark: {
    returns: ["#4338ca", "#9d5cff", "#4fc3ff", "#8dffdf"],
    death: "#ff4d6d",
    plan: "#ffd873",
    cloud: "#d9ccff",
    collision: "#b6ff5c",
    velocity: "#4fd8f0",
    force: "#ffa94d",
    contact: "#ff6b9d",
    tether: "#7dffc4",
    sensor: "#86f77e",
  },
  light: {
    returns: ["#cdb8f5", "#9466f0", "#2f6fe0", "#00897b"],
    death: "#e11d48",
    plan: "#e69a00",
    cloud: "#4c2bb0",
    collision: "#2f8500",
    velocity: "#0783a0",
    force: "#c25e00",
    contact: "#d22657",
    tether: "#0b8a5f",
    sensor: "#1f9a35",
  },
};

const VEHICLE_COLORS = {
  dark: ["#ff8552", "#38d6f5", "#ff7ab8", "#b99cff", "#ffcf4d", "#4fe8a8", "#6f9dff", "#c8e85a"],
  light: ["#f4552b", "#0aa9d0", "#ec3f8f", "#8555f6", "#f2a900", "#12b67c", "#3b78f0", "#86ad0a"],
};

/**
 * The colour of a vehicle that has no `visual.color`.
 * @param {number} vehicle Its place among the controlled bodies.
 * @param {StyleName} style
 */
export function vehicleColor(vehicle, style) {
  const colors = VEHICLE_COLORS[style];
  return colors[vehicle % colors.length];
}
