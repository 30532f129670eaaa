// fgc info: checks a saved file and says what is in it.

import { shownSetting } from "../../controllers/policy-setting.js";
import { describeState } from "../../wasm/formats.js";
import { Engine, loadModule } from "../../wasm/index.js";
import { FgcError } from "../../wasm/native.js";
import { shortest } from "../../wasm/numbers.js";
import { decodeCheckpoint, MAX_CHECKPOINT_BYTES } from "../../web/recording/checkpoint.js";
import { byName } from "../../web/recording/editions.js";
import { isMinor } from "../../web/recording/event-log.js";
import { fileSource, naming, openRunFile, SALVAGE_OPTION } from "./recordings.js";
import { printable } from "./terminal.js";

/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Recording } from "../../web/recording/recording.js" */

const LISTED_EVENTS = 40;

/** @param {Record<string, number>} values Of 32 bits. */
function tidied(values) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, shortest(value)]));
}

/** Each joint's [q, v], in a scene that has any. @param {Engine} engine */
function describeJoints(engine) {
  const states = engine.world(0).joints;
  const named = engine.joints.map(({ name }, index) => [name, states[index].map(shortest)]);
  return named.length > 0 ? { joints: Object.fromEntries(named) } : {};
}

/** @param {Engine} engine */
function describeProblem(engine) {
  const { problem } = engine.description;
  if (!problem) return {};
  const { variables, goalMet, death } = engine.world(0);
  return {
    parameters: tidied(engine.parameters),
    variables: tidied(variables),
    goalMet: problem.goal ? goalMet : null,
    failure: death?.name ?? null,
  };
}

/**
 * @param {FgcModule} module
 * @param {string} scene
 * @param {(engine: Engine) => void} load Puts the world of interest into the engine.
 */
function describeWorld(module, scene, load) {
  const engine = new Engine(module, scene);
  try {
    load(engine);
    const { scene: resolved, identity } = engine.description;
    const { tick, dead, counters } = engine.world(0);
    const problem = describeProblem(engine);
    return {
      scene: resolved.name,
      identity,
      tick,
      dead,
      counters,
      ...describeJoints(engine),
      ...problem,
      hash: engine.hash(0),
    };
  } finally {
    engine.dispose();
  }
}

/** @param {Recording} recording */
async function describeRun(recording) {
  const { name, created, info, physics, dt, parent } = recording.head;
  const { list, last } = recording.editions;
  const frames = recording.length - 1;
  let reward = 0;
  for await (const { terms } of recording.chunks()) {
    reward = terms.reduce((sum, term) => sum + term, reward);
  }
  const { row, parameters } = await recording.frame(frames);
  return {
    kind: "run",
    name,
    created,
    physics,
    ...info,
    parent,
    frames,
    seconds: Number((frames * dt).toFixed(3)),
    reward: Number(reward.toPrecision(7)),
    ...describeWorld(recording.module, last.scene, (engine) => {
      engine.setParameters(byName(last.parameters, parameters));
      engine.setRows(row);
    }),
    ...(list.length > 1 && { edits: list.length - 1 }),
    trees: recording.decisions.length,
    events: recording.events,
  };
}

/**
 * @param {FgcModule} module
 * @param {Uint8Array} bytes
 */
function describeCheckpoint(module, bytes) {
  const checkpoint = decodeCheckpoint(module, bytes, { anyPhysics: true });
  const { algorithm, settings, seed, decision, scene, root, arrays } = checkpoint;
  return {
    kind: "planner checkpoint",
    physics: Buffer.from(bytes.subarray(8, 12)).readUInt32LE(),
    seed,
    controller: algorithm,
    settings,
    decision,
    ...describeWorld(module, scene, (engine) => {
      engine.setParameters(checkpoint.parameters ?? {});
      engine.restore(root);
    }),
    arrays: Object.fromEntries(Object.entries(arrays).map(([name, { length }]) => [name, length])),
  };
}

/**
 * @param {string} path
 * @param {boolean} salvage
 * @returns {Promise<Record<string, unknown> & { events?: Recording["events"] }>}
 */
async function describeFile(path, salvage) {
  const module = await loadModule();
  const source = fileSource(path);
  const magic = new TextDecoder().decode(await source.read(0, Math.min(4, source.size)));
  if (magic !== "FGLS" && magic !== "FGLP") {
    return describeRun(await openRunFile(module, path, { salvage, source }));
  }
  return naming(path, async () => {
    if (source.size > MAX_CHECKPOINT_BYTES) {
      throw new FgcError("file_too_large", `The limit is ${MAX_CHECKPOINT_BYTES >> 20} MiB.`);
    }
    const bytes = await source.read(0, source.size);
    if (magic === "FGLP") return describeCheckpoint(module, bytes);
    return { kind: "state", ...describeState(module, bytes) };
  });
}

/** @param {unknown} value */
function textOf(value) {
  if (typeof value !== "object" || value === null) return String(value);
  return Object.entries(value)
    .map(([key, each]) => `${key}=${shownSetting(each)}`)
    .join(" ");
}

/** @param {Awaited<ReturnType<typeof describeFile>>} facts */
function linesOf({ events, ...facts }) {
  const known = Object.entries(facts).filter(([, value]) => value !== null && textOf(value) !== "");
  const lines = known.map(([key, value]) => `${key.padEnd(11)} ${textOf(value)}`);
  if (!events) return lines;
  const chosen = events.length > LISTED_EVENTS ? events.filter((each) => !isMinor(each)) : events;
  const listed = chosen.slice(0, LISTED_EVENTS);
  const rest = events.length > listed.length ? ` (${listed.length} here; --json has more)` : "";
  return [
    ...lines,
    `${"events".padEnd(11)} ${events.length}${rest}`,
    ...listed.map(({ frame, kind, label }) => `${String(frame).padStart(9)}   ${kind}: ${label}`),
  ];
}

/** @type {import("./arguments.js").Command} */
export const command = {
  operands: [{ name: "FILE", help: "A .fgcrec, .fgclab, .fgcp or .fgcs file" }],
  options: { salvage: SALVAGE_OPTION, json: { help: "Print one JSON object" } },
  about:
    "Checks every byte of the file. For a run, the tick, counters, joints (as NAME=q,v) and hash " +
    "are its last frame's.",
  examples: ["fgc info lap.fgcrec"],

  async run(given) {
    const facts = await describeFile(given.operands[0], given.has("salvage"));
    const lines = linesOf(facts).map((line) => printable(line.replaceAll("\n", " ")));
    console.log(given.has("json") ? JSON.stringify(facts) : lines.join("\n"));
  },
};
