/** Follows a one-world engine, and writes what is done to it into a recording. */
import { editionOf } from "./editions.js";
import { EventWatcher } from "./events.js";
import { Recording } from "./recording.js";
import { applyCommand } from "./run.js";

/** @import { Engine } from "../../wasm/engine.js" */
/** @import { Command, StepResult } from "./run.js" */
/** @import { RunEvent, RunHead, RunInfo, RunParent } from "./types.js" */

/**
 * @typedef {object} NewRun
 * @property {string} scene The JSON text that the engine was made from.
 * @property {RunInfo} info
 * @property {string} [name] The scene's, when omitted.
 * @property {RunParent | null} [parent]
 */

/**
 * @param {Engine} engine
 * @param {NewRun} run
 * @returns {RunHead}
 */
function headOf(engine, { scene, info, name, parent = null }) {
  const { description } = engine;
  return {
    name: name ?? (description.scene.name || "Run"),
    created: new Date().toISOString(),
    info,
    parent,
    physics: engine.physics,
    dt: description.scene.physics.dt,
    channels: description.channels.map((channel) => `body${channel.body}_${channel.name}`),
    ...editionOf(engine, scene),
  };
}

export class Recorder {
  /** A shove or a change of tuning has been given, and waits for a frame to be stored with. */
  isAhead = false;
  /** Hears of each event, even one that a busy run has no room for. @type {(event: RunEvent) => void} */
  onEvent = () => {};
  #engine;
  #watcher;

  /**
   * @param {Engine} engine Its world becomes frame 0 of a new run.
   * @param {NewRun | Recording} run A recording to go on with must end at the engine's world.
   */
  constructor(engine, run) {
    if (engine.worlds !== 1) {
      throw new Error(`A run follows one world, and this engine has ${engine.worlds}.`);
    }
    this.#engine = engine;
    this.#watcher = new EventWatcher(engine.description, engine.getRow(0));
    if (run instanceof Recording) {
      this.recording = run;
    } else {
      this.recording = new Recording(engine.module, headOf(engine, run));
      this.#addCut("Start");
    }
  }

  /** The engine's world. Every frame is decoded for its events, so this seldom costs anything. */
  get world() {
    return this.isAhead ? this.#engine.world(0) : this.#watcher.world;
  }

  /**
   * Applies a command to the engine, and records it.
   * @param {Command} command
   */
  apply(command) {
    if (command.kind !== "step") {
      this.add(command, applyCommand(this.#engine, command));
      return;
    }
    const frame = { ...command, frames: 1 };
    for (let count = 0; count < command.frames; count++) {
      this.add(frame, applyCommand(this.#engine, frame));
    }
  }

  /**
   * Records a command that has just been applied.
   * @param {Command} command A step must be of one frame.
   * @param {Pick<StepResult, "terms"> | null} [result] What `applyCommand` returned.
   */
  add(command, result) {
    const { recording } = this;
    this.isAhead = command.kind !== "step";
    if (command.kind === "step") {
      this.#addStep(command, result?.terms);
    } else if (command.kind === "cut") {
      this.#addCut(command.label);
    } else if (command.kind === "shove") {
      recording.addShove(command);
      this.#addEvents(this.#watcher.shove(recording.length, command.body));
    } else if (command.kind === "parameters") {
      // Each frame holds the values that it was played under.
      this.#addEvents(this.#watcher.slide(recording.length, Object.keys(command.parameters)));
    } else if (command.kind === "hints") {
      this.#addSegment("Hint weights changed");
    } else {
      recording.addWeights(this.#engine.weights);
      this.#addEvents([{ kind: "segment", label: "Reward weights changed" }]);
    }
  }

  /**
   * Goes on in a scene with edited formulas, as a new segment.
   * @param {Engine} engine From `editedEngine`.
   * @param {string} scene The JSON text that it was made from.
   */
  edit(engine, scene) {
    this.#engine = engine;
    this.recording.addEdition(editionOf(engine, scene));
    this.#addCut("Problem edited");
  }

  #parameters() {
    const { parameters } = this.#engine;
    return Float32Array.from(this.recording.editions.last.parameters, (name) => parameters[name]);
  }

  /**
   * @param {import("./run.js").StepCommand} command
   * @param {Float32Array | null | undefined} terms
   */
  #addStep({ action, frames, decision }, terms) {
    if (frames !== 1 || !terms) {
      throw new Error("A step is recorded one frame at a time, with its reward terms.");
    }
    const row = this.#engine.getRow(0);
    this.#addEvents(this.#watcher.step(this.recording.length, row));
    this.recording.append({ row, action, terms, decision, parameters: this.#parameters() });
  }

  /** @param {string} label */
  #addCut(label) {
    const row = this.#engine.getRow(0);
    this.#watcher = new EventWatcher(this.#engine.description, row);
    this.#addSegment(label);
    this.recording.append({ row, cut: true, parameters: this.#parameters() });
    this.isAhead = false;
  }

  /** @param {string} label No frame depends on the hints' weights, so its event keeps them. */
  #addSegment(label) {
    const { hintWeights } = this.#engine;
    const hasHints = Object.keys(hintWeights).length > 0;
    this.#addEvents([{ kind: "segment", label, ...(hasHints && { hintWeights }) }]);
  }

  /** @param {Omit<RunEvent, "frame">[]} events In the next frame. */
  #addEvents(events) {
    for (const event of events) {
      this.recording.addEvent(event);
      this.onEvent({ frame: this.recording.length, kind: event.kind, label: event.label });
    }
  }
}
