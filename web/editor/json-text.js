/**
 * Checks text that is to replace a scene, or one value in it.
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Check } from "./draft.js"
 */
import { setAt } from "../scene/paths.js";

/**
 * The text is spliced into the scene's as it stands, rather than parsed first, so that the
 * compiler sees repeated keys and reports mistakes of syntax by their line in `text`.
 * @param {Check} check
 * @param {SceneDocument} document
 * @param {Path} path [] for the whole scene
 * @param {string} text
 * @returns {ReturnType<Check>}
 */
export function checkText(check, document, path, text) {
  if (path.length === 0) return check(text);
  // No valid scene holds a NUL, so this string appears exactly once.
  const marker = "\0";
  const [before, after] = JSON.stringify(setAt(document, path, marker)).split(
    JSON.stringify(marker),
  );
  const checked = check(`${before}\n${text}\n${after}`);
  const diagnostics = checked.diagnostics.map((diagnostic) => {
    if (diagnostic.line === undefined) return diagnostic;
    const line = Math.min(diagnostic.line - 1, text.split("\n").length);
    return {
      ...diagnostic,
      line,
      message: diagnostic.message.replace(/(line) \d+/i, `$1 ${line}`),
    };
  });
  return { ...checked, diagnostics };
}
