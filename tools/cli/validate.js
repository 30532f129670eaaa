// fgc validate: everything that would stop a scene from opening in the page or running.

import { resolveController } from "../../controllers/index.js";
import { loadModule } from "../../wasm/load.js";
import { loadPlugins, PLUGIN_OPTION } from "./plugins.js";
import { openScene, SCENE_OPERAND } from "./scenes.js";
import { counted, printable } from "./terminal.js";

/** @type {import("./arguments.js").Command} */
export const command = {
  operands: [SCENE_OPERAND],
  options: PLUGIN_OPTION,
  about:
    "Exits with 0 if the scene is valid, and with 1 if it is not. Errors and warnings go to " +
    "standard error, and each names its place in the JSON.",
  examples: ["fgc validate my-scene.json"],
  async run(given) {
    await loadPlugins(given.list("plugin"));
    const { name, description } = openScene(await loadModule(), given.operands[0]);
    const { scene, channels } = description;
    const facts = [
      counted(scene.bodies.length, "body", "bodies"),
      counted(scene.bodies.filter((body) => body.controlled).length, "vehicle"),
      counted(channels.length, "channel"),
      `played by ${resolveController(description).algorithm}`,
    ];
    console.log(printable(`${name} is valid: ${facts.join(", ")}.`));
  },
};
