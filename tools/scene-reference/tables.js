// Fills the manual's tables from the field table. A page marks each with a pair of comments:
//
//   <!-- fields: bodies.visual -->
//   <!-- end -->
//
// The path leads through objects and lists. `scene` is the root, and `actuator KIND` and
// `extension KIND` are plugins. A path that ends in `.*` also lists the fields of nested objects.
// `language: functions`, `language: constants` and `language: body` list the words of formulas.

/** @import { Field, FieldTable } from "../../wasm/types/fields.js" */

const MARKED_TABLE = /(<!-- fields: (.+?) -->\n)[\s\S]*?(<!-- end -->)/g;

const MARKED_LANGUAGE = /(<!-- language: (\w+) -->\n)[\s\S]*?(<!-- end -->)/g;

/** Bounds this large only keep a number finite in single precision, and are not worth showing. */
const UNBOUNDED = 1e30;

/** @param {Field} field */
const membersOf = (field) => field.fields ?? field.item?.fields ?? [];

/** @param {number} value */
function formatNumber(value) {
  if (value === 1 / 60) return "1/60";
  return Math.abs(value) >= 1e9 ? value.toExponential().replace("+", "") : String(value);
}

/** @param {Field} field */
function formatRange({ low = 0, high = 0, aboveLow }) {
  if (low === high) return formatNumber(low);
  if (high > UNBOUNDED) return aboveLow ? `above ${low}` : "any";
  if (low === -high && high > 1) return `±${formatNumber(high)}`;
  return `${aboveLow ? "above " : ""}${formatNumber(low)} to ${formatNumber(high)}`;
}

/** @param {Field} field */
function formatValues(field) {
  const { type, item, choices, open, unit } = field;
  const withUnit = (/** @type {string} */ text) => (unit ? `${text} (${unit})` : text);
  const count = field.low ? formatRange(field) : `up to ${field.high}`;
  switch (type) {
    case "number":
      return withUnit(formatRange(field));
    case "integer":
      return `whole, ${formatRange(field)}`;
    case "flag":
      return "true or false";
    case "text":
      if (field.formula) return withUnit("formula");
      return choices ? `\`${choices.join("`, `")}\`${open ? ", …" : ""}` : "text";
    case "point":
      return withUnit(`[x, y], ${formatRange(field)}`);
    case "list":
    case "map":
      if (item?.type === "number") return withUnit(`${count} numbers, ${formatRange(item)}`);
      return withUnit(`${count} ${item?.type === "point" ? "points" : "entries"}`);
    default:
      return "object";
  }
}

/** @param {Field} field */
function formatDefault({ required, derived, default: value }) {
  if (required) return "required";
  if (Array.isArray(value)) return `[${value.join(", ")}]`;
  if (typeof value === "string") return `\`${value}\``;
  return typeof value === "number" ? formatNumber(value) : String(value ?? derived ?? "");
}

/**
 * @param {Field[]} fields
 * @param {boolean} nested
 * @returns {string[]}
 */
function rowsOf(fields, nested, prefix = "") {
  return fields.flatMap((field) => {
    const name = prefix + field.name;
    const cells = [`\`${name}\``, formatValues(field), formatDefault(field), field.help];
    const inner = nested ? rowsOf(membersOf(field), true, `${name}${field.item ? "[]" : ""}.`) : [];
    return [`| ${cells.join(" | ")} |`, ...inner];
  });
}

/**
 * @param {FieldTable} table
 * @param {string} path
 */
function fieldsAt(table, path) {
  const [sort, kind] = path.split(" ");
  if (kind) {
    const plugins = sort === "actuator" ? table.actuators : table.extensions;
    return plugins.find((plugin) => plugin.kind === kind)?.fields ?? [];
  }
  let fields = table.scene;
  for (const name of path === "scene" ? [] : path.split(".")) {
    fields = fields.filter((field) => field.name === name).flatMap(membersOf);
  }
  return fields;
}

/**
 * @param {string} page Markdown.
 * @param {FieldTable} table
 */
export function fillTables(page, table) {
  return page.replace(MARKED_TABLE, (_, opening, path, closing) => {
    const rows = rowsOf(fieldsAt(table, path.replace(/\.\*$/, "")), path.endsWith(".*"));
    if (rows.length === 0) throw new Error(`The field table has nothing at "${path}".`);
    const header = ["| Field | Values | Default | Meaning |", "|---|---|---|---|"];
    return `${opening}\n${[...header, ...rows].join("\n")}\n\n${closing}`;
  });
}

/**
 * @param {string} page Markdown.
 * @param {FieldTable} table
 */
export function fillLanguage(page, { formulas: { functions, constants, properties } }) {
  /** @type {Record<string, { name: string, inputs?: string, help: string }[]>} */
  const lists = { functions, constants, ...properties };
  return page.replace(MARKED_LANGUAGE, (_, opening, list, closing) => {
    const heading = { functions: "Function", constants: "Name" }[String(list)] ?? `Of a ${list}`;
    const rows = lists[list].map(
      ({ name, inputs, help }) => `| \`${inputs ? `${name}(${inputs})` : name}\` | ${help} |`,
    );
    return `${opening}\n${[`| ${heading} | Meaning |`, "|---|---|", ...rows].join("\n")}\n\n${closing}`;
  });
}
