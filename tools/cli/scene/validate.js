// fgc validate: everything that would stop a scene from opening in the page or running.

import { resolveController } from "../../../controllers/index.js";
import { Engine, loadModule, REWARD_TERMS } from "../../../wasm/index.js";
import { loadPlugins, PLUGIN_OPTION } from "../plugins.js";
import { openScene, SCENE_OPERAND } from "../scenes.js";
import { counted, printable } from "../terminal.js";

const inWords = new Intl.ListFormat("en-GB");

/** @param {import("../../../wasm/description.js").Description} description */
function problemText({ problem, terms }) {
  if (!problem) return "";
  const counts = {
    term: terms.length - REWARD_TERMS.length,
    hint: problem.hints.length,
    parameter: problem.parameters.length,
    variable: problem.variables.length,
    failure: problem.fails.length,
  };
  const parts = Object.entries(counts).flatMap(([noun, count]) =>
    count > 0 ? counted(count, noun) : [],
  );
  return ` Its problem has ${inWords.format([...parts, problem.goal ? "a goal" : "no goal"])}.`;
}

/** @type {import("../arguments.js").Command} */
export const command = {
  operands: [SCENE_OPERAND],
  options: PLUGIN_OPTION,
  about:
    "Exits with 0 if the scene is valid, and with 1 if it is not. Errors and warnings go to " +
    "standard error, and each names its place in the JSON.",
  examples: ["fgc validate my-scene.json"],
  async run(given) {
    await loadPlugins(given.list("plugin"));
    const module = await loadModule();
    const { name, text, description } = openScene(module, given.operands[0]);
    // Only making a world shows whether a problem's start can be met.
    if (description.problem) new Engine(module, text).dispose();
    const { scene, channels } = description;
    const facts = [
      counted(scene.bodies.length, "body", "bodies"),
      counted(scene.bodies.filter((body) => body.controlled).length, "vehicle"),
      counted(channels.length, "channel"),
      `played by ${resolveController(description).algorithm}`,
    ];
    console.log(printable(`${name} is valid: ${facts.join(", ")}.${problemText(description)}`));
  },
};
