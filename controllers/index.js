// Every host imports this file, which registers the built-in controllers in the selector's order.

export { PLANNER_VERSION } from "./built-in.js";
export { createController, instantiateController } from "./create.js";
export { actionList, decisionSeed } from "./decision.js";
export {
  DEFAULT_CONTROLLER,
  preferredController,
  recommendedSettings,
  resolveController,
} from "./defaults.js";
export { checkSetting, describeParameter, parseSetting } from "./parameters.js";
export { Planner } from "./planner.js";
export { describePolicy } from "./policy-setting.js";
export * from "./registry.js";
export { branchActions } from "./tree.js";
