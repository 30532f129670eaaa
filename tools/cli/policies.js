// Reads the policy files that a command or a specification names.

import { describePolicy } from "../../controllers/policy-setting.js";
import { MOST_DOCUMENT_BYTES } from "../../wasm/arguments.js";
import { FieldError, readJson } from "../../web/experiments/fields.js";
import { decodeText } from "../../web/scene/document.js";
import { readInput } from "./files.js";

/**
 * The value of the setting `policy`.
 * @param {string} path
 */
export function readPolicy(path) {
  const text = decodeText(readInput(path, MOST_DOCUMENT_BYTES));
  if (describePolicy(text)) return text;
  let cause = 'It does not say "format": "fgc-policy". fgc train writes one.';
  try {
    readJson(text);
  } catch (error) {
    if (error instanceof FieldError) cause = error.message;
  }
  throw new Error(`${path} is not a policy file. ${cause}`);
}
