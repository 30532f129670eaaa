/** Up to 256 consecutive frames, with the commands between them: the unit of storage. */
import { CHUNK_FRAMES, matrix } from "../../wasm/formats.js";
import { byName } from "./editions.js";
import { makeRecord, valuesOf } from "./fields.js";

/** @import { FileRecord } from "../../wasm/formats.js" */
/** @import { Editions } from "./editions.js" */
/** @import { Command } from "./run.js" */
/** @import { Frame } from "./types.js" */

/** The frame that it comes before, the body, and the impulse's x and y. */
const SHOVE_COLUMNS = 4;

/**
 * @param {ArrayLike<number>} values
 * @param {number} columns
 */
function splitRows(values, columns) {
  const all = Array.from(values);
  return Array.from({ length: all.length / columns }, (_, row) =>
    all.slice(row * columns, (row + 1) * columns),
  );
}

/** A frame of an edition that needs less than a whole line of an array leaves zeros after it. */
export class Chunk {
  count = 0;
  /** @type {number[][]} */
  shoves = [];
  /** @type {number[][]} The frame that they come before, and a weight for each term. */
  weights = [];
  #editions;
  #widths;

  /**
   * @param {Editions} editions
   * @param {number} first The number of its first frame.
   */
  constructor(editions, first) {
    const widths = { ...editions.widths(first + CHUNK_FRAMES), actions: editions.actionDim };
    this.#editions = editions;
    this.#widths = widths;
    this.first = first;
    this.rows = new Uint32Array(CHUNK_FRAMES * widths.rows);
    this.actions = new Float32Array(CHUNK_FRAMES * widths.actions);
    this.terms = new Float32Array(CHUNK_FRAMES * widths.terms);
    this.parameters = new Float32Array(CHUNK_FRAMES * widths.parameters);
    this.decisions = new Int32Array(CHUNK_FRAMES);
    this.cuts = new Uint8Array(CHUNK_FRAMES);
  }

  /**
   * @param {Editions} editions
   * @param {FileRecord} record
   */
  static fromRecord(editions, record) {
    const { count } = record;
    const chunk = new Chunk(editions, record.key);
    const widths = chunk.#widths;
    chunk.count = count;
    chunk.rows.set(valuesOf(record, "rows", Uint32Array, count * widths.rows));
    chunk.actions.set(valuesOf(record, "actions", Float32Array, count * widths.actions));
    chunk.terms.set(valuesOf(record, "terms", Float32Array, count * widths.terms));
    if (widths.parameters > 0) {
      chunk.parameters.set(valuesOf(record, "parameters", Float32Array, count * widths.parameters));
    }
    chunk.decisions.set(valuesOf(record, "decisions", Int32Array, count));
    chunk.cuts.set(valuesOf(record, "cuts", Uint8Array, count));
    chunk.shoves = splitRows(valuesOf(record, "shoves", Float64Array), SHOVE_COLUMNS);
    chunk.weights = splitRows(valuesOf(record, "weights", Float64Array), 1 + widths.terms);
    return chunk;
  }

  /** The number of the frame after its last. */
  get end() {
    return this.first + this.count;
  }

  /** A copy with room for an edition that has just begun. */
  widened() {
    const chunk = new Chunk(this.#editions, this.first);
    for (let index = this.first; index < this.end; index++) {
      chunk.push(this.frame(index));
    }
    chunk.shoves = this.shoves;
    chunk.weights = this.weights;
    return chunk;
  }

  toRecord() {
    const widths = this.#widths;
    /** @type {(values: import("../../wasm/formats.js").Values, columns: number) => ReturnType<typeof matrix>} */
    const perFrame = (values, columns) =>
      matrix(values.subarray(0, this.count * columns), this.count, columns);
    /** @type {(log: number[][], columns: number) => ReturnType<typeof matrix>} */
    const commands = (log, columns) => {
      // A command that no frame has followed yet is stored once one does.
      const followed = log.filter(([frame]) => frame < this.end);
      const values = new Float64Array(followed.length * columns);
      for (const [index, command] of followed.entries()) {
        values.set(command, index * columns);
      }
      return matrix(values, followed.length, columns);
    };
    return makeRecord("CHNK", this.first, this.count, {
      rows: perFrame(this.rows, widths.rows),
      actions: perFrame(this.actions, widths.actions),
      terms: perFrame(this.terms, widths.terms),
      ...(widths.parameters > 0 && { parameters: perFrame(this.parameters, widths.parameters) }),
      decisions: perFrame(this.decisions, 1),
      cuts: perFrame(this.cuts, 1),
      shoves: commands(this.shoves, SHOVE_COLUMNS),
      weights: commands(this.weights, 1 + widths.terms),
    });
  }

  /** @param {Pick<Frame, "row"> & Partial<Frame>} frame */
  push({ row, action, terms, parameters, decision = -1, cut = false }) {
    const widths = this.#widths;
    const slot = this.count++;
    this.rows.set(row, slot * widths.rows);
    this.actions.set(action ?? [], slot * widths.actions);
    this.terms.set(terms ?? [], slot * widths.terms);
    this.parameters.set(parameters ?? [], slot * widths.parameters);
    this.decisions[slot] = decision;
    this.cuts[slot] = Number(cut);
  }

  /**
   * Its arrays are views of the chunk: copy them before sending them to another thread.
   * @param {number} index Within the run.
   * @returns {Frame}
   */
  frame(index) {
    const widths = this.#widths;
    const slot = index - this.first;
    const { rowWords, terms, parameters } = this.#editions.at(index);
    /** @type {(width: number, used: number) => [number, number]} */
    const span = (width, used) => [slot * width, slot * width + used];
    return {
      index,
      cut: this.cuts[slot] !== 0,
      row: this.rows.subarray(...span(widths.rows, rowWords)),
      action: this.actions.subarray(...span(widths.actions, widths.actions)),
      terms: this.terms.subarray(...span(widths.terms, terms.length)),
      parameters: this.parameters.subarray(...span(widths.parameters, parameters.length)),
      decision: this.decisions[slot],
    };
  }

  /**
   * The shoves and changes of weights, by the frame that they come before.
   * @returns {Map<number, Command[]>}
   */
  commands() {
    /** @type {Map<number, Command[]>} */
    const byFrame = new Map();
    /** @type {(frame: number, command: Command) => void} */
    const add = (frame, command) => {
      const list = byFrame.get(frame) ?? [];
      list.push(command);
      byFrame.set(frame, list);
    };
    for (const [frame, body, x, y] of this.shoves) {
      add(frame, { kind: "shove", body, x, y });
    }
    for (const [frame, ...values] of this.weights) {
      add(frame, { kind: "weights", weights: byName(this.#editions.at(frame - 1).terms, values) });
    }
    return byFrame;
  }
}
