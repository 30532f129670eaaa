import "./arena.js";
import "./circuit.js";

export { createEnvironment, registerEnvironment } from "./registry.js";
