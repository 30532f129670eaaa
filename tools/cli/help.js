// Help text, made from the same tables that read the command line.

import { HELP_OPTION } from "./arguments.js";
import { COMMANDS } from "./commands.js";

const WIDTH = 96;

/**
 * @param {string} text
 * @param {number} indent The column that every line after the first starts in.
 */
function wrap(text, indent) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const line = lines[lines.length - 1];
    if (line && indent + line.length + word.length >= WIDTH) lines.push(word);
    else lines[lines.length - 1] = line ? `${line} ${word}` : word;
  }
  return lines.join(`\n${" ".repeat(indent)}`);
}

/**
 * A heading over two aligned columns; nothing when there are no rows.
 * @param {string} heading
 * @param {string[][]} rows
 */
export function columns(heading, rows) {
  if (rows.length === 0) return "";
  const width = Math.max(...rows.map(([term]) => term.length));
  const lines = rows.map(([term, text]) => `  ${term.padEnd(width)}  ${wrap(text, width + 4)}`);
  return [`${heading}:`, ...lines.map((line) => line.trimEnd())].join("\n");
}

export function mainHelp() {
  const commands = Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]);
  return [
    "FGC Lab: plan by copying a world, advancing the copies and comparing what happened.",
    "Usage: fgc COMMAND [ARGUMENTS]",
    columns("Commands", commands),
    "Try `fgc lab` or `fgc run racing`. `fgc COMMAND --help` explains a command, and\n" +
      "`fgc --version` prints the version.",
  ].join("\n\n");
}

/**
 * @param {string} name
 * @param {import("./arguments.js").Command} command
 * @param {import("./arguments.js").Arguments} given
 */
export async function commandHelp(name, command, given) {
  const operands = command.operands.map((operand) => {
    const word = operand.repeat ? `${operand.name}...` : operand.name;
    return operand.optional ? `[${word}]` : word;
  });
  const options = Object.entries({ ...command.options, ...HELP_OPTION }).map(([flag, option]) => [
    `${option.short ? `-${option.short}, ` : ""}--${flag} ${option.value ?? ""}`.trimEnd(),
    option.repeat ? `${option.help} (may be repeated)` : option.help,
  ]);
  const sections = [
    `${COMMANDS[name].summary}.`,
    ["Usage: fgc", name, ...operands, "[OPTIONS]"].join(" "),
    command.about && wrap(command.about, 0),
    columns(
      "Arguments",
      command.operands.map((operand) => [operand.name, operand.help]),
    ),
    columns("Options", options),
    await command.moreHelp?.(given),
    command.examples && ["Examples:", ...command.examples].join("\n  "),
  ];
  return sections.filter(Boolean).join("\n\n");
}
