export { createEnvironment, registerEnvironment } from "./environments/index.js";
export { registerAgentModel } from "./models/index.js";
export * from "./names.js";
export { View } from "./view.js";
