// The commands that `set` stands for. They are tried on a copy first, so that it is all or nothing.

import { itemStart, typedWords } from "../../../wasm/row.js";
import { applyCommand } from "../../recording/run.js";
import { bodyNames, indexOfName } from "./names.js";

/** @import { Description } from "../../../wasm/description.js" */
/** @import { Engine } from "../../../wasm/engine.js" */
/** @import { Run } from "../../live/run.js" */
/** @import { Command, StepCommand } from "../../recording/run.js" */

/** @typedef {Record<string, number>} Numbers */
/** @typedef {{ variables?: Numbers, bodies?: Record<string, Numbers>, joints?: Record<string, Numbers> }} State */
/** @typedef {State & { weights?: Numbers, parameters?: Numbers, hints?: Numbers }} Changes */

/** @param {object} [values] */
const hasAny = (values = {}) => Object.keys(values).length > 0;

/**
 * @param {Description} description
 * @param {string} part Of a row.
 * @param {number} item
 * @param {string} field
 */
function wordOf({ row: { parts } }, part, item, field) {
  return itemStart(parts[part], item) + parts[part].fields.findIndex(({ name }) => name === field);
}

/**
 * @param {Description} description
 * @param {string} name
 */
function freeBody(description, name) {
  const index = indexOfName("body", bodyNames(description), name);
  const { jointed, fixed, path } = description.scene.bodies[index];
  if (jointed) throw new Error(`The body "${name}" follows its joints. Set those instead.`);
  if (fixed || path) throw new Error(`Only the scene places the body "${name}".`);
  return index;
}

/**
 * @param {Engine} copy Its world is changed.
 * @param {State} state
 */
function writeState(copy, { variables = {}, bodies = {}, joints = {} }) {
  const { description } = copy;
  const row = copy.getRow(0);
  const words = typedWords(row);
  /** @type {(part: string, item: number, values: Numbers) => void} */
  const write = (part, item, values) => {
    for (const [field, value] of Object.entries(values)) {
      // A row holds no negative zero.
      words.float[wordOf(description, part, item, field)] = Math.fround(value) + 0;
    }
  };
  for (const [name, value] of Object.entries(variables)) {
    write("variables", indexOfName("variable", description.problem?.variables ?? [], name), {
      value,
    });
  }
  for (const [name, values] of Object.entries(bodies)) {
    const body = freeBody(description, name);
    write("bodies", body, values);
    // It wakes. The same bits of a vehicle count its pickups instead of its frames at rest.
    const kept = description.scene.bodies[body].controlled
      ? -1
      : 2 ** description.row.countShift - 1;
    words.int[wordOf(description, "bodies", body, "flags")] &= kept;
  }
  const jointNames = copy.joints.map(({ name }) => name);
  for (const [name, values] of Object.entries(joints)) {
    write("joints", indexOfName("joint", jointNames, name), values);
  }
  copy.setRows(row);
  // The links follow their joints and their free roots.
  if (jointNames.length > 0) copy.setJoints(0, {});
  return copy.getRow(0);
}

/**
 * @param {Run} run It is left as it is.
 * @param {Changes} changes
 */
export function commandsToSet(run, { weights, parameters, hints, ...state }) {
  /** @type {Exclude<Command, StepCommand>[]} */
  const commands = [];
  if (weights && hasAny(weights)) commands.push({ kind: "weights", weights });
  if (parameters && hasAny(parameters)) commands.push({ kind: "parameters", parameters });
  if (hints && hasAny(hints)) commands.push({ kind: "hints", weights: hints });
  const copy = run.copy();
  for (const command of commands) applyCommand(copy, command);
  if (Object.values(state).some(hasAny)) {
    commands.push({ kind: "cut", row: writeState(copy, state), label: "State set" });
  }
  return commands;
}
