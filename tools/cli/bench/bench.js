// fgc bench: every variant on every scene with every seed.

import { accessSync, constants, mkdirSync, statSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { loadModule } from "../../../wasm/load.js";
import { MOST_JOBS, runBenchmark } from "../../../web/experiments/benchmark.js";
import { FieldError } from "../../../web/experiments/fields.js";
import { isReport, MOST_SHARDS } from "../../../web/experiments/report/file.js";
import { driftText, progressText } from "../../../web/experiments/wording.js";
import { shareAddresses } from "../address-space.js";
import { UsageError } from "../arguments.js";
import { fileError } from "../files.js";
import { INTERRUPTED, stopOnSignals } from "../interruption.js";
import { loadPlugins, PLUGIN_OPTION } from "../plugins.js";
import { clearStatus, printable, showStatus, warn } from "../terminal.js";
import { inFile, readInputs } from "./inputs.js";
import { Journal } from "./journal.js";
import { checkPaperOptions, OUTPUT_OPTIONS, prepareOutputs } from "./output.js";
import { startJob } from "./player.js";

/**
 * @import { FgcModule } from "../../../wasm/module.js"
 * @import { Progress } from "../../../web/experiments/benchmark.js"
 * @import { Experiment } from "../../../web/experiments/types.js"
 * @import { Arguments } from "../arguments.js"
 */

const BAR_WIDTH = 28;

/** @param {Arguments} given */
function readShard(given) {
  const text = given.text("shard");
  if (text === undefined) return null;
  const [index, count] =
    text
      .match(/^(\d+)\/(\d+)$/)
      ?.slice(1)
      .map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  const form = `I/N, with I from 1 to N and N at most ${MOST_SHARDS}`;
  throw new UsageError(`--shard takes ${form}, not "${text}".`);
}

/** @param {string} folder */
function makeFolder(folder) {
  try {
    if (!statSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, { recursive: true });
    accessSync(`${folder}/.`, constants.W_OK);
  } catch (error) {
    throw fileError("write", folder, error);
  }
}

/** A pipe or a device has no place beside it for a journal. @param {string} reportPath */
function journalPath(reportPath) {
  const isPlain = statSync(reportPath, { throwIfNoEntry: false })?.isFile() ?? true;
  const isBeside = isPlain && !reportPath.startsWith("/dev/");
  return isBeside ? `${reportPath}.partial` : join(tmpdir(), `fgc-${crypto.randomUUID()}.partial`);
}

/** @param {Progress} progress */
function showProgress(progress) {
  const { done, total, result } = progress;
  if (result === null) clearStatus();
  if (result === null && done > 0) console.error(`Resuming after ${progressText(progress)}.`);
  const filled = Math.floor((BAR_WIDTH * done) / Math.max(total, 1));
  showStatus(() => `${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${progressText(progress)}`);
}

/**
 * @param {Experiment} report The one that is being run again.
 * @param {Experiment} experiment
 */
function warnOfDrift(report, experiment) {
  const drift = driftText(report, experiment);
  if (drift) warn(drift);
  for (const { name, sha256 } of report.plugins) {
    if (experiment.plugins.some((plugin) => plugin.sha256 === sha256)) continue;
    warn(`The report's plugin ${name} has changed or is not loaded. Trials may differ.`);
  }
}

/**
 * @param {FgcModule} module
 * @param {Experiment} experiment
 * @param {unknown} spec As it was given.
 */
function warnOf(module, experiment, spec) {
  if (isReport(spec)) warnOfDrift(Object(spec), experiment);
  for (const { name, document } of experiment.scenes) {
    const [first, ...rest] = module.describe(document).diagnostics;
    const more = rest.length > 0 ? ` fgc validate lists ${rest.length} more.` : "";
    if (first) warn(`${name}: ${first.message}${more}`);
  }
}

/**
 * Runs the experiment until it is done or the user stops it.
 * @param {Arguments} given
 * @param {Parameters<typeof runBenchmark>[0]} options
 */
async function play(given, options) {
  const [scenesName, specPath, reportPath] = given.operands;
  const job = { plugins: given.list("plugin"), failures: given.text("record-failures") };
  const module = await loadModule();
  const stop = new AbortController();
  /** @type {Journal | undefined} */
  let journal;

  /** @param {Experiment} experiment */
  function openStore(experiment) {
    checkPaperOptions(experiment, given);
    warnOf(module, experiment, options.spec);
    if (job.failures !== undefined) makeFolder(job.failures);
    // Until now there was nothing to keep, and Ctrl+C ended the process.
    stopOnSignals(stop);
    journal = new Journal(journalPath(reportPath), experiment, { restart: given.has("restart") });
    return journal;
  }

  try {
    showStatus(() => "Preparing the trials…");
    const report = await runBenchmark({
      ...options,
      module,
      openStore,
      signal: stop.signal,
      onProgress: showProgress,
      startPlayer: (experiment) => startJob({ experiment, ...job }),
    });
    return { report, journal };
  } catch (error) {
    const isOfScenes = error instanceof FieldError && error.path.startsWith("scenes");
    throw inFile(isOfScenes ? scenesName : specPath, error);
  } finally {
    clearStatus();
  }
}

/** @type {import("../arguments.js").Command} */
export const command = {
  operands: [
    {
      name: "SCENES",
      help: "A preset's id; all, the six tasks; gallery, every preset; or a file: a scene, a list of them or a report",
    },
    { name: "SPEC", help: "A JSON file of variants, seeds and a goal, or a report to run again" },
    { name: "REPORT", help: "The JSON file to write" },
  ],
  options: {
    jobs: { value: "N", help: "Trials at once (default: one for each core, or 1 with --shard)" },
    shard: { value: "I/N", help: "Play only the I-th of N parts, counting from 1, for fgc merge" },
    ...OUTPUT_OPTIONS,
    "record-failures": { value: "DIR", help: "Save a .fgcrec of each trial that fails" },
    restart: { help: "Discard the trials of an interrupted run, rather than resume it" },
    ...PLUGIN_OPTION,
  },
  about:
    'The shortest SPEC is {"variants": [{"algorithm": ["fmc", "icem"]}]}. Trials are kept in ' +
    "REPORT.partial as they end, and the same command resumes an interrupted run. It exits with 0 " +
    "however the trials end.",
  examples: [
    "fgc bench harvest experiment.json report.json",
    "fgc bench all experiment.json report.json --jobs 8 --csv trials.csv --html report.html",
    "fgc bench report.json report.json again.json",
  ],

  async run(given) {
    const [scenesName, specPath, reportPath] = given.operands;
    const shard = readShard(given);
    const cores = Math.min(availableParallelism(), MOST_JOBS);
    const wanted = given.integer("jobs", 1, MOST_JOBS) ?? (shard ? 1 : cores);
    const jobs = shareAddresses(wanted);
    if (jobs < wanted) warn(`ulimit -v leaves room for only ${jobs} of ${wanted} jobs.`);
    const plugins = given.list("plugin");
    const publish = prepareOutputs(reportPath, given, [scenesName, specPath, ...plugins]);
    await loadPlugins(plugins);
    const inputs = readInputs(scenesName, specPath, plugins);
    const { report, journal } = await play(given, { ...inputs, shard, jobs });
    if (!report.complete) {
      const done = report.summary.reduce((sum, { trials }) => sum + trials, 0);
      const advice = `Run the same command to finish ${reportPath}.`;
      console.error(printable(`Interrupted. Finished trials are kept: ${done}. ${advice}`));
      return INTERRUPTED;
    }
    await publish(report);
    journal?.remove();
    return 0;
  },
};
