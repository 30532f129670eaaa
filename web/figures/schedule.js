// Which frames of a run a video shows.

import { FgcError } from "../../wasm/native.js";

/** @typedef {{ frames: number[], seconds: number }} Schedule Each frame lasts `seconds`. */

const PICTURES_A_SECOND = 30;
/** A video is held in memory until it is saved. */
const LONGEST_VIDEO_MINUTES = 10;

/**
 * Every picture is a recorded frame, a fixed number after the last, so that motion is even. The
 * rate is therefore only near 30 a second. The last picture is always the stretch's last frame.
 * @param {{ from: number, to: number, dt: number, speed: number }} stretch
 * @returns {Schedule}
 */
export function videoSchedule({ from, to, dt, speed }) {
  if (to <= from) {
    throw new FgcError("bad_argument", "A video needs two frames or more. Run the world first.");
  }
  const minutes = ((to - from) * dt) / speed / 60;
  if (minutes > LONGEST_VIDEO_MINUTES) {
    const fault = `This video would be over the limit of ${LONGEST_VIDEO_MINUTES} minutes.`;
    throw new FgcError("bad_argument", `${fault} Choose a shorter stretch or a higher speed.`);
  }
  const stride = Math.max(1, Math.round(speed / (PICTURES_A_SECOND * dt)));
  const length = Math.ceil((to - from) / stride) + 1;
  const frames = Array.from({ length }, (_, index) => Math.min(to, from + index * stride));
  return { frames, seconds: (stride * dt) / speed };
}
