/** @import { PanelEntry } from "./panel.js" */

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
