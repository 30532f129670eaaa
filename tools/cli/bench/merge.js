// fgc merge: the shards of an experiment, as one report.

import { MOST_REPORT_BYTES } from "../../../web/experiments/report/file.js";
import { mergeReports } from "../../../web/experiments/report/merge.js";
import { UsageError } from "../arguments.js";
import { readInput } from "../files.js";
import { checkPaperOptions, OUTPUT_OPTIONS, prepareOutputs } from "./output.js";

/** One file's bytes are held at a time. @param {string[]} paths */
function* contentsOf(paths) {
  for (const path of paths) yield readInput(path, MOST_REPORT_BYTES);
}

/** @type {import("../arguments.js").Command} */
export const command = {
  operands: [
    { name: "SHARD", repeat: true, help: "The reports of fgc bench --shard, in any order" },
  ],
  options: {
    output: { value: "REPORT", short: "o", help: "The JSON file to write" },
    ...OUTPUT_OPTIONS,
  },
  about:
    "It refuses shards that are missing, repeated, unfinished or of another experiment. A whole " +
    "report is its own only shard, so this also turns a report into CSV, HTML, SVG or LaTeX, and then needs no --output.",
  examples: [
    "fgc merge shard-*.json --output report.json --html report.html",
    "fgc merge report.json --budget-svg budget.svg --latex table.tex --measure reward",
  ],

  async run(given) {
    const output = given.text("output");
    const isConversion = given.operands.length === 1 && given.options.size > 0;
    if (output === undefined && !isConversion) throw new UsageError("--output REPORT is missing.");
    const publish = prepareOutputs(output, given, given.operands);
    const report = mergeReports(contentsOf(given.operands), given.operands);
    checkPaperOptions(report, given);
    await publish(report);
  },
};
