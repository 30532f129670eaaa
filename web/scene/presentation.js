/** The score that a scene displays. It is only a readout: rewards and goals are elsewhere. */

/** @import { ResolvedScene } from "../../wasm/description.js" */
/** @import { World } from "../../wasm/world.js" */

/** @typedef {(world: World, frame: { reward: number }) => number} SceneMetric */

/**
 * @typedef {object} Readout
 * @property {string} task
 * @property {number | null} body The one of several vehicles whose laps or next gate these are.
 * @property {{ label: string, value: number }} score
 * @property {{ label: string, value: number, of: number } | null} progress
 */

/** @type {Map<string, SceneMetric>} */
const metrics = new Map();

/** @type {Record<string, string>} The counters that a score follows of its own accord. */
const LABELS = { gates: "Gates passed", deliveries: "Deliveries", pickups: "Food collected" };
const TASKS = new Map([
  ["forage", { label: "Foraging", counter: "pickups" }],
  ["harvest", { label: "Harvest", counter: "deliveries" }],
  ["tandem", { label: "Formation", counter: "gates" }],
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
 * A registered metric, or else a variable of the scene's problem.
 * @param {string} name
 * @param {World} world
 * @param {number} reward
 */
function readMetric(name, world, reward) {
  const { variables = {} } = world;
  return (
    metrics.get(name)?.(world, { reward }) ?? (Object.hasOwn(variables, name) ? variables[name] : 0)
  );
}

/**
 * The goal's counter, or else one that the scene can raise, the task's for choice. A scene with a
 * goal of survival, or with nothing to count, has none.
 * @param {ResolvedScene} scene
 */
function counterOf({ evaluation, task, gates, bases, refineries, pickups }) {
  const goal = evaluation?.metric ?? "";
  if (Object.hasOwn(LABELS, goal)) return goal;
  if (goal === "survival") return undefined;
  const held = [
    gates.length > 0 && "gates",
    bases.length + refineries.length > 0 && "deliveries",
    pickups.length > 0 && "pickups",
  ].filter((counter) => counter !== false);
  return held.find((counter) => counter === TASKS.get(task)?.counter) ?? held.at(0);
}

/**
 * @param {World} world
 * @param {number | null} body Null asks for the leader.
 */
function racer({ vehicles }, body) {
  const most = Math.max(...vehicles.map(({ gates }) => gates));
  return (
    vehicles.find((each) => each.body === body) ?? vehicles.find((each) => each.gates === most)
  );
}

/**
 * @param {ResolvedScene} scene
 * @param {World} world
 * @param {number} [reward] What the last frame earned.
 * @param {number | null} [body] Whose laps to count. The leader's when omitted.
 * @returns {Readout}
 */
export function sceneReadout(scene, world, reward = 0, body = null) {
  const { task_label, progress } = scene.presentation ?? {};
  const metric = counterOf(scene);
  const score = scene.presentation?.score ?? (metric ? { metric, label: LABELS[metric] } : null);
  // Each vehicle goes round by itself, so the sum of their gates gives no lap and no next gate.
  const countsLaps = score?.metric === "gates" && (score.divisor ?? 1) !== 1;
  const countsNext = progress?.metric === "gates";
  const vehicle = countsLaps || countsNext ? racer(world, body) : undefined;
  /** @type {(name: string | undefined, isOwn: boolean) => number} */
  const read = (name, isOwn) =>
    (isOwn && vehicle ? vehicle.gates : readMetric(name ?? "", world, reward)) || 0;
  const isMeasure = !metrics.has(score?.metric ?? "") && (score?.divisor ?? 1) === 1;
  const rounded = isMeasure
    ? (/** @type {number} */ value) => Number(value.toFixed(2))
    : Math.floor;
  return {
    task: task_label ?? TASKS.get(scene.task)?.label ?? plainTask(scene),
    body: vehicle && world.vehicles.length > 1 ? vehicle.body : null,
    score: score
      ? {
          label: score.label ?? "Score",
          value: rounded(read(score.metric, countsLaps) / (score.divisor ?? 1)),
        }
      : age(scene, world),
    progress: progress
      ? {
          label: progress.label ?? "Next",
          value: placeInCycle(read(progress.metric, countsNext), progress.cycle),
          of: progress.cycle,
        }
      : null,
  };
}

/** @param {ResolvedScene} scene */
function plainTask({ problem, joints }) {
  if (problem) return "Problem";
  return joints?.length ? "Mechanism" : "Navigation";
}

/**
 * The score of a scene with nothing to count. Problems and mechanisms reckon in seconds.
 * @param {ResolvedScene} scene
 * @param {World} world
 */
function age({ problem, joints, physics }, { tick }) {
  return problem || joints?.length
    ? { label: "Seconds", value: Math.floor(tick * physics.dt + 1e-3) }
    : { label: "Frames survived", value: tick };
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
