// fgc run: one planned episode.

import {
  getController,
  listControllers,
  parseSetting,
  resolveController,
} from "../../../controllers/index.js";
import { SHARED_PARAMETERS } from "../../../controllers/parameters.js";
import { suggestion } from "../../../controllers/suggest.js";
import { MAX_SEED, MAX_THREADS } from "../../../wasm/arguments.js";
import { loadModule } from "../../../wasm/load.js";
import { Episode, finishEpisode } from "../../../web/experiments/episode.js";
import { MOST_FRAMES } from "../../../web/experiments/episode-setup.js";
import { checkGoal } from "../../../web/experiments/metrics.js";
import { parameterNames } from "../../../web/experiments/parameters.js";
import { messageOf } from "../../../web/live/protocol.js";
import { UsageError } from "../arguments.js";
import { INTERRUPTED, stopOnSignals } from "../interruption.js";
import { loadPlugins, PLUGIN_OPTION } from "../plugins.js";
import { readPolicy } from "../policies.js";
import { openScene, SCENE_OPERAND } from "../scenes.js";
import { clearStatus, counted, showStatus, warn } from "../terminal.js";
import { RunFiles, readCheckpoint } from "./run-files.js";
import { progressLine, settingsHelp, summary } from "./run-text.js";

/**
 * @import { Arguments } from "../arguments.js"
 * @import { Description } from "../../../wasm/description.js"
 * @import { FgcModule } from "../../../wasm/module.js"
 * @import { EpisodeOptions } from "../../../web/experiments/episode-setup.js"
 * @import { Parameters } from "../../../controllers/types.js"
 */

/**
 * @param {Arguments} given
 * @param {Description} description
 */
function readGoal(given, description) {
  const [pair] = given.pairs("goal", "gates=16");
  if (!pair) return undefined;
  const [metric, text] = pair;
  const goal = { metric, target: Number(text) };
  if (!(Number.isFinite(goal.target) && goal.target > 0)) {
    throw new UsageError(`--goal takes a target above 0, not "${text}".`);
  }
  checkGoal(goal, "--goal", description);
  return goal;
}

/**
 * @param {Arguments} given
 * @param {Description} description
 */
function readParameters(given, description) {
  const names = parameterNames(description);
  const entries = given.pairs("parameter", "pad=20").map(([name, text]) => {
    if (!names.includes(name)) {
      const hint = names.length > 0 ? suggestion(name, names) : "It has none.";
      throw new UsageError(`--parameter: the scene has no parameter "${name}". ${hint}`);
    }
    const value = parseSetting(text);
    if (typeof value !== "number" || !Number.isFinite(Math.fround(value))) {
      throw new UsageError(`--parameter ${name} takes a number, not "${text}".`);
    }
    return [name, value];
  });
  return Object.fromEntries(entries);
}

/** @param {string} algorithm */
function checkTakesPolicy(algorithm) {
  const takers = listControllers().flatMap(({ id }) =>
    getController(id).parameters.policy ? id : [],
  );
  if (takers.includes(algorithm)) return;
  throw new Error(`The controller "${algorithm}" takes no policy. These do: ${takers.join(", ")}.`);
}

/**
 * @param {Arguments} given
 * @param {string} algorithm
 */
function readSettings(given, algorithm) {
  /** @type {Map<string, Parameters[string]>} */
  const parameters = new Map(
    Object.entries({ ...SHARED_PARAMETERS, ...getController(algorithm).parameters }),
  );
  const pairs = given.pairs("set", "horizon=24");
  if (pairs.some(([key]) => key === "algorithm")) {
    throw new UsageError("Choose the controller with --controller, not --set.");
  }
  if (given.has("policy")) {
    checkTakesPolicy(algorithm);
    pairs.push(["policy", String(given.text("policy"))]);
  }
  const isFile = (/** @type {string[]} */ [key, text]) =>
    parameters.get(key)?.type === "policy" && text !== "";
  const entries = pairs.map(([key, text]) => [
    key,
    isFile([key, text]) ? readPolicy(text) : parseSetting(text, parameters.get(key)),
  ]);
  return {
    settings: Object.fromEntries(entries),
    files: pairs.filter(isFile).map(([, path]) => path),
  };
}

/** A policy plays by itself unless a controller is named for it to help. @param {Arguments} given */
function namedController(given) {
  return given.text("controller") ?? (given.has("policy") ? "policy" : undefined);
}

/**
 * @param {FgcModule} module
 * @param {Arguments} given
 * @param {Partial<EpisodeOptions>} options
 */
function start(module, given, options) {
  const [name] = given.operands;
  if (name === undefined) throw new UsageError(`SCENE is missing. ${SCENE_OPERAND.help}.`);
  const { path, text, description } = openScene(module, name, { anyMetric: given.has("goal") });
  const algorithm = namedController(given) ?? resolveController(description).algorithm;
  const { settings, files } = readSettings(given, algorithm);
  const seed = given.integer("seed", 0, MAX_SEED);
  const physics = given.integer("physics", 1, module.physicsVersion);
  const goal = readGoal(given, description);
  const parameters = readParameters(given, description);
  const chosen = { scene: text, algorithm, settings, seed, physics, goal, parameters };
  const episode = new Episode(module, { ...options, ...chosen });
  return { episode, scene: text, inputs: [path, ...files] };
}

/**
 * @param {FgcModule} module
 * @param {Arguments} given
 * @param {Partial<EpisodeOptions>} options
 */
async function resume(module, given, options) {
  const fixed = ["controller", "policy", "set", "seed", "physics", "parameter"].find((name) =>
    given.has(name),
  );
  if (fixed) throw new UsageError(`--${fixed} cannot go with --resume: the checkpoint fixes it.`);
  const checkpoint = await readCheckpoint(module, String(given.text("resume")));
  const [name] = given.operands;
  const saved = JSON.parse(module.compile(checkpoint.scene).described);
  if (name !== undefined && saved.identity !== openScene(module, name).description.identity) {
    throw new Error(`The checkpoint was made in another scene than ${name}.`);
  }
  const episode = Episode.resume(module, checkpoint, { ...options, goal: readGoal(given, saved) });
  return { episode, scene: checkpoint.scene, inputs: name === undefined ? [] : [name] };
}

/**
 * Plays until the episode ends, fails or is stopped by the user.
 * @param {Episode} episode
 * @param {RunFiles} files
 */
async function play(episode, files) {
  const stop = new AbortController();
  stopOnSignals(stop);
  try {
    const onProgress = () => showStatus(() => progressLine(episode));
    await finishEpisode(episode, { signal: stop.signal, onProgress });
  } catch (cause) {
    const { planner, statistics } = episode;
    const what = `The run of "${planner.id}" failed after ${counted(statistics.frames, "frame")}`;
    throw new Error(`${what}: ${messageOf(cause)}\n${await files.rescue()}`.trim(), { cause });
  } finally {
    clearStatus();
  }
}

/** @type {import("../arguments.js").Command} */
export const command = {
  operands: [{ ...SCENE_OPERAND, optional: true }],
  options: {
    controller: { value: "ID", help: "The controller (default: the scene's recommendation)" },
    policy: { value: "FILE", help: "A trained policy: it plays, or helps a shooting --controller" },
    set: { value: "KEY=VALUE", repeat: true, help: "Change a setting of the controller" },
    parameter: { value: "NAME=VALUE", repeat: true, help: "Change a parameter of the problem" },
    seed: { value: "N", help: "Seeds the world and the controller (default: 7)" },
    physics: { value: "N", help: "Run an earlier version of the physics (default: the newest)" },
    goal: { value: "METRIC=TARGET", help: "Stop on reaching this (default: the scene's goal)" },
    frames: { value: "N", help: "Stop after this many frames (default: the scene's, or 3600)" },
    threads: { value: "N", help: "Plan on 1 to 64 threads; the run is the same (default: 1)" },
    json: { help: "Print the result, with every action played, as one JSON object" },
    record: { value: "FILE", help: "Save the run as .fgcrec, or as JSON if FILE ends in .fgclab" },
    checkpoint: { value: "FILE", help: "Save a .fgcp at the end, or on Ctrl+C, to resume from" },
    resume: { value: "FILE", help: "Continue a checkpoint's episode; SCENE may be left out" },
    ...PLUGIN_OPTION,
  },
  about:
    "The episode stops at the goal, at death or at the frame limit, and the command exits with 0 " +
    "whether or not the goal was met.",
  examples: [
    "fgc run racing",
    "fgc run harvest --controller fmc --set walkers=256 --goal deliveries=2 --record run.fgcrec",
    "fgc run runner --policy runner.policy.json",
    "fgc run harvest --controller fmc --help",
  ],

  async moreHelp(given) {
    await loadPlugins(given.list("plugin"));
    const [name] = given.operands;
    const scene = name === undefined ? undefined : openScene(await loadModule(), name);
    return settingsHelp(namedController(given), scene?.description);
  },

  async run(given) {
    const threads = given.integer("threads", 1, MAX_THREADS);
    const maxFrames = given.integer("frames", 1, MOST_FRAMES);
    await loadPlugins(given.list("plugin"));
    const files = new RunFiles(given.text("record"), given.text("checkpoint"));
    const options = { maxFrames, threads, ...files.hooks() };
    const module = await loadModule({ threads });
    if (module.fallback) warn(`Planning on one thread, because ${module.fallback}.`);

    const open = given.has("resume") ? resume : start;
    const { episode, scene, inputs } = await open(module, given, options);
    try {
      await files.prepare(episode, scene, [...inputs, ...given.list("plugin")]);
      await play(episode, files);
      const result = episode.result();
      for (const warning of result.warnings) warn(warning);
      console.log(given.has("json") ? JSON.stringify(result) : summary(episode));
      await files.save(episode, scene);
      return episode.done ? 0 : INTERRUPTED;
    } finally {
      episode.dispose();
    }
  },
};
