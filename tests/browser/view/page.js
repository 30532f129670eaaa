// Hands the view's modules to a test, with no lab around them.
import * as visuals from "../../../visuals/index.js";
import { authoredWorld } from "../../../visuals/motion.js";

await visuals.loadBuiltIns();
Object.assign(window, visuals, { authoredWorld });
