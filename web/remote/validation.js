// Checks a call against the table of methods.

import { Ajv } from "ajv";
import { suggestion } from "../../controllers/suggest.js";
import { CODES, RpcError } from "./errors.js";
import { METHODS } from "./methods.js";

/** It keeps what it has compiled, so each schema is compiled once, when it is first needed. */
const ajv = new Ajv({ allowUnionTypes: true, verbose: true, meta: false, validateSchema: false });

/** @param {import("ajv").ErrorObject} error */
function explain({ instancePath, keyword, params, message, parentSchema }) {
  const place = instancePath.slice(1).replaceAll("/", ".");
  const within = place && `${place}.`;
  if (keyword === "required") return `${within}${params.missingProperty} is missing.`;
  if (keyword === "enum") return `${place} must be one of ${params.allowedValues.join(", ")}.`;
  if (keyword === "type")
    return `${place || "params"} must be ${[params.type].flat().join(" or ")}.`;
  if (keyword !== "additionalProperties") return `${place} ${message}.`;
  const name = params.additionalProperty.slice(0, 80);
  const known = Object.keys(parentSchema?.properties ?? {});
  const hint = known.length > 0 ? suggestion(name, known) : "It takes none.";
  return `there is no parameter "${within}${name}". ${hint}`;
}

/**
 * @param {string} method
 * @param {unknown} parameters By name. An empty list also means none.
 * @returns {Record<string, unknown>}
 */
export function checkCall(method, parameters = {}) {
  if (!Object.hasOwn(METHODS, method)) {
    const hint = suggestion(method, Object.keys(METHODS));
    throw new RpcError(CODES.unknownMethod, `There is no method "${method.slice(0, 80)}". ${hint}`);
  }
  const given = Array.isArray(parameters) && parameters.length === 0 ? {} : parameters;
  return checkParameters(method, METHODS[method].parameters, given);
}

/**
 * @param {string} method For the message.
 * @param {import("./methods.js").Schema} schema
 * @param {unknown} given
 */
export function checkParameters(method, schema, given) {
  const validate = ajv.compile(schema);
  if (validate(given)) return /** @type {Record<string, unknown>} */ (given);
  const [error] = validate.errors ?? [];
  throw new RpcError(CODES.invalidParameters, `${method}: ${explain(error)}`);
}
