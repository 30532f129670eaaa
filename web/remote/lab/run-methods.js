/**
 * The methods that concern the run, over the live run's port: the same code serves `fgc serve` and
 * the page. Calls arrive one at a time, checked against the table, and with no path in them.
 */
import { resolveController } from "../../../controllers/defaults.js";
import { changedSettings, shownSetting } from "../../../controllers/policy-setting.js";
import { DEFAULT_SEED } from "../../../wasm/arguments.js";
import { drawRun } from "../../figures/run-figure.js";
import { messageOf } from "../../live/protocol.js";
import { EXPORTERS } from "../../live/replay/files.js";
import { presentRow } from "../../live/replay/past.js";
import { firstRowOfState } from "../../recording/state.js";
import { verifyRun } from "../../recording/verify.js";
import { parseScene } from "../../scene/document.js";
import { fromBase64, toBase64 } from "../base64.js";
import { CODES, RpcError } from "../errors.js";
import { METHODS } from "../methods.js";
import { endingOf } from "./ending.js";
import { playFutures, timedAction } from "./futures.js";
import { bodyNames, indexOfName, named } from "./names.js";
import { Observer } from "./observer.js";
import { commandsToSet } from "./setting.js";

/** @import { Goal } from "../../experiments/metrics.js" */
/** @import { RunPort } from "../../live/extension.js" */
/** @import { Errand } from "../../live/motion.js" */
/** @import { Settings } from "../../live/protocol.js" */
/** @import { Recorder } from "../../recording/recorder.js" */
/** @import { GivenAction } from "./futures.js" */

/** @typedef {{ controller?: string, settings?: Settings }} GivenChoice */

/**
 * @typedef {object} Host
 * @property {() => Recorder | null} recorder Null until there is a run.
 * @property {() => boolean} hasControl Whether the program has.
 * @property {() => number} threads For the planner of a new run.
 */

export class RunMethods {
  #port;
  #host;
  /** A `stop` has come since the last call began. */
  #isStopped = false;
  #onControl = () => {};

  /**
   * @param {RunPort} port
   * @param {Host} host
   */
  constructor(port, host) {
    this.#port = port;
    this.#host = host;
    /** Its hooks must be given the run's news. */
    this.observer = new Observer(port, () => this.#recorder);
  }

  /**
   * @param {string} method
   * @param {unknown} given
   * @returns {Promise<unknown>}
   */
  async call(method, given) {
    if (method === "stop") return this.stop();
    this.#isStopped = false;
    if (METHODS[method].changes) this.#requireControl();
    const isRecorded = METHODS[method].changes && method !== "save";
    if (method !== "open" && this.#recorder.recording.full && isRecorded) {
      throw new RpcError(CODES.failed, "The recording is full. Save it, and open a scene again.");
    }
    return Object(this)[method](given);
  }

  /** Tells a `wait` to look again. */
  noteControl() {
    this.#onControl();
  }

  #requireControl() {
    if (this.#host.hasControl()) return;
    const message = "The user has taken over. Call wait to be told when control is handed back.";
    throw new RpcError(CODES.noControl, message);
  }

  get #recorder() {
    const recorder = this.#host.recorder();
    if (!recorder) throw new RpcError(CODES.noRun, "No scene is open. Call open first.");
    return recorder;
  }

  /** @param {{ scene: string, seed?: number, physics?: number, parameters?: Record<string, number> }} given */
  open({ scene, seed = DEFAULT_SEED, physics, parameters }) {
    const port = this.#port;
    const choice = resolveController(JSON.parse(port.module.compile(scene).described));
    port.start({ scene, seed, physics, ...choice, threads: this.#host.threads() }, { parameters });
    return { ...this.describe({}), ...this.observe({}) };
  }

  /** @param {{ scene: string }} given */
  edit({ scene }) {
    this.#port.edit(scene);
    return { ...this.describe({}), ...this.observe({}) };
  }

  /** @param {{ scene?: string }} given */
  describe({ scene: form }) {
    const { scene, seed, algorithm, settings } = this.#port.setup();
    const { description, physics, weights, parameters, hintWeights } = this.#port.engine();
    const names = bodyNames(description);
    return {
      name: description.scene.name,
      seed,
      physics,
      dt: description.scene.physics.dt,
      channels: description.channels.map(({ body, name, low, high, rest }) => ({
        body: names[body],
        name,
        low,
        high,
        rest,
      })),
      maxFrames: this.observer.task.maxFrames,
      controller: algorithm,
      settings: named(Object.keys(settings), (_, name) => shownSetting(settings[name])),
      weights,
      parameters,
      hints: hintWeights,
      warnings: description.diagnostics.map(({ message }) => message),
      ...(form && { scene: form === "resolved" ? description.scene : parseScene(scene) }),
    };
  }

  /** @param {{ include?: string[] }} given */
  observe({ include }) {
    return this.observer.observe(include);
  }

  /** @param {{ formula: string }} given */
  evaluate({ formula }) {
    return { value: this.#port.engine().evaluate(formula) };
  }

  /** @param {GivenAction & { until?: string, include?: string[] }} given */
  async step(given) {
    const { action, frames } = timedAction(this.#port.engine(), given);
    const ending = endingOf(this.#port.world(), { frames, until: given.until });
    const stopped = await this.#playTo(ending, action);
    return { stopped, ...this.observe(given) };
  }

  /**
   * @param {GivenChoice & { frames?: number, tick?: number, goal?: boolean | Goal, until?: string,
   *   include?: string[] }} given
   */
  async run(given) {
    const { task } = this.observer;
    const { tick, until } = given;
    const isOpenEnded = [given.frames, tick, until].every((each) => each === undefined);
    const wanted = given.goal ?? isOpenEnded;
    const goal = wanted === true ? task.goal : wanted || undefined;
    const frames = given.frames ?? (tick === undefined ? task.maxFrames : Infinity);
    const ending = endingOf(this.#port.world(), { frames, tick, goal, until });
    await this.#choose(given);
    const stopped = await this.#playTo(ending);
    return { stopped, ...this.observe(given) };
  }

  /** @param {GivenChoice} given */
  async plan(given) {
    const world = this.#port.world();
    if (world.dead)
      throw new RpcError(CODES.failed, "The world has ended: there is nothing to plan.");
    await this.#choose(given);
    await this.#follow({});
    if (world.framesLeft === 0) throw new RpcError(CODES.failed, "The search was interrupted.");
    const actions = world.committed.map(({ action, frames }) => ({ action: [...action], frames }));
    return { ...actions[0], actions };
  }

  stop() {
    this.#isStopped = true;
    this.noteControl();
    if (this.#host.hasControl()) this.#port.pause();
    return {};
  }

  /** @param {{ include?: string[] }} given */
  async wait(given) {
    while (!this.#host.hasControl() && !this.#isStopped) {
      await new Promise((resolve) => {
        this.#onControl = () => resolve(undefined);
      });
    }
    return { control: this.#host.hasControl(), ...this.observe(given) };
  }

  /** @param {{ body: string | number, x?: number, y?: number }} given */
  shove({ body: name, x = 0, y = 0 }) {
    const names = bodyNames(this.#port.engine().description);
    const body = typeof name === "number" ? name : indexOfName("body", names, name);
    this.#port.apply({ kind: "shove", body, x, y });
    return this.observe({});
  }

  /** @param {import("./setting.js").Changes} given */
  set(given) {
    for (const command of commandsToSet(this.#port.world(), given)) this.#port.apply(command);
    return this.observe({});
  }

  snapshot() {
    const { frame, engine } = this.#port.world();
    return { frame, hash: engine.hash(0), snapshot: toBase64(engine.snapshot()) };
  }

  /** @param {{ snapshot?: string, frame?: number }} given */
  async restore({ snapshot, frame = 0 }) {
    const { recording } = this.#recorder;
    const row = snapshot
      ? this.#rowOf(snapshot)
      : presentRow(this.#port, recording, await recording.frame(frame));
    const label = snapshot ? "Snapshot restored" : `Continued from frame ${frame}`;
    this.#requireControl();
    this.#port.apply({ kind: "cut", row, label });
    return this.observe({});
  }

  /** @param {{ futures: GivenAction[][], snapshot?: string }} given */
  fork({ futures, snapshot }) {
    const row = snapshot ? this.#rowOf(snapshot) : this.#port.engine().getRow(0);
    return { futures: playFutures(this.#port, row, futures) };
  }

  /** @param {{ format: keyof typeof EXPORTERS }} given */
  save({ format }) {
    return EXPORTERS[format](this.#wholeRecording());
  }

  verify() {
    return verifyRun(this.#wholeRecording());
  }

  /** @param {Parameters<typeof drawRun>[1]} given */
  draw(given) {
    return drawRun(this.#recorder.recording, given);
  }

  #wholeRecording() {
    if (this.#recorder.isAhead && this.#host.hasControl()) this.#port.seal("Changes stored");
    return this.#recorder.recording;
  }

  /** @param {string} snapshot */
  #rowOf(snapshot) {
    const { module, setup } = this.#port;
    return firstRowOfState(module, setup().scene, fromBase64(snapshot, "snapshot")).row;
  }

  /** @param {GivenChoice} given */
  async #choose({ controller, settings }) {
    if (!controller && !settings) return;
    const present = this.#port.setup();
    const algorithm = controller ?? present.algorithm;
    const kept = algorithm === present.algorithm ? present.settings : {};
    const { description } = this.#port.engine();
    await this.#port.setController(
      resolveController(description, { ...changedSettings(kept, settings ?? {}), algorithm }),
    );
  }

  /**
   * @param {ReturnType<typeof endingOf>} ending
   * @param {Float32Array} [action]
   */
  async #playTo(ending, action) {
    let reason = ending();
    const stops = () => {
      reason = ending();
      return reason !== null;
    };
    if (!reason) await this.#follow({ action, stops });
    return reason ?? "interrupted";
  }

  /** @param {Errand} errand */
  async #follow(errand) {
    if (this.#isStopped || !this.#host.hasControl()) return;
    try {
      await this.#port.follow(errand);
    } catch (error) {
      throw new RpcError(CODES.failed, messageOf(error));
    }
  }
}
