import { isOwnTerm, termsInPlay } from "../scene/reward-edits.js";
import { vehicleIndices } from "../scene/setup-edits.js";

/** @import { Description } from "../../wasm/description.js" */
/** @import { PanelEntry } from "./panel.js" */
/** @import { State } from "./store.js" */

/** A scene has a problem, or sets no other task. @param {Description} description */
function wantsFormulas({ problem, scene: { gates, pickups, bases } }) {
  return problem !== null || gates.length + pickups.length + bases.length === 0;
}

/** A scene's own terms have their sliders under Problem. @type {PanelEntry["matters"]} */
const hasRewards = (description, { settings, weights }) =>
  "reward_coef" in settings || !termsInPlay(description, weights).every(isOwnTerm);

/** @param {Description} description */
const hasChannels = ({ channels }) => channels.length > 0;

/** There is a vehicle, or no problem for a planner to solve. @param {Description} description */
const wantsHands = ({ problem, scene }) => problem === null || vehicleIndices(scene).length > 0;

/**
 * A problem, or one vehicle's course. Hauling and teams seldom reward a beginner's first tries.
 * @param {Description} description
 */
function isLearnable({ problem, scene, channels }) {
  const isCourse = scene.gates.length > 0 && vehicleIndices(scene).length === 1;
  return channels.length > 0 && (problem !== null || isCourse);
}

/**
 * Every panel of the page. Adding one is a file and a line here.
 * @type {PanelEntry[]}
 */
export const PANELS = [
  {
    id: "setup",
    label: "Setup",
    icon: "globe",
    summary: "Choose a scene, and change its vehicles and physics.",
    slot: "tab",
    eager: true,
    load: () => import("./live/setup.js"),
  },
  {
    id: "problem",
    label: "Problem",
    icon: "formula",
    summary: "Write costs, failures and a goal as formulas.",
    slot: "tab",
    matters: wantsFormulas,
    load: () => import("./problem/index.js"),
  },
  {
    id: "planner",
    label: "Planner",
    icon: "branch",
    summary: "Choose the controller, and tune its search.",
    slot: "tab",
    eager: true,
    matters: hasChannels,
    load: () => import("./live/planner.js"),
  },
  {
    id: "learn",
    label: "Learn",
    icon: "sprout",
    summary: "Train a policy, and watch it improve.",
    slot: "tab",
    matters: isLearnable,
    load: () => import("./learn/index.js"),
  },
  {
    id: "rewards",
    label: "Rewards",
    icon: "sliders",
    summary: "Weigh what the built-in tasks pay for.",
    slot: "tab",
    matters: hasRewards,
    load: () => import("./live/rewards.js"),
  },
  {
    id: "drive",
    label: "Drive",
    icon: "wheel",
    summary: "Work the controls yourself, or shove a body.",
    slot: "tab",
    eager: true,
    matters: wantsHands,
    load: () => import("./live/drive.js"),
  },
  {
    id: "insight",
    label: "Insight",
    icon: "chart",
    summary: "See why the planner chose as it did.",
    slot: "tab",
    eager: true,
    matters: hasChannels,
    load: () => import("./live/insight.js"),
  },
  {
    id: "runs",
    label: "Runs",
    icon: "clock",
    summary: "Replay, save and share runs.",
    slot: "tab",
    eager: true,
    load: () => import("./replay/index.js"),
  },
  {
    id: "remote",
    label: "Remote control",
    icon: "link",
    slot: "dock",
    eager: true,
    load: () => import("./remote/index.js"),
  },
  {
    id: "editor",
    label: "Edit scene",
    icon: "pencil",
    slot: "editor",
    load: () => import("./editor/index.js"),
  },
  {
    id: "experiments",
    label: "Experiments",
    icon: "flask",
    slot: "experiments",
    load: () => import("./experiments/index.js"),
  },
];

/**
 * The tabs that matter to the running scene, with the open one, and the others.
 * @param {Pick<State, "tab" | "run" | "status">} state
 */
export function splitTabs({ tab, run, status }) {
  const tabs = PANELS.filter(({ slot }) => slot === "tab");
  // Without a run the worker has failed, or is starting: the tabs that may mend it must stay.
  const shown = tabs.filter(({ id, matters, eager }) => {
    return !matters || id === tab || (run && status ? matters(run.description, status) : eager);
  });
  return { shown, others: tabs.filter((entry) => !shown.includes(entry)) };
}
