// fgc train: a policy from one scene or several.

import { copyFileSync, existsSync, readFileSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { checkSetting, parseSetting } from "../../../controllers/parameters.js";
import { suggestion } from "../../../controllers/suggest.js";
import {
  DEFAULT_SEED,
  MAX_SEED,
  MAX_THREADS,
  MOST_DOCUMENT_BYTES,
} from "../../../wasm/arguments.js";
import { Engine } from "../../../wasm/engine.js";
import { loadModule } from "../../../wasm/load.js";
import { Policy } from "../../../wasm/policy.js";
import { trainingSettings } from "../../../wasm/training.js";
import { Learner } from "../../../web/learning/learner.js";
import { tryPolicy } from "../../../web/learning/rehearsal.js";
import { durationText, framesText, policyName } from "../../../web/learning/wording.js";
import { messageOf } from "../../../web/live/protocol.js";
import { decodeText, fileStem, sceneText } from "../../../web/scene/document.js";
import { UsageError } from "../arguments.js";
import { checkOutput, fileError, readInput, writeOutput } from "../files.js";
import { INTERRUPTED, stopOnSignals } from "../interruption.js";
import { loadPlugins, PLUGIN_OPTION } from "../plugins.js";
import { openScene, SCENE_OPERAND } from "../scenes.js";
import { clearStatus, printable, showStatus, warn } from "../terminal.js";
import { PartialFile } from "./partial.js";
import { progressLine, settingsHelp, summary } from "./train-text.js";

/**
 * @import { Arguments } from "../arguments.js"
 * @import { Parameters } from "../../../controllers/types.js"
 * @import { FgcModule } from "../../../wasm/module.js"
 * @import { Job } from "../../../web/learning/learner.js"
 * @typedef {ReturnType<typeof openScene>} Scene
 */

/** What a crash can cost, and how often a log that is no terminal gains a line. */
const SAVE_INTERVAL_MS = 10_000;

/** @param {string} message */
const say = (message) => console.error(printable(message));

/**
 * @param {Arguments} given
 * @param {Parameters} table
 */
function readSettings(given, table) {
  const entries = given.pairs("set", "hidden=32").map(([key, text]) => {
    if (!Object.hasOwn(table, key)) {
      throw new Error(`Training has no setting "${key}". ${suggestion(key, Object.keys(table))}`);
    }
    return [key, checkSetting(key, table[key], parseSetting(text, table[key]))];
  });
  const { min, max } = Object(table.total_frames);
  const frames = given.integer("frames", min, max);
  return { ...Object.fromEntries(entries), ...(frames !== undefined && { total_frames: frames }) };
}

/**
 * @param {FgcModule} module
 * @param {string} path
 * @param {Scene} scene
 */
function readStart(module, path, scene) {
  const text = decodeText(readInput(path, MOST_DOCUMENT_BYTES));
  const engine = new Engine(module, scene.text);
  try {
    const policy = new Policy(module, text);
    engine.onDispose(() => policy.dispose());
    policy.check(engine);
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  } finally {
    engine.dispose();
  }
  return text;
}

/**
 * @param {FgcModule} module
 * @param {Arguments} given
 * @param {Scene[]} scenes
 * @returns {Job}
 */
function readJob(module, given, scenes) {
  const from = given.text("from");
  return {
    name: policyName(scenes[0].description.scene.name, scenes.length),
    scenes: scenes.map(({ document }) => sceneText(document)),
    seed: given.integer("seed", 0, MAX_SEED) ?? DEFAULT_SEED,
    settings: readSettings(given, trainingSettings(module, scenes[0].text)),
    saved: from === undefined ? undefined : readStart(module, from, scenes[0]),
  };
}

/**
 * @param {Arguments} given
 * @param {Scene[]} scenes
 */
function readOutput(given, scenes) {
  const path = given.text("output") ?? `${fileStem(scenes[0].description.scene)}.policy.json`;
  const inputs = [...scenes.map((scene) => scene.path), ...given.list("plugin")];
  checkOutput(path, inputs);
  if (path === "-" || statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new UsageError("--output must be a file, beside which unfinished work can be kept.");
  }
  checkOutput(`${path}.partial`, inputs);
  return path;
}

/**
 * @param {FgcModule} module
 * @param {Job} job
 * @param {Scene[]} scenes The engine knows them only by their places in the list.
 */
function start(module, job, scenes) {
  try {
    return new Learner(module, job, module.threads);
  } catch (cause) {
    const message = messageOf(cause).replace(/^Scene (\d+)/, (_, place) => scenes[place - 1].name);
    throw new Error(message, { cause });
  }
}

/**
 * @param {FgcModule} module
 * @param {Job} job
 * @param {PartialFile} partial
 * @returns {Learner | null} Null if there is nothing to resume.
 */
function resume(module, job, partial) {
  const saved = partial.read();
  if (saved === undefined) return null;
  try {
    const learner = new Learner(module, { ...job, saved }, module.threads);
    say(`Resuming ${partial.path} at ${framesText(learner.progress)}.`);
    return learner;
  } catch (error) {
    throw partial.refusal(`${messageOf(error).replace(/\.$/, "")}.`);
  }
}

/**
 * Trains until it is done or the user stops it. Either way, the partial file then holds it.
 * @param {Learner} learner
 * @param {PartialFile} partial
 */
async function train(learner, partial) {
  const stop = new AbortController();
  let savedAt = 0;
  async function save() {
    await partial.write(learner.standing().saved);
    savedAt = performance.now();
  }
  async function onProgress() {
    showStatus(() => progressLine(learner));
    if (performance.now() - savedAt < SAVE_INTERVAL_MS) return;
    await save();
    if (!process.stderr.isTTY) say(progressLine(learner));
  }
  stopOnSignals(stop);
  await save();
  await learner.run({ signal: stop.signal, onProgress }).finally(clearStatus);
  await save();
}

/**
 * Copies the file that `text` is about to replace to the first free one of PATH.1, PATH.2 and so on.
 * @param {string} path
 * @param {string} text
 */
function keepEarlier(path, text) {
  try {
    if (!existsSync(path) || ["", text].includes(readFileSync(path, "utf8"))) return;
    let number = 1;
    while (existsSync(`${path}.${number}`)) number++;
    copyFileSync(path, `${path}.${number}`);
    say(`The earlier ${path} is now ${path}.${number}.`);
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/**
 * Writes the finished policy, and plays each scene with it.
 * @param {Learner} learner
 * @param {{ module: FgcModule, scenes: Scene[], output: string, partial: PartialFile }} parts
 */
async function finish(learner, { module, scenes, output, partial }) {
  const policy = learner.policy();
  keepEarlier(output, policy);
  await writeOutput(output, policy);
  partial.remove();
  return scenes.map(({ name, text }) => ({
    scene: name,
    ...tryPolicy(module, { scene: text, policy }),
  }));
}

/** @type {import("../arguments.js").Command} */
export const command = {
  operands: [{ ...SCENE_OPERAND, repeat: true }],
  options: {
    output: { value: "POLICY", short: "o", help: "The file to write (default: NAME.policy.json)" },
    frames: { value: "N", help: "Simulate this many frames, such as 2e8 (default: total_frames)" },
    seed: {
      value: "N",
      help: `Seeds the network, the search and the starts (default: ${DEFAULT_SEED})`,
    },
    set: { value: "KEY=VALUE", repeat: true, help: "Change a setting of the training" },
    from: { value: "POLICY", help: "Start from this policy, rather than from nothing" },
    threads: {
      value: "N",
      help: `1 to ${MAX_THREADS}; the policy is the same (default: one for each core)`,
    },
    restart: { help: "Discard an interrupted training, rather than resume it" },
    json: { help: "Print the result, with the learning curve, as one JSON object" },
    ...PLUGIN_OPTION,
  },
  about:
    "Several scenes must have the same inputs and channels. The work is kept in POLICY.partial as " +
    "it goes, and the same command resumes it after Ctrl+C or a crash. An earlier POLICY is kept " +
    "as POLICY.1.",
  examples: [
    "fgc train runner",
    "fgc run runner --policy runner.policy.json",
    "fgc train racing oxbow boomerang --frames 5e7 --set hidden=32 --output kart.json",
  ],

  async moreHelp({ operands: [name] }) {
    const module = await loadModule();
    const scene = name === undefined ? undefined : openScene(module, name, { anyMetric: true });
    return settingsHelp(trainingSettings(module, scene?.text), scene !== undefined);
  },

  async run(given) {
    const cores = Math.min(availableParallelism(), MAX_THREADS);
    const threads = given.integer("threads", 1, MAX_THREADS) ?? cores;
    await loadPlugins(given.list("plugin"));
    const module = await loadModule({ threads });
    if (module.fallback) warn(`Training on one thread, because ${module.fallback}.`);
    const scenes = given.operands.map((name) => openScene(module, name));
    const job = readJob(module, given, scenes);
    const output = readOutput(given, scenes);
    const partial = new PartialFile(`${output}.partial`, job);
    const resumed = given.has("restart") ? null : resume(module, job, partial);
    const learner = resumed ?? start(module, job, scenes);
    try {
      const startedAt = performance.now();
      await train(learner, partial);
      const seconds = (performance.now() - startedAt) / 1000;
      const { progress, curve } = learner;
      const { done } = progress;
      const trials = done ? await finish(learner, { module, scenes, output, partial }) : [];
      const file = done ? output : partial.path;
      const heading = `${done ? "Wrote" : "Interrupted, and kept"} ${file} after ${durationText(seconds)}`;
      const result = { ...progress, file, seconds, trials, curve };
      console.log(given.has("json") ? JSON.stringify(result) : summary(learner, heading, trials));
      if (!done) say("Run the same command to go on.");
      return done ? 0 : INTERRUPTED;
    } finally {
      learner.dispose();
    }
  },
};
