// Sets the joints of one world by name.

import { checkShape } from "./arguments.js";
import { FgcError } from "./native.js";

/** @import { Engine } from "./engine.js" */

/**
 * @param {Engine} engine
 * @param {number} world
 * @param {Record<string, ArrayLike<number>>} changes
 */
export function writeJoints(engine, world, changes) {
  if (typeof changes !== "object" || changes === null || Array.isArray(changes)) {
    throw new FgcError("bad_argument", "The joints must be an object of { name: [q, v] }.");
  }
  const names = engine.joints.map(({ name }) => name);
  const start = engine.description.row.parts.joints.start;
  const states = new Float32Array(engine.getRow(world).buffer, 4 * start, 2 * names.length);
  for (const [name, state] of Object.entries(changes)) {
    if (!names.includes(name)) {
      const known = names.length > 0 ? `this scene has ${names.join(", ")}` : "this scene has none";
      throw new FgcError("bad_joint", `There is no joint ${JSON.stringify(name)}; ${known}.`);
    }
    checkShape(`The [q, v] of ${name}`, state, 2);
    states.set(state, 2 * names.indexOf(name));
  }
  const { native } = engine;
  const at = native.scratch(states.byteLength);
  native.f32.set(states, at >> 2);
  native.check(native.api.fgc_set_joints(engine.pointer, world, at));
}
