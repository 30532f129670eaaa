// Every host imports this file, which registers the built-in controllers in the selector's order.

import "./fmc.js";
import "./wave-jump.js";
import "./cem.js";
import "./icem.js";
import "./mppi.js";
import "./predictive.js";
import "./random.js";

export { actionList, decisionSeed } from "./decision.js";
export { DEFAULT_CONTROLLER, recommendedSettings, resolveController } from "./defaults.js";
export { checkSetting, describeParameter, parseSetting } from "./parameters.js";
export { Planner } from "./planner.js";
export * from "./registry.js";
export { branchActions } from "./tree.js";
