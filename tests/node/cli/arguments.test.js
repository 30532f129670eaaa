import assert from "node:assert/strict";
import { test } from "node:test";
import { readArguments } from "../../../tools/cli/arguments.js";
import { COMMANDS } from "../../../tools/cli/commands.js";
import { commandHelp } from "../../../tools/cli/help.js";
import { workspace } from "./workspace.js";

const COMMAND = {
  operands: [{ name: "SCENE", help: "A scene" }],
  options: {
    seed: { value: "N", short: "s" },
    set: { value: "KEY=VALUE", repeat: true },
    json: {},
  },
};
const read = (line) => readArguments(COMMAND, line.split(" "));

test("options come in any order, with a space or an equals sign", () => {
  const given = read("--set a=1 --json scene --set=b=x=y -s 4");
  assert.deepEqual(given.operands, ["scene"]);
  assert.equal(given.integer("seed", 0, 9), 4);
  assert.deepEqual(Object.fromEntries(given.pairs("set")), { a: "1", b: "x=y" });
  assert.deepEqual(read("-- --json").operands, ["--json"]);
});

test("each mistake is named", () => {
  const mistakes = [
    ["scene --sede 3", /no option --sede. Did you mean --seed\?/],
    ["scene --seed", /--seed needs a value/],
    ["scene --seed --json", /--seed needs a value/],
    ["scene --json=1", /takes no value/],
    ["scene --seed 1 --seed 2", /given twice/],
    ["--json", /SCENE is missing/],
    ["scene other", /"other" is one argument too many/],
  ];
  for (const [line, message] of mistakes) assert.throws(() => read(line), message);
  for (const value of ["-1", "1.5", "ten", ""]) {
    assert.throws(() => read(`scene --seed=${value}`).integer("seed", 0, 9), /from 0 to 9/);
  }
});

test("every command loads, and its help lists each of its options", async () => {
  for (const [name, { load }] of Object.entries(COMMANDS)) {
    const { command } = await load();
    const help = await commandHelp(name, command, readArguments(command, ["--help"]));
    for (const option of Object.keys(command.options)) assert.ok(help.includes(`--${option}`));
    assert.doesNotMatch(help, /undefined/);
  }
});

test("fgc lists its commands, knows its version, and suggests a command", (t) => {
  const { fgc, refuses } = workspace(t);
  assert.match(fgc("").stdout, /validate +Check a scene/);
  assert.match(fgc("--version").stdout, /^\d+\.\d+\.\d+\n$/);
  assert.match(fgc("help lab").stdout, /Usage: fgc lab/);
  refuses("rnu racing", 2, /Did you mean "run"\?/);
});
