// Runs the benchmarks beside this file, prints a table and writes it as CSV.
// Usage: node tools/bench/main.js [--quick] [NAME...]

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { BUILD } from "./support/native.js";

/**
 * A benchmark is a file that exports `run({ quick })`, which gives these.
 * @typedef {{ section: string, name: string, measure: string, value: number, unit: string }} Row
 */

const SELF = fileURLToPath(import.meta.url);

const KNOWN = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".js") && file !== "main.js")
  .map((file) => file.slice(0, -".js".length));

function describeMachine() {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const system = `${process.platform} ${process.arch}, Node ${process.versions.node}`;
  return `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${memory}, ${system}`;
}

/** @param {number} value */
function formatValue(value) {
  const digits = Math.abs(value) < 1000 ? { maximumSignificantDigits: 3 } : {};
  return value.toLocaleString("en-US", { maximumFractionDigits: 0, ...digits });
}

/** @param {Row[]} rows */
function printTable(rows) {
  /** @param {"name" | "measure"} column */
  const width = (column) => Math.max(...rows.map((row) => row[column].length)) + 2;
  for (const [index, { section, name, measure, value, unit }] of rows.entries()) {
    const previous = rows[index - 1];
    if (section !== previous?.section) console.log(`\n${section}`);
    const label = section === previous?.section && name === previous.name ? "" : name;
    const figure = `${formatValue(value).padStart(12)} ${unit}`;
    console.log(`  ${label.padEnd(width("name"))}${measure.padEnd(width("measure"))}${figure}`);
  }
}

/**
 * Each benchmark has a process of its own, so that none inherits another's heap or threads.
 * @param {string} name
 * @param {boolean} quick
 * @returns {Row[]}
 */
function runApart(name, quick) {
  const flags = [SELF, "--child", name, ...(quick ? ["--quick"] : [])];
  const output = execFileSync(process.execPath, flags, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(output.slice(output.lastIndexOf("\n[") + 1));
}

/**
 * @param {string[]} names
 * @param {boolean} quick
 */
function runAll(names, quick) {
  const machine = describeMachine();
  const csv = join(BUILD, "bench.csv");
  const measured = [];
  console.log(machine);
  mkdirSync(BUILD, { recursive: true });
  for (const name of names) {
    try {
      const rows = runApart(name, quick);
      printTable(rows);
      measured.push(...rows.map((row) => ({ ...row, machine })));
      writeFileSync(csv, `${Papa.unparse(measured)}\r\n`);
    } catch {
      console.error(`The benchmark "${name}" failed.`);
      process.exitCode = 1;
    }
  }
  console.log(`\nWrote ${csv}`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean" }, child: { type: "string" } },
});
const quick = values.quick ?? false;
const unknown = positionals.find((name) => !KNOWN.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are: ${KNOWN.join(", ")}.`);
  process.exitCode = 2;
} else if (values.child) {
  const { run } = await import(`./${values.child}.js`);
  console.log(`\n${JSON.stringify(await run({ quick }))}`);
} else {
  runAll(positionals.length > 0 ? positionals : KNOWN, quick);
}
