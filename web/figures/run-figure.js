// A stretch of a recorded run as a figure.

import { checkInteger } from "../../wasm/arguments.js";
import { decodeWorld } from "../../wasm/world.js";
import { describeEdition } from "../recording/editions.js";
import { drawWorlds } from "./figure.js";
import { checkFigureOptions } from "./options.js";

/** @import { Recording } from "../recording/recording.js" */
/** @import { FigureOptions, Moment } from "./types.js" */

/** Over all the moments that are read. A longer stretch is read at every few frames. */
const MOST_BODY_POSES = 100_000;

/**
 * @param {Recording} recording
 * @param {FigureOptions & { from?: number, to?: number }} [options] `from` and `to` are frames; the
 *   first and the last by default.
 * @returns {Promise<string>} The text of an SVG file.
 */
export async function drawRun(recording, options = {}) {
  checkFigureOptions(options);
  const { module, editions, length } = recording;
  const to = checkInteger("to", options.to ?? length - 1, 0, length - 1);
  const from = checkInteger("from", options.from ?? 0, 0, to);
  let edition = editions.at(from);
  let description = describeEdition(module, edition, editions.actionDim);
  const steps = Math.min(to - from, Math.ceil(MOST_BODY_POSES / description.scene.bodies.length));
  /** @type {Moment[]} */
  const moments = [];
  let cut = false;
  for (let index = from; index <= to; index++) {
    const frame = await recording.frame(index);
    cut ||= frame.cut;
    if (index < from + Math.floor((moments.length * (to - from)) / Math.max(1, steps))) continue;
    if (editions.at(index) !== edition) {
      edition = editions.at(index);
      description = describeEdition(module, edition, editions.actionDim);
    }
    moments.push({ ...decodeWorld(description, frame.row), cut });
    cut = false;
  }
  return drawWorlds(description, moments, options);
}
