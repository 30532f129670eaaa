// The trials of a run that is under way, on disk: a line for the experiment, then one for each
// trial as it ends. It is what a later run resumes from, and it keeps the trials out of memory.

import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { gridSize } from "../../../web/experiments/grid.js";
import { checkResult } from "../../../web/experiments/report/file.js";
import { firstDifference } from "../../../web/experiments/report/merge.js";
import { fileError } from "../files.js";
import { lockUntilExit } from "../lock.js";

/**
 * @import { TrialStore } from "../../../web/experiments/benchmark.js"
 * @import { Experiment, TrialResult } from "../../../web/experiments/types.js"
 */

const PIECE_BYTES = 64 * 1024;
const NEWLINE = 10;

/**
 * Every line that has its newline. What follows the last was cut short while being written.
 * @param {number} file
 */
function* wholeLines(file) {
  const piece = Buffer.allocUnsafe(PIECE_BYTES);
  let rest = Buffer.alloc(0);
  let offset = 0;
  for (;;) {
    const count = readSync(file, piece, 0, PIECE_BYTES, offset + rest.length);
    if (count === 0) return;
    rest = Buffer.concat([rest, piece.subarray(0, count)]);
    for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
      yield { text: rest.toString("utf8", 0, end), offset, size: end + 1 };
      offset += end + 1;
      rest = rest.subarray(end + 1);
    }
  }
}

/** @implements {TrialStore<Iterable<TrialResult>>} */
export class Journal {
  #path;
  #file;
  #experiment;
  /** Each line is stamped with it, so that no other experiment's trial can pass for one of ours. */
  #stamp = "";
  /** Where each trial's line lies. A size of 0 is a trial that has none. */
  #offsets;
  #sizes;

  /**
   * @param {string} path
   * @param {Experiment} experiment
   * @param {{ restart?: boolean }} [options] `restart` drops whatever the file holds.
   */
  constructor(path, experiment, { restart = false } = {}) {
    this.#path = path;
    this.#experiment = JSON.parse(JSON.stringify(experiment));
    this.#offsets = new Float64Array(gridSize(experiment));
    this.#sizes = new Uint32Array(gridSize(experiment));
    lockUntilExit(path, { command: "bench", operand: "REPORT" });
    try {
      if (restart) rmSync(path, { force: true });
      this.#file = openSync(path, "a+");
      const length = this.#scan();
      // By name, because Windows cannot shorten a file through a handle that appends.
      truncateSync(path, length);
      if (length === 0) {
        this.#append(experiment);
        this.#scan();
      }
    } catch (error) {
      throw fileError("write", path, error);
    }
  }

  /** Finds every trial's line, and returns the length of the whole lines. */
  #scan() {
    let length = 0;
    let number = 0;
    for (const { text, offset, size } of wholeLines(this.#file)) {
      try {
        if (++number === 1) this.#checkHead(text);
        else this.#note(JSON.parse(text), offset, size);
      } catch (cause) {
        const reason =
          cause instanceof OtherExperiment ? cause.message : `line ${number} is damaged`;
        const advice = "Add --restart to discard it, or name another REPORT.";
        throw new Error(`Cannot resume from ${this.#path}: ${reason}. ${advice}`, { cause });
      }
      length = offset + size;
    }
    return length;
  }

  /** @param {string} head */
  #checkHead(head) {
    this.#stamp = createHash("sha256").update(head).digest("hex").slice(0, 16);
    const field = firstDifference(JSON.parse(head), this.#experiment);
    if (field !== null) throw new OtherExperiment(`it is of another experiment (${field} differs)`);
  }

  /**
   * @param {unknown} result
   * @param {number} offset
   * @param {number} size
   */
  #note(result, offset, size) {
    // The first release wrote no stamps.
    const { stamp = this.#stamp } = Object(result);
    if (stamp !== this.#stamp) throw new OtherExperiment("it has a trial of another experiment");
    const { index } = checkResult(this.#experiment, "trial", result);
    this.#offsets[index] = offset;
    this.#sizes[index] = size;
  }

  /** @param {unknown} value */
  #append(value) {
    try {
      writeFileSync(this.#file, `${JSON.stringify(value)}\n`);
    } catch (error) {
      throw fileError("write", this.#path, error);
    }
  }

  /** Whether an earlier run finished it. @param {number} index */
  has(index) {
    return this.#sizes[index] > 0;
  }

  /** @param {TrialResult} result */
  add(result) {
    this.#append({ ...result, stamp: this.#stamp });
  }

  /** They are read from the file each time that they are gone through. */
  inOrder() {
    this.#scan();
    return { [Symbol.iterator]: () => this.#read() };
  }

  /** @returns {Generator<TrialResult>} */
  *#read() {
    for (const [index, size] of this.#sizes.entries()) {
      if (size === 0) continue;
      const line = Buffer.allocUnsafe(size);
      readSync(this.#file, line, 0, size, this.#offsets[index]);
      const { stamp, ...result } = JSON.parse(line.toString());
      yield result;
    }
  }

  remove() {
    closeSync(this.#file);
    rmSync(this.#path, { force: true });
  }
}

class OtherExperiment extends Error {}
