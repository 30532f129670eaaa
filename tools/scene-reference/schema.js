// The JSON Schema of a scene, from the field table. Unknown keys are allowed, as the compiler only
// warns of them, and rules between fields are left to the compiler.

/** @import { Field, FieldTable } from "../../wasm/types/fields.js" */

/** @typedef {Record<string, unknown>} Schema */
/** @typedef {{ table: FieldTable, definitions: Record<string, Schema> }} Context */

/** Tables that the scene uses in several places, by a field that only they start with. */
const SHARED_TABLES = new Map([
  ["agent_type", "body"],
  ["model", "visual"],
]);

/** @param {Field} field */
function numberSchema({ type, low, high, aboveLow }) {
  return {
    type: type === "integer" ? "integer" : "number",
    [aboveLow ? "exclusiveMinimum" : "minimum"]: low,
    maximum: high,
  };
}

/** @param {Field} field */
function textSchema({ choices, open, high }) {
  return { type: "string", maxLength: high, [open ? "examples" : "enum"]: choices };
}

/**
 * @param {Field[]} fields
 * @param {Context} context
 * @returns {Schema}
 */
function membersSchema(fields, context) {
  const required = fields.filter((field) => field.required).map(({ name }) => name);
  return {
    type: "object",
    properties: Object.fromEntries(fields.map((field) => [field.name, schemaOf(field, context)])),
    required: required.length ? required : undefined,
  };
}

/**
 * @param {Field[]} fields
 * @param {Context} context
 * @returns {Schema}
 */
function objectSchema(fields, context) {
  const name = SHARED_TABLES.get(fields[0]?.name ?? "");
  if (!name) return membersSchema(fields, context);
  context.definitions[name] ??= membersSchema(fields, context);
  return { allOf: [{ $ref: `#/definitions/${name}` }] };
}

/**
 * @param {Field[]} fields Those common to every kind.
 * @param {FieldTable["actuators"]} plugins
 * @param {Context} context
 */
function pluginSchema(fields, plugins, context) {
  const choices = plugins.map(({ kind }) => kind);
  const common = fields.map((field) => (field.name === "kind" ? { ...field, choices } : field));
  const branches = plugins
    .filter((plugin) => plugin.fields.length > 0)
    .map((plugin) => ({
      if: { properties: { kind: { const: plugin.kind } }, required: ["kind"] },
      // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
      then: membersSchema(plugin.fields, context),
    }));
  return { ...membersSchema(common, context), allOf: branches.length ? branches : undefined };
}

/**
 * @param {Field} field
 * @param {Context} context
 * @returns {Schema}
 */
function shapeOf(field, context) {
  const { type, low, high = 0, fields = [] } = field;
  const item = field.item && schemaOf(field.item, context);
  switch (type) {
    case "flag":
      return { type: "boolean" };
    case "text":
      return field.formula ? { type: ["string", "number"], maxLength: high } : textSchema(field);
    case "point":
      return { type: "array", items: numberSchema(field), minItems: 2, maxItems: 2 };
    case "list":
      return { type: "array", items: item, minItems: low, maxItems: field.ring ? high + 1 : high };
    case "map":
      return { type: "object", additionalProperties: item, maxProperties: high };
    case "object":
      return objectSchema(fields, context);
    case "actuator":
      return pluginSchema(fields, context.table.actuators, context);
    case "extension":
      return pluginSchema(fields, context.table.extensions, context);
    default:
      return numberSchema(field);
  }
}

/**
 * @param {Field} field
 * @param {Context} context
 * @returns {Schema}
 */
function schemaOf(field, context) {
  const { help, unit, derived } = field;
  const notes = [help, unit && `In ${unit}.`, derived && `Default: ${derived}.`];
  const description = notes.filter(Boolean).join(" ") || undefined;
  return { description, ...shapeOf(field, context), default: field.default };
}

/**
 * The text of scenarios/scene.schema.json.
 * @param {FieldTable} table
 */
export function sceneSchema(table) {
  const context = { table, definitions: {} };
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    $comment: "Generated from the field table by `make scene-reference`.",
    title: "FGC Lab scene",
    ...membersSchema(table.scene, context),
    definitions: context.definitions,
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}
