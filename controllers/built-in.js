// Registers the controllers of csrc/planner/. `make scene-reference` copies their table here, so
// that a page or a program can list them before it has loaded the engine.

import table from "./built-in.json" with { type: "json" };
import { NativeController } from "./native-controller.js";
import { PolicyPlayer } from "./policy-player.js";
import { registerBuiltIn } from "./registry.js";
import { SHOOTING_NEEDS, Shooting } from "./shooting.js";
import { WaveSearch, waveNeeds } from "./wave-search.js";

/** @import { ControllerDefinition, Parameters } from "./types.js" */

/** A run that another version planned still verifies, but may be planned differently now. */
export const PLANNER_VERSION = table.version;

/** @type {Record<string, (id: string) => Omit<ControllerDefinition, "label">>} */
const FAMILIES = {
  wave: (id) => ({ ...waveNeeds(id), create: (context) => new WaveSearch(context, id) }),
  shooting: (id) => ({
    ...SHOOTING_NEEDS,
    create: (context) => new Shooting(context, { extends: id }),
  }),
  direct: (id) => ({ create: (context) => new NativeController(context, id) }),
  policy: (id) => ({ create: (context) => new PolicyPlayer(context, id) }),
};

for (const { id, family, since, label, help, parameters } of table.controllers) {
  const declared = /** @type {Parameters} */ (/** @type {unknown} */ (parameters));
  registerBuiltIn(id, since, { label, help, parameters: declared, ...FAMILIES[family](id) });
}
