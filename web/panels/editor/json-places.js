/**
 * Finds where in a JSON text a diagnostic belongs.
 * @import { EditorState } from "@codemirror/state"
 * @import { Diagnostic } from "../../../wasm/description.js"
 * @import { Path } from "../../scene/paths.js"
 * @typedef {ReturnType<typeof syntaxTree>["topNode"]} Node
 */
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import { isWithin, parsePath } from "../../scene/paths.js";

const VALUES = ["Object", "Array", "String", "Number", "True", "False", "Null"];
const PARSE_LIMIT_MS = 500;

/**
 * @param {EditorState} state
 * @param {Path} root the path, in the scene, of the value that the text holds
 * @param {Diagnostic} diagnostic
 * @returns {{ from: number, to: number }}
 */
export function placeOf(state, root, { path, line, column = 1 }) {
  const { doc } = state;
  if (line !== undefined) {
    const { from, to } = doc.line(Math.min(doc.lines, Math.max(1, line)));
    const at = Math.min(to, from + column - 1);
    return { from: at, to: Math.min(to, at + 1) };
  }
  const tree = ensureSyntaxTree(state, doc.length, PARSE_LIMIT_MS) ?? syntaxTree(state);
  const steps = parsePath(path);
  let node = tree.topNode.firstChild ?? tree.topNode;
  // A path that leads to something missing stops at what should have held it.
  for (const step of isWithin(steps, root) ? steps.slice(root.length) : []) {
    const child = childOf(state, node, step);
    if (!child) break;
    node = child;
  }
  const from = node.parent?.name === "Property" ? node.parent.from : node.from;
  return { from, to: Math.min(node.to, doc.lineAt(node.from).to) };
}

/**
 * @param {EditorState} state
 * @param {Node} node
 * @param {string | number} step
 */
function childOf(state, node, step) {
  if (typeof step === "string") {
    const isNamed = (/** @type {Node} */ { firstChild: name }) =>
      name && state.sliceDoc(name.from, name.to) === JSON.stringify(step);
    return node.getChildren("Property").find(isNamed)?.lastChild;
  }
  const items = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (VALUES.includes(child.name)) items.push(child);
  }
  return items.at(step);
}
