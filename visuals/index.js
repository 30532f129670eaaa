import { environments, models } from "./registry.js";

export * from "./names.js";
export { createEnvironment, registerAgentModel, registerEnvironment } from "./registry.js";
export { View } from "./view.js";

/** Fetches the models and environments that names.js lists. A view needs them to show a scene. */
export async function loadBuiltIns() {
  await Promise.all([
    models.loadBuiltIns((id) => import(`./models/named/${id}.js`)),
    environments.loadBuiltIns((id) => import(`./environments/named/${id}.js`)),
  ]);
}
