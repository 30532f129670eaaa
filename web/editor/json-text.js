/**
 * Checks text that is to replace a scene, or one value in it.
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Check } from "./draft.js"
 */
import { sceneText } from "../scene/document.js";
import { setAt } from "../scene/paths.js";

/**
 * The compiler's refusal of text that is not JSON, with its line and column in that text.
 * @param {Check} check
 * @param {string} text any JSON value
 */
export function syntaxError(check, text) {
  const error = check(text).diagnostics.find(({ line }) => line !== undefined);
  const message = error?.message
    .replace(/; a scene is.*/, "")
    .replace("the file", "the text")
    .replace("the scene", "the value");
  return error && message ? { ...error, message } : undefined;
}

/**
 * The text is spliced into the scene's as it stands, rather than parsed first, so that the
 * compiler sees repeated keys. Its syntax is checked alone, or a missing bracket would be blamed
 * on what follows it.
 * @param {Check} check
 * @param {SceneDocument} document
 * @param {Path} path [] for the whole scene
 * @param {string} text
 * @returns {ReturnType<Check>}
 */
export function checkText(check, document, path, text) {
  if (path.length === 0) return check(text);
  const error = syntaxError(check, text);
  if (error) return { valid: false, diagnostics: [error] };
  // No valid scene holds a NUL, so this string appears exactly once.
  const marker = "\0";
  const [before, after] = sceneText(setAt(document, path, marker)).split(JSON.stringify(marker));
  return check(before + text + after);
}
