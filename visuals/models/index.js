import "./rocket.js";
import "./kart.js";
import "./drone.js";
import "./harvester.js";
import "./kit.js";

export { createModel, registerAgentModel } from "./registry.js";
