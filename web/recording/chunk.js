/** Up to 256 consecutive frames, with the commands between them: the unit of storage. */
import { CHUNK_FRAMES, matrix } from "../../wasm/formats.js";
import { makeRecord, valuesOf } from "./fields.js";
import { namedWeights } from "./head.js";

/** @import { FileRecord } from "../../wasm/formats.js" */
/** @import { Command } from "./run.js" */
/** @import { Frame, RunHead } from "./types.js" */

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

export class Chunk {
  count = 0;
  /** @type {number[][]} */
  shoves = [];
  /** @type {number[][]} The frame that they come before, and a weight for each term. */
  weights = [];

  /**
   * @param {RunHead} head
   * @param {number} first The number of its first frame.
   */
  constructor(head, first) {
    this.first = first;
    this.termNames = head.terms;
    this.rowWords = head.rowWords;
    this.actionDim = head.channels.length;
    this.rows = new Uint32Array(CHUNK_FRAMES * this.rowWords);
    this.actions = new Float32Array(CHUNK_FRAMES * this.actionDim);
    this.terms = new Float32Array(CHUNK_FRAMES * head.terms.length);
    this.decisions = new Int32Array(CHUNK_FRAMES);
    this.cuts = new Uint8Array(CHUNK_FRAMES);
  }

  /**
   * @param {RunHead} head
   * @param {FileRecord} record
   */
  static fromRecord(head, record) {
    const { count } = record;
    const chunk = new Chunk(head, record.key);
    chunk.count = count;
    chunk.rows.set(valuesOf(record, "rows", Uint32Array, count * chunk.rowWords));
    chunk.actions.set(valuesOf(record, "actions", Float32Array, count * chunk.actionDim));
    chunk.terms.set(valuesOf(record, "terms", Float32Array, count * head.terms.length));
    chunk.decisions.set(valuesOf(record, "decisions", Int32Array, count));
    chunk.cuts.set(valuesOf(record, "cuts", Uint8Array, count));
    chunk.shoves = splitRows(valuesOf(record, "shoves", Float64Array), SHOVE_COLUMNS);
    chunk.weights = splitRows(valuesOf(record, "weights", Float64Array), 1 + head.terms.length);
    return chunk;
  }

  /** The number of the frame after its last. */
  get end() {
    return this.first + this.count;
  }

  toRecord() {
    /** @type {(values: import("../../wasm/formats.js").Values, columns: number) => ReturnType<typeof matrix>} */
    const perFrame = (values, columns) =>
      matrix(values.subarray(0, this.count * columns), this.count, columns);
    /** @type {(log: number[][], columns: number) => ReturnType<typeof matrix>} */
    const commands = (log, columns) => {
      // A command that no frame has followed yet is stored once one does.
      const followed = log.filter(([frame]) => frame < this.end);
      return matrix(Float64Array.from(followed.flat()), followed.length, columns);
    };
    return makeRecord("CHNK", this.first, this.count, {
      rows: perFrame(this.rows, this.rowWords),
      actions: perFrame(this.actions, this.actionDim),
      terms: perFrame(this.terms, this.termNames.length),
      decisions: perFrame(this.decisions, 1),
      cuts: perFrame(this.cuts, 1),
      shoves: commands(this.shoves, SHOVE_COLUMNS),
      weights: commands(this.weights, 1 + this.termNames.length),
    });
  }

  /** @param {Pick<Frame, "row"> & Partial<Frame>} frame */
  push({ row, action = undefined, terms = undefined, decision = -1, cut = false }) {
    const slot = this.count++;
    this.rows.set(row, slot * this.rowWords);
    this.actions.set(action ?? [], slot * this.actionDim);
    this.terms.set(terms ?? [], slot * this.termNames.length);
    this.decisions[slot] = decision;
    this.cuts[slot] = Number(cut);
  }

  /**
   * Its arrays are views of the chunk: copy them before sending them to another thread.
   * @param {number} index Within the run.
   * @returns {Frame}
   */
  frame(index) {
    const slot = index - this.first;
    const termCount = this.termNames.length;
    return {
      index,
      cut: this.cuts[slot] !== 0,
      row: this.rows.subarray(slot * this.rowWords, (slot + 1) * this.rowWords),
      action: this.actions.subarray(slot * this.actionDim, (slot + 1) * this.actionDim),
      terms: this.terms.subarray(slot * termCount, (slot + 1) * termCount),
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
      add(frame, { kind: "weights", weights: namedWeights(this.termNames, values) });
    }
    return byFrame;
  }
}
