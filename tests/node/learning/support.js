// A problem that is learned in a moment, and that names its own inputs.
import { loadModule } from "../../../wasm/load.js";

export const module = await loadModule();

export const homing = (changes = {}) => ({
  name: "Homing",
  size: [40, 40],
  bodies: [
    {
      name: "drone",
      controlled: true,
      position: [20, 20],
      drag: 1,
      actuator: { kind: "holonomic" },
    },
  ],
  problem: {
    start: { "drone.x": "uniform(12, 16)" },
    terms: { away: { cost: "abs(drone.x - 20)" } },
    goal: { when: "drone.x > 19" },
    observe: { offset: "drone.x - 20", speed: "drone.vx" },
  },
  evaluation: { max_frames: 240 },
  ...changes,
});

export const SETTINGS = { hidden: 4, population: 32, episode_frames: 120 };
/** Frames enough to learn it. */
export const SHORT = 200_000;

export const job = (frames) => ({
  name: "Homing",
  scenes: [JSON.stringify(homing())],
  seed: 7,
  settings: { ...SETTINGS, total_frames: frames },
});
