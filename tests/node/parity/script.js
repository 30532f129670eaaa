// Seeded lists of actions and planned episodes, each played on a WebAssembly module or natively.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { decisionSeed, Engine, runEpisode } from "../../../index.js";
import { inBuild } from "../../paths.js";
import { EPISODES, SCENES } from "./scenes.js";

export const SEED = 11;
/** Each stream is one world's own list of actions. Eleven is no multiple of any vector's width. */
export const STREAMS = 11;

/** The streams of `count` worlds, so shifted that each stream lands in other lanes. */
export const batch = (count, shift = 0) =>
  Array.from({ length: count }, (_, world) => (world + shift) % STREAMS);

/** One hash for the worlds of every stream. */
export function jointHash(worlds) {
  const hashes = worlds.map(({ outcome }) => outcome.hash);
  return createHash("sha256").update(hashes.join()).digest("hex").slice(0, 16);
}

const STEP_FRAMES = [9, 1, 24, 6, 0, 31, 13, 2, 18, 40, 7, 29];

/** A third of the values lie on a bound, where vehicles hit hardest. */
function actionValue({ low, high }, stream, step, channel) {
  const uniform = decisionSeed(stream, step * 1000 + channel) / 2 ** 32;
  const share = Math.min(1, Math.max(0, uniform * 1.5 - 0.2));
  return Math.fround(low + share * (high - low));
}

/** The steps of a batch in which world i follows `streams[i]`. */
export function script(channels, streams) {
  return STEP_FRAMES.map((frames, step) => ({
    frames,
    action: streams.flatMap((stream) =>
      channels.map((channel, index) => actionValue(channel, stream, step, index)),
    ),
  }));
}

/** Per world: `outcome`, which every build reports, and `seen`, counts of what happened. */
export function playOnModule(module, scene, streams, threads = 1, physics = undefined) {
  const engine = new Engine(module, scene, {
    worlds: streams.length,
    threads,
    seed: SEED,
    physics,
  });
  try {
    const results = script(engine.channels, streams).map(({ action, frames }) =>
      structuredClone(engine.step(Float32Array.from(action), frames)),
    );
    return streams.map((_, index) => {
      const total = (name) => results.reduce((sum, result) => sum + result[name][index], 0);
      const { counters, dead, tick } = engine.world(index);
      const wallFrames = total("wallFrames");
      return {
        outcome: { frames: tick, reward: total("rewards"), wallFrames, hash: engine.hash(index) },
        seen: { ...counters, dead, wallFrames, collisions: total("collisions") },
      };
    });
  } finally {
    engine.dispose();
  }
}

/** Runs fgc-native from build/`variant`, and parses each line that it prints. */
export function runNative(variant, args, input = "") {
  const output = execFileSync(inBuild(variant, "fgc-native"), args.map(String), {
    input,
    encoding: "utf8",
    // Random scenes draw warnings. A failure's message still carries all that was printed.
    stdio: "pipe",
  });
  return output.trim().split("\n").map(JSON.parse);
}

export function playNatively(variant, sceneFile, channels, streams, threads = 1) {
  const options = ["--seed", SEED, "--worlds", streams.length, "--threads", threads];
  const actions = JSON.stringify(script(channels, streams));
  const worlds = runNative(variant, ["step", sceneFile, "-", ...options], actions);
  return worlds.map(({ frames, reward, wallFrames, hash }) => ({
    frames,
    reward,
    wallFrames,
    hash,
  }));
}

export function planOnModule(module, name, threads = 1, physics = undefined) {
  const { scene } = SCENES[name];
  return runEpisode({
    module,
    scene,
    algorithm: "fmc",
    seed: SEED,
    threads,
    physics,
    ...EPISODES[name],
  });
}

export function planNatively(variant, sceneFile, name, threads = 1) {
  const { goal, maxFrames, settings } = EPISODES[name];
  const [result] = runNative(variant, [
    ...["run", sceneFile, "--seed", SEED, "--threads", threads, "--frames", maxFrames],
    ...["--goal", `${goal.metric}=${goal.target}`],
    ...Object.entries(settings).flatMap((setting) => ["--set", setting.join("=")]),
  ]);
  return result;
}
