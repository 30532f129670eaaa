// Reads a command line against a command's table of operands and options.

import { parseArgs } from "node:util";
import { closest } from "../../controllers/suggest.js";

/**
 * @typedef {object} Option
 * @property {string} help
 * @property {string} [value] The value's name in the help, such as "FILE". A switch has none.
 * @property {string} [short] One letter.
 * @property {boolean} [repeat] It may be given more than once.
 */

/**
 * @typedef {object} Operand
 * @property {string} name Such as "SCENE".
 * @property {string} help
 * @property {boolean} [optional]
 * @property {boolean} [repeat] Only the last operand may repeat.
 */

/**
 * What a command's file exports as `command`. `run` throws to fail, and may return an exit status.
 * @typedef {object} Command
 * @property {Operand[]} operands
 * @property {Record<string, Option>} options By long name, without the dashes.
 * @property {string} [about] A paragraph for the help.
 * @property {string[]} [examples]
 * @property {(given: Arguments) => Promise<string>} [moreHelp] Printed after the options.
 * @property {(given: Arguments) => Promise<number | undefined> | Promise<void>} run
 */

/** A mistake in the command line itself. It exits with status 2 and points to the help. */
export class UsageError extends Error {}

/** A command line, read. */
export class Arguments {
  /**
   * @param {string[]} operands
   * @param {Map<string, string[]>} options
   */
  constructor(operands, options) {
    this.operands = operands;
    this.options = options;
  }

  /** @param {string} name */
  has(name) {
    return this.options.has(name);
  }

  /** @param {string} name */
  text(name) {
    return this.options.get(name)?.[0];
  }

  /** @param {string} name */
  list(name) {
    return this.options.get(name) ?? [];
  }

  /**
   * @param {string} name
   * @param {number} least
   * @param {number} most
   */
  integer(name, least, most) {
    return this.#numeric(name, least, most, "a whole number", Number.isInteger);
  }

  /**
   * @param {string} name
   * @param {number} least
   * @param {number} most
   */
  number(name, least, most) {
    return this.#numeric(name, least, most, "a number", Number.isFinite);
  }

  /**
   * @param {string} name
   * @param {number} least
   * @param {number} most
   * @param {string} kind
   * @param {(value: number) => boolean} isOfKind
   */
  #numeric(name, least, most, kind, isOfKind) {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (isOfKind(value) && value >= least && value <= most) return value;
    throw new UsageError(`--${name} takes ${kind} from ${least} to ${most}, not "${text}".`);
  }

  /**
   * The values of an option written as KEY=VALUE.
   * @param {string} name
   * @param {string} example
   * @returns {[string, string][]}
   */
  pairs(name, example) {
    return this.list(name).map((text) => {
      const split = text.indexOf("=");
      if (split > 0) return [text.slice(0, split).trim(), text.slice(split + 1)];
      throw new UsageError(`--${name} takes a pair such as ${example}, not "${text}".`);
    });
  }
}

/** @type {Record<string, Option>} */
export const HELP_OPTION = { help: { short: "h", help: "Show this help" } };

/**
 * @param {Record<string, Option>} options
 * @param {{ name: string, rawName: string, value?: string, inlineValue?: boolean }} token
 */
function optionValue(options, { name, rawName, value, inlineValue }) {
  if (!Object.hasOwn(options, name)) {
    const likely = name.length > 1 && closest(name, Object.keys(options));
    const hint = likely ? ` Did you mean --${likely}?` : "";
    throw new UsageError(`There is no option ${rawName}.${hint}`);
  }
  const wanted = options[name].value;
  if (!wanted && value !== undefined) throw new UsageError(`--${name} takes no value.`);
  if (wanted && (value === undefined || (!inlineValue && value.startsWith("--")))) {
    throw new UsageError(`--${name} needs a value: --${name} ${wanted}`);
  }
  return value ?? "";
}

/**
 * @param {Operand[]} wanted
 * @param {string[]} given
 */
function checkOperands(wanted, given) {
  const missing = wanted.slice(given.length).find((operand) => !operand.optional);
  if (missing) throw new UsageError(`${missing.name} is missing. ${missing.help}.`);
  if (given.length > wanted.length && !wanted.at(-1)?.repeat) {
    throw new UsageError(`"${given[wanted.length]}" is one argument too many.`);
  }
}

/**
 * @param {Command} command
 * @param {string[]} words The command line after the command's name.
 */
export function readArguments(command, words) {
  const options = { ...command.options, ...HELP_OPTION };
  const kinds = Object.entries(options).map(([name, { value, short }]) => [
    name,
    { type: value ? "string" : "boolean", ...(short && { short }) },
  ]);
  const config = { args: words, options: Object.fromEntries(kinds), strict: false };
  const given = new Arguments([], new Map());
  for (const token of parseArgs({ ...config, tokens: true }).tokens) {
    if (token.kind === "positional") given.operands.push(token.value);
    if (token.kind !== "option") continue;
    const value = optionValue(options, token);
    if (given.has(token.name) && options[token.name].value && !options[token.name].repeat) {
      throw new UsageError(`--${token.name} is given twice.`);
    }
    given.options.set(token.name, [...given.list(token.name), value]);
  }
  if (!given.has("help")) checkOperands(command.operands, given.operands);
  return given;
}
