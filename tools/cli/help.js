// Help text, made from the same tables that read the command line.

import { HELP_OPTION } from "./arguments.js";
import { columns, wrap } from "./columns.js";
import { COMMANDS } from "./commands.js";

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
