/**
 * Decides whether a set-up alone reproduces a run, by reading the run's log as it is written.
 *
 * It does when the log holds nothing but whole decisions, each searched to its end by the one
 * controller that the set-up names. What the user clicked in between does not matter.
 */
import { sameChoice } from "./choice.js";

/** @import { Command } from "./run.js" */
/** @import { Choice } from "./types.js" */

/**
 * The commitment to some frames, which the steps after it play.
 * @typedef {object} Commitment
 * @property {number} frames
 * @property {Choice | null} choice Null when the world coasts for want of a decision.
 * @property {boolean} [hurried] Its search had a deadline.
 * @property {boolean} [afresh] The controller had lost its memory of earlier decisions.
 */

/** What parts a run from its set-up, in words that follow "after". */
const REASONS = {
  step: "driving",
  shove: "a shove",
  weights: "a change of rewards",
  parameters: "a change of parameters",
  hints: "a change of hints",
  edit: "an edit of the problem",
  cut: "a jump to another world",
  controller: "a change of controller",
  restart: "a restart of the controller",
  realTime: "running in real time",
};

export class Exactness {
  /** @type {Set<string>} */
  #reasons = new Set();
  /** @type {Choice | null} Of the last decision. */
  #choice = null;
  #framesOwed = 0;
  #coasting = false;

  /** @param {Command | { kind: "edit" }} command */
  follow(command) {
    if (command.kind === "step") {
      const isDecided = (command.decision ?? -1) >= 0;
      const isCoasted = this.#coasting && this.#framesOwed > 0;
      this.#framesOwed -= command.frames;
      if (isDecided || isCoasted) return;
    }
    this.#reasons.add(REASONS[command.kind]);
  }

  /** @param {Commitment} commitment */
  commit({ frames, choice, hurried = false, afresh = false }) {
    if (hurried || !choice) this.#reasons.add(REASONS.realTime);
    if (choice && this.#isOther(choice)) this.#reasons.add(REASONS.controller);
    // Every other reason interrupts the controller too, and has been named for it.
    const isInterrupted = this.#choice !== null && (afresh || this.#framesOwed > 0);
    if (isInterrupted && this.#reasons.size === 0) this.#reasons.add(REASONS.restart);
    this.#choice = choice ?? this.#choice;
    this.#coasting = !choice;
    this.#framesOwed = frames;
  }

  /**
   * Why a set-up with this controller does not reproduce the run so far. Empty when it does.
   * @param {Choice} choice
   */
  reasons(choice) {
    const reasons = new Set(this.#reasons);
    if (this.#isOther(choice)) reasons.add(REASONS.controller);
    return [...reasons];
  }

  /** @param {Choice} choice */
  #isOther(choice) {
    return this.#choice !== null && !sameChoice(choice, this.#choice);
  }
}
