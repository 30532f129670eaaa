/**
 * The page knows only the scene as it is now. This brings what was recorded before an edit of the
 * formulas into that scene, so that the past can be shown, plotted and continued from.
 */
import { Engine } from "../../../wasm/engine.js";
import { describeState } from "../../../wasm/formats.js";
import { byName } from "../../recording/editions.js";
import { editedEngine } from "../../recording/run.js";

/** @import { Recording } from "../../recording/recording.js" */
/** @import { Frame } from "../../recording/types.js" */
/** @import { RunPort } from "../extension.js" */

/**
 * @param {RunPort} port
 * @param {string} scene That the world belongs to.
 * @param {(engine: Engine) => void} load Puts the world into an engine of that scene.
 */
function carriedRow(port, scene, load) {
  const engines = [new Engine(port.module, scene)];
  try {
    load(engines[0]);
    if (scene !== port.setup().scene) engines.unshift(editedEngine(engines[0], port.setup().scene));
    return engines[0].getRow(0);
  } finally {
    for (const engine of engines) engine.dispose();
  }
}

/**
 * @param {RunPort} port
 * @param {Recording} recording
 * @param {Frame} frame
 */
export function presentRow(port, { editions }, { index, row }) {
  const { scene } = editions.at(index);
  if (scene === port.setup().scene) return row.slice();
  return carriedRow(port, scene, (engine) => engine.setRows(row));
}

/**
 * @param {RunPort} port
 * @param {Recording} recording
 * @param {Uint8Array} root The snapshot that a search began from.
 */
export function presentRoot(port, { editions }, root) {
  const { module } = port;
  const { identity } = describeState(module, root);
  const isOwner = (/** @type {string} */ scene) =>
    JSON.parse(module.compile(scene).described).identity === identity;
  const now = port.setup().scene;
  const scene = [...editions.list.map((each) => each.scene), now].findLast(isOwner) ?? now;
  return carriedRow(port, scene, (engine) => engine.broadcast(root));
}

/**
 * Each parameter's value at a frame or, if there was no such parameter then, its value now.
 * @param {RunPort} port
 * @param {Recording} recording
 * @param {Frame} frame
 */
export function presentParameters(port, { editions }, { index, parameters }) {
  const past = new Map(Object.entries(byName(editions.at(index).parameters, parameters)));
  const now = Object.entries(port.engine().parameters);
  return Object.fromEntries(now.map(([name, value]) => [name, past.get(name) ?? value]));
}

/**
 * What each of the present terms earned in a frame.
 * @param {readonly string[]} termNames
 * @param {Recording} recording
 * @param {Frame} frame
 */
export function presentTerms(termNames, { editions }, { index, terms }) {
  const past = editions.at(index).terms;
  return termNames.map((name) => terms[past.indexOf(name)] ?? 0);
}
