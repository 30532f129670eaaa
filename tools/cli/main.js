#!/usr/bin/env node
// The fgc command. Exit status: 0 done, 1 failed, 2 a mistake in the command line.

import { readFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import { suggestion } from "../../controllers/suggest.js";
import { needsRestart, restart } from "./address-space.js";
import { readArguments, UsageError } from "./arguments.js";
import { COMMANDS } from "./commands.js";
import { adoptTerminals, runInThread } from "./interruption.js";
import { printable } from "./terminal.js";

function version() {
  return JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version;
}

/**
 * @param {string[]} words
 * @returns {Promise<number>} The exit status.
 */
async function dispatch([name = "help", ...words]) {
  if (["--version", "-v", "version"].includes(name)) {
    console.log(version());
    return 0;
  }
  if (["--help", "-h", "help"].includes(name)) {
    if (words.length > 0) return dispatch([...words, "--help"]);
    console.log((await import("./help.js")).mainHelp());
    return 0;
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    const hint = suggestion(name, Object.keys(COMMANDS));
    throw new UsageError(`There is no command "${name}". ${hint}`);
  }
  if (isMainThread && needsRestart()) return restart();
  if (isMainThread && COMMANDS[name].inThread) {
    return runInThread(new URL(import.meta.url), [name, ...words]);
  }
  const { command } = await COMMANDS[name].load();
  const given = readArguments(command, words);
  if (!given.has("help")) return (await command.run(given)) ?? 0;
  console.log(await (await import("./help.js")).commandHelp(name, command, given));
  return 0;
}

/**
 * Says what went wrong. FGC_DEBUG=1 adds the stack, which helps with a plugin's faults.
 * @param {unknown} error
 * @returns {number} The exit status.
 */
function report(error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error(process.env.FGC_DEBUG ? error : `fgc: ${printable(message)}`);
  if (!(error instanceof UsageError)) return 1;
  const name = process.argv[2];
  console.error(`See \`fgc ${Object.hasOwn(COMMANDS, name) ? `${name} ` : ""}--help\`.`);
  return 2;
}

adoptTerminals();
// Output that cannot be written ends nothing, because files may still be owed. A reader such as
// `head` may close the pipe early, which is no failure.
process.stdout.on("error", (error) => {
  if (error.code !== "EPIPE") process.exitCode ||= report(error);
});
process.stderr.on("error", () => {});
process.on("uncaughtException", (error) => process.exit(report(error)));
const status = await dispatch(process.argv.slice(2)).catch(report);
process.exitCode ||= status;
