import { isOwnTerm, termsInPlay } from "../scene/reward-edits.js";

/** @import { Description } from "../../wasm/description.js" */
/** @import { PanelEntry } from "./panel.js" */

/** A scene has a problem, or sets no other task. @param {Description} description */
function wantsFormulas({ problem, scene: { gates, pickups, bases } }) {
  return problem !== null || gates.length + pickups.length + bases.length === 0;
}

/** A scene's own terms have their sliders under Problem. @type {PanelEntry["matters"]} */
const hasRewards = (description, { settings, weights }) =>
  "reward_coef" in settings || !termsInPlay(description, weights).every(isOwnTerm);

/**
 * Every panel of the page. Adding one is a file and a line here.
 * @type {PanelEntry[]}
 */
export const PANELS = [
  {
    id: "setup",
    label: "Setup",
    icon: "globe",
    slot: "tab",
    eager: true,
    load: () => import("./live/setup.js"),
  },
  {
    id: "problem",
    label: "Problem",
    icon: "formula",
    slot: "tab",
    matters: wantsFormulas,
    load: () => import("./problem/index.js"),
  },
  {
    id: "planner",
    label: "Planner",
    icon: "branch",
    slot: "tab",
    eager: true,
    load: () => import("./live/planner.js"),
  },
  {
    id: "rewards",
    label: "Rewards",
    icon: "sliders",
    slot: "tab",
    matters: hasRewards,
    load: () => import("./live/rewards.js"),
  },
  {
    id: "drive",
    label: "Drive",
    icon: "wheel",
    slot: "tab",
    eager: true,
    load: () => import("./live/drive.js"),
  },
  {
    id: "insight",
    label: "Insight",
    icon: "chart",
    slot: "tab",
    eager: true,
    load: () => import("./live/insight.js"),
  },
  {
    id: "runs",
    label: "Runs",
    icon: "clock",
    slot: "tab",
    eager: true,
    load: () => import("./replay/index.js"),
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
