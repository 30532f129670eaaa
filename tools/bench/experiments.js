// `fgc bench` as a whole command: what a second job gains, and what many trials occupy.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readTrials } from "../../web/experiments/report/file.js";

const SECTION = "Experiments";
const MAIN = fileURLToPath(new URL("../cli/main.js", import.meta.url));

/** Loaded into the command, to write its peak resident size in KiB to descriptor 3 as it exits. */
const PEAK_PROBE = `
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));
`;

/**
 * Runs the command on the racing preset, from its start to its exit.
 * @param {object} spec
 * @param {number} jobs
 */
function measureCommand(spec, jobs) {
  const cwd = mkdtempSync(join(tmpdir(), "fgc-bench-"));
  try {
    writeFileSync(join(cwd, "spec.json"), JSON.stringify(spec));
    const probe = `--import=data:text/javascript,${encodeURIComponent(PEAK_PROBE)}`;
    const words = [probe, MAIN, "bench", "racing", "spec.json", "report.json", `--jobs=${jobs}`];
    const start = performance.now();
    const { status, output } = spawnSync(process.execPath, words, {
      cwd,
      stdio: ["ignore", "ignore", "inherit", "pipe"],
    });
    const seconds = (performance.now() - start) / 1000;
    if (status !== 0) throw new Error(`fgc bench exited with status ${status}.`);
    const { results } = readTrials(readFileSync(join(cwd, "report.json")));
    const failure = results.find(({ error }) => error);
    if (failure) throw new Error(`Trial ${failure.index} threw: ${failure.error}`);
    const hashes = results.map(({ hash }) => hash).join();
    return { seconds, hashes, peakMebibytes: Number(output[3]) / 1024 };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/**
 * One job and two take turns, and each counts at its fastest.
 * @param {number} seeds
 * @param {number} turns
 */
function speedUpRows(seeds, turns) {
  const spec = { variants: [{ algorithm: ["predictive", "icem"], recommended: true }], seeds };
  const pairs = Array.from({ length: turns }, () =>
    [1, 2].map((jobs) => measureCommand(spec, jobs)),
  );
  const [one, two] = pairs.reduce((best, pair) =>
    pair.map((run, i) => (run.seconds < best[i].seconds ? run : best[i])),
  );
  if (one.hashes !== two.hashes) throw new Error("One job and two played different trials.");
  const row = { section: SECTION, name: `${2 * seeds} laps of racing` };
  return [
    { ...row, measure: "1 job", value: one.seconds, unit: "s" },
    { ...row, measure: "2 jobs", value: two.seconds, unit: "s" },
    { ...row, measure: "speed-up", value: one.seconds / two.seconds, unit: "×" },
  ];
}

/** @param {number} trials Each is two small decisions, so that the cost is the runner's own. */
function memoryRow(trials) {
  const variants = [{ algorithm: ["fmc", "icem"], walkers: 8, horizon: 2, frames: 6 }];
  const { peakMebibytes } = measureCommand({ variants, seeds: trials / 2, maxFrames: 12 }, 1);
  const name = `${trials.toLocaleString("en-US")} short trials`;
  return { section: SECTION, name, measure: "peak memory", value: peakMebibytes, unit: "MiB" };
}

/** @param {{ quick?: boolean }} options */
export function run({ quick }) {
  const sizes = quick ? [100, 1000] : [1000, 3000, 10_000];
  return [...(quick ? speedUpRows(2, 1) : speedUpRows(40, 4)), ...sizes.map(memoryRow)];
}
