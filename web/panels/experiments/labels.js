/** What the form calls each field of a specification, and its faults in those words. */
import { listControllers } from "../../../controllers/index.js";
import { parsePath } from "../../scene/paths.js";
import { inFieldWords } from "../live/parameter-field.js";

/**
 * @import { Specification } from "../../experiments/types.js"
 * @import { Path } from "../../scene/paths.js"
 * @typedef {{ path: string, message: string }} Fault
 */

const LABELS = new Map([
  ["goal.metric", "Goal"],
  ["goal.target", "Target"],
  ["maxFrames", "Frame limit"],
  ["seeds", "Seeds"],
  ["budget", "Budget"],
  ["fit", "Scale walkers to spend it"],
  ["jitter.position", "Start jitter"],
  ["jitter.angle", "Heading jitter"],
  ["blind", "Blind rollouts"],
]);

const VARIANT_LABELS = new Map([
  ["name", "Name"],
  ["recommended", "Start from the scene's settings"],
]);

/**
 * Those of the controller of the variant that a path leads into.
 * @param {Specification} spec
 * @param {Path} path
 */
function parametersAt({ variants }, [list, index]) {
  const algorithm = list === "variants" && variants[Number(index)]?.algorithm;
  return listControllers().find(({ id }) => id === algorithm)?.parameters ?? {};
}

/**
 * Undefined for what only the JSON shows.
 * @param {Specification} spec
 * @param {Path} path
 */
export function labelAt(spec, path) {
  const keys = path.filter((key) => typeof key === "string");
  const last = keys[keys.length - 1];
  if (keys[0] === "variants") {
    return VARIANT_LABELS.get(last) ?? parametersAt(spec, path)[last]?.label;
  }
  if (keys.length > 1 && keys[0] === "parameters") return last;
  if (keys.length > 1 && keys[0] === "mismatch") return `Planned ${last}`;
  return LABELS.get(keys.join("."));
}

/**
 * For under the field itself.
 * @param {Specification} spec
 * @param {Fault} fault
 */
export function faultText(spec, { path, message }) {
  const keys = parsePath(path);
  if (keys[0] === "variants" && message.startsWith(`${path}: `)) {
    return inFieldWords(message.slice(path.length + 2), parametersAt(spec, keys));
  }
  const label = message.startsWith(`${path} `) && labelAt(spec, keys);
  return label ? label + message.slice(path.length) : message;
}

/**
 * For the foot of the form, where it has to say which variant is meant.
 * @param {Specification} spec
 * @param {Fault} fault
 */
export function faultSummary(spec, fault) {
  const text = faultText(spec, fault);
  const [list, index] = parsePath(fault.path);
  const isReworded = list === "variants" && text !== fault.message;
  return isReworded ? `Variant ${Number(index) + 1}: ${text}` : text;
}
