// POLICY.partial: an unfinished training. It is a policy file, which also says what was asked for.

import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { MOST_DOCUMENT_BYTES } from "../../../wasm/arguments.js";
import { readInput, writeOutput } from "../files.js";
import { lockUntilExit } from "../lock.js";

/** @import { Job } from "../../../web/learning/learner.js" */

/** @param {string} text */
const digest = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/**
 * What must stay the same for a training to be resumed, by the name that a message gives it.
 * @param {Job} job
 * @returns {Record<string, unknown>}
 */
function requestOf({ scenes, seed, settings, saved }) {
  return { scenes: digest(scenes.join("\n")), from: digest(saved ?? ""), seed, ...settings };
}

/**
 * @param {Record<string, unknown>} before
 * @param {Record<string, unknown>} now
 */
function differences(before, now) {
  const keys = Object.keys({ ...before, ...now }).filter((key) => before[key] !== now[key]);
  const words = new Map([
    ["scenes", "other scenes"],
    ["from", "another --from"],
  ]);
  return keys.map((key) => words.get(key) ?? `${key} ${before[key] ?? "left at its default"}`);
}

export class PartialFile {
  #request;

  /**
   * Keeps other commands from the file until this one ends.
   * @param {string} path
   * @param {Job} job
   */
  constructor(path, job) {
    this.path = path;
    this.#request = requestOf(job);
    lockUntilExit(path, { command: "train", operand: "--output" });
  }

  /** @returns {string | undefined} What to go on from, if this job was begun before. */
  read() {
    if (!existsSync(this.path)) return undefined;
    const text = String(readInput(this.path, MOST_DOCUMENT_BYTES));
    let request;
    try {
      ({ request } = JSON.parse(text).training);
    } catch {
      // Reported below, like a file that is JSON but no training.
    }
    if (typeof request !== "object" || request === null) {
      throw this.refusal("It is damaged, or is not an unfinished training.");
    }
    const changes = differences(request, this.#request);
    if (changes.length > 0) throw this.refusal(`It was begun with ${changes.join(", ")}.`);
    return text;
  }

  /** @param {string} reason */
  refusal(reason) {
    const advice = "Name another --output, or add --restart to discard it.";
    return new Error(`Cannot resume ${this.path}. ${reason} ${advice}`);
  }

  /** @param {string} saved */
  write(saved) {
    const file = JSON.parse(saved);
    file.training.request = this.#request;
    return writeOutput(this.path, `${JSON.stringify(file)}\n`);
  }

  remove() {
    rmSync(this.path, { force: true });
  }
}
