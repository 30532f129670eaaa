/**
 * Undo and redo over whole documents. Edits share what they do not change, so a step is small.
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Origin } from "./scene-library.js"
 * @typedef {object} Step
 * @property {SceneDocument} document
 * @property {Path[]} selection
 * @property {Origin} origin shared by the steps that are versions of one scene
 * @property {string} label of the edit that led here
 */

const MOST_STEPS = 500;

export class History {
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];

  /**
   * @param {SceneDocument} document
   * @param {Origin} [origin]
   */
  constructor(document, origin = {}) {
    /** @type {Step} */
    this.present = { document, selection: [], origin, label: "" };
  }

  /** What `undo` would take back, if anything. */
  get undoLabel() {
    return this.#past.length > 0 ? this.present.label : undefined;
  }

  get redoLabel() {
    return this.#future.at(-1)?.label;
  }

  /**
   * @param {Step} step
   * @param {boolean} [merge] replaces the present step, as a held arrow key does
   */
  record(step, merge = false) {
    if (!merge) this.#past = [...this.#past.slice(1 - MOST_STEPS), this.present];
    this.#future = [];
    this.present = step;
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push(this.present);
    this.present = step;
  }
}
