/** The score that a scene displays. It is only a readout: rewards and goals are elsewhere. */

/** @import { ResolvedScene } from "../../wasm/description.js" */
/** @import { World } from "../../wasm/world.js" */

/** @typedef {(world: World, frame: { reward: number }) => number} SceneMetric */

/**
 * @typedef {object} Readout
 * @property {string} task
 * @property {{ label: string, value: number }} score
 * @property {{ label: string, value: number, of: number } | null} progress
 */

/** @type {Map<string, SceneMetric>} */
const metrics = new Map();

const GATES = { metric: "gates", label: "Gates passed" };
const NAVIGATION = { task_label: "Navigation", score: GATES };
const TASKS = new Map([
  ["forage", { task_label: "Foraging", score: { metric: "pickups", label: "Food collected" } }],
  ["harvest", { task_label: "Harvest", score: { metric: "deliveries", label: "Deliveries" } }],
  ["tandem", { task_label: "Formation", score: GATES }],
]);

/**
 * Adds a metric that a scene's `presentation` may name.
 * @param {string} name
 * @param {SceneMetric} read
 */
export function registerSceneMetric(name, read) {
  if (typeof name !== "string" || name === "" || typeof read !== "function") {
    throw new Error("A scene metric needs a name and a function that reads it.");
  }
  if (metrics.has(name)) {
    throw new Error(`A scene metric called "${name}" is already registered.`);
  }
  metrics.set(name, read);
}

export function listSceneMetrics() {
  return [...metrics.keys()];
}

registerSceneMetric("reward", (_world, { reward }) => reward);
registerSceneMetric("gates", ({ counters }) => counters.gates);
registerSceneMetric("pickups", ({ counters }) => counters.pickups);
registerSceneMetric("deliveries", ({ counters }) => counters.deliveries);
registerSceneMetric("catches", ({ counters }) => counters.catches);

/**
 * @param {ResolvedScene} scene
 * @param {World} world
 * @param {number} [reward] What the last frame earned.
 * @returns {Readout}
 */
export function sceneReadout(scene, world, reward = 0) {
  /** @type {NonNullable<ResolvedScene["presentation"]>} */
  const shown = { ...(TASKS.get(scene.task) ?? NAVIGATION), ...scene.presentation };
  const { task_label = "", score = {}, progress } = shown;
  /** @param {string} [name] */
  const read = (name = "") => metrics.get(name)?.(world, { reward }) || 0;
  return {
    task: task_label,
    score: {
      label: score.label ?? "Score",
      value: Math.floor(read(score.metric) / (score.divisor ?? 1)),
    },
    progress: progress
      ? {
          label: progress.label ?? "Next",
          value: placeInCycle(read(progress.metric), progress.cycle),
          of: progress.cycle,
        }
      : null,
  };
}

/**
 * From 1 to `cycle`, for a negative count too.
 * @param {number} count
 * @param {number} cycle
 */
function placeInCycle(count, cycle) {
  return (((Math.floor(count) % cycle) + cycle) % cycle) + 1;
}

/**
 * What one vehicle is carrying, or null in a scene with nothing to carry.
 * @param {ResolvedScene} scene
 * @param {World} world
 * @param {number} body
 * @returns {{ phase: string, load?: number, capacity?: number } | null}
 */
export function cargoStatus(scene, world, body) {
  const vehicle = world.vehicles.find((each) => each.body === body);
  if (vehicle && scene.cargo) {
    const phase = vehicle.returning ? "Return / unload" : "Collecting";
    return { phase, load: vehicle.load, capacity: scene.cargo.capacity };
  }
  const hooks = scene.tethers.filter(({ a, cable }) => cable && a === body).map(({ b }) => b);
  const lines = world.tethers.filter(
    ({ a }, index) => scene.tethers[index].automatic && (a === body || hooks.includes(a)),
  );
  if (lines.length === 0) {
    return null;
  }
  return { phase: lines.some(({ b }) => b >= 0) ? "Towing" : "Hook free" };
}
