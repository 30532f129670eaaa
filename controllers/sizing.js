// Settings for the default controller, worked out from a scene's structure. Nothing here is
// measured at run time, so a scene gets the same settings, and the same run, on every machine.

/** @import { Description, ResolvedBody, ResolvedScene } from "../wasm/description.js" */

/**
 * Nanoseconds for one world-frame of four substeps on one WebAssembly thread of a 2 GHz core,
 * fitted on the high side to rollouts of real searches.
 */
const COST = {
  world: 70,
  vehicle: 100,
  circle: 90,
  hull: 220,
  grounded: 200, // Under gravity a loose body lies on a wall, and keeps the contact solver busy.
  tether: 60,
  pickup: 2,
  pair: 0.6,
};

/** The share of real time that planning may take, by that model. */
const REAL_TIME_SHARE = 0.4;

/** How long an action is held. A scene too costly for the first takes a later one. */
const SLOT_SECONDS = [0.1, 0.2, 0.3];

/** A round has this many samples: more rounds do better than larger ones. */
const SAMPLES = 32;

/**
 * Roughly how long one world-frame of a rollout takes, in nanoseconds.
 * @param {Description} description
 */
export function frameCost({ scene: { bodies, tethers, pickups, physics, environment } }) {
  const vehicles = bodies.filter((body) => body.controlled).length;
  /** @param {ResolvedBody} body */
  const bodyCost = ({ vertices, controlled }) => {
    const shape = vertices ? COST.hull : COST.circle;
    return controlled ? shape + COST.vehicle - COST.circle : shape;
  };
  const hooks = tethers.filter((tether) => tether.cable).length;
  const grounded = environment.flight ? bodies.length - vehicles - hooks : 0;
  const moving =
    bodies.reduce((sum, body) => sum + bodyCost(body), 0) +
    COST.grounded * grounded +
    COST.tether * tethers.length +
    (COST.pair * bodies.length * (bodies.length - 1)) / 2;
  const collecting = (COST.pickup * pickups.length * (vehicles + 3)) / 4;
  return COST.world + (moving * physics.substeps) / 4 + collecting;
}

/**
 * The traits of a scene that matter to a search.
 * @param {ResolvedScene} scene
 */
function readTraits(scene) {
  const vehicles = scene.bodies.filter((body) => body.controlled);
  const travelling = scene.gates.length > 0 || scene.pickups.length > 0;
  const hauling = !travelling && scene.bases.length > 0;
  const inFormation = scene.task === "tandem" && vehicles.length > 1;
  const steersQuickly = (/** @type {ResolvedBody} */ { actuator }) =>
    actuator.kind === "kart" || actuator.kind === "holonomic";
  return {
    vehicles: vehicles.length,
    guided: (travelling || hauling) && scene.rewards.progress > 0,
    hauling,
    inFormation,
    /** Its vehicles help one another, so only the team's reward can judge them. */
    cooperating: vehicles.length > 1 && (inFormation || scene.tethers.length > 0 || hauling),
    /** Stopping takes a turn, a fight with gravity or the taming of a load. */
    sluggish: hauling || scene.environment.flight || !vehicles.every(steersQuickly),
  };
}

/** @typedef {ReturnType<typeof readTraits>} Traits */

/**
 * A formation is paid for every frame, so hovering wins unless a metre is worth about as much.
 * @param {ResolvedScene} scene
 * @param {Traits} traits
 */
function guidance({ rewards }, { guided, inFormation }) {
  if (!guided) return 0;
  const formation = inFormation ? rewards.formation / rewards.progress : 0;
  return Math.min(Math.round(inFormation ? Math.max(0.8 * formation, 1) : 3), 1000);
}

/** @param {Traits} traits */
function teamSearch({ vehicles, guided, cooperating }) {
  if (vehicles <= 2 && (cooperating || vehicles < 2)) return "joint";
  if (guided && (!cooperating || vehicles > 6)) return "parallel";
  return vehicles > 6 ? "joint" : "turns";
}

/**
 * The finest search that fits the budget. Each executed frame costs samples × rounds × horizon
 * world-frames, whatever the slot's length, so longer slots buy the same look ahead for less.
 * @param {Description} description
 * @param {{ seconds: number, rounds: number, turns: number }} wish
 */
function fitBudget(description, { seconds, rounds, turns }) {
  const { dt } = description.scene.physics;
  const budget = (REAL_TIME_SHARE * dt * 1e9) / (frameCost(description) * turns);
  const shapes = SLOT_SECONDS.map((slot) => {
    const frames = Math.max(Math.round(slot / dt), 1);
    const horizon = Math.round(seconds / (frames * dt));
    return { frames, horizon, rollouts: Math.floor(budget / horizon) };
  });
  const enough = [2 * SAMPLES, SAMPLES, 0];
  const { frames, horizon, rollouts } = shapes.filter((shape, i) => shape.rollouts >= enough[i])[0];
  const walkers = rollouts >= 2 * SAMPLES ? SAMPLES : Math.min(Math.max(rollouts & ~3, 4), 16);
  const search_iterations = Math.min(Math.max(Math.floor(rollouts / walkers), 1), rounds);
  return { walkers, horizon, frames, search_iterations };
}

/**
 * Settings for Predictive Sampling that play this scene well, in real time on one thread.
 * @param {Description} description
 */
export function sizedSettings(description) {
  const traits = readTraits(description.scene);
  const team_search = teamSearch(traits);
  const turns = team_search === "turns" ? traits.vehicles : 1;
  const seconds = traits.sluggish ? 2.4 : 1.6;
  const rounds = team_search === "joint" && traits.cooperating ? 6 : 4;
  const size = fitBudget(description, { seconds, rounds, turns });
  const slotSeconds = size.frames * description.scene.physics.dt;
  // A swinging load makes the far end of a rollout a poor forecast, so it should count for less.
  const percentPerSecond = traits.hauling ? 100 : 50;
  return {
    ...size,
    opening_iterations: 2 * size.search_iterations,
    discount: Math.round(100 - percentPerSecond * slotSeconds) / 100,
    restarts: 0.25,
    guidance: guidance(description.scene, traits),
    team_search,
    predictive_knots: traits.sluggish ? 6 : 4,
    predictive_min_sigma: 0.05,
  };
}
