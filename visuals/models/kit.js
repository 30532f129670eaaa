import { registerAgentModel } from "./registry.js";

registerAgentModel("kit", (visual) => visual.parts ?? []);
