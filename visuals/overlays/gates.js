import { lettering } from "../draw/lettering.js";
import { placed } from "../draw/plane.js";
import { ORDER } from "../draw/quads.js";
import { Sheet } from "./sheet.js";

/** @import { FrameInfo, Scene } from "../types.js" */

const MOST_LABELS = 200;

/** The numbered gates, with the next ones lit. */
export class Gates {
  #scene;
  #palette;
  #quiet;
  #sheet;

  /**
   * @param {Scene} scene
   * @param {import("../types.js").Studio} studio
   * @param {{ quiet?: boolean }} [options] `quiet` shows only the next few during a run.
   */
  constructor(scene, { palette, materials }, { quiet = false } = {}) {
    this.#scene = scene;
    this.#palette = palette;
    this.#quiet = quiet;
    this.#sheet = new Sheet(materials, ORDER.zones);
    this.group = this.#sheet.group;
  }

  /** @param {FrameInfo} info */
  update(info) {
    const count = this.#scene.gates.length;
    const { activeGates, preview } = info;
    const [first = 0] = activeGates;
    const ahead = Array.from({ length: count }, (_, step) => (first + step) % count);
    const waiting = preview || !this.#quiet ? ahead : ahead.slice(0, 3);
    // A route may pass one place twice; there, only the gate that comes first is drawn.
    const places = new Set();
    this.#sheet.redraw(() => {
      for (const index of [...activeGates, ...waiting]) {
        const place = String(this.#scene.gates[index].position);
        if (places.has(place)) continue;
        places.add(place);
        if (activeGates.has(index)) this.#drawActive(index, activeGates.size, info);
        else this.#drawWaiting(index, info);
      }
    });
  }

  /**
   * @param {number} index
   * @param {number} lit How many gates are active; in a crowd each is fainter.
   * @param {FrameInfo} info
   */
  #drawActive(index, lit, { time, pixel }) {
    const { spots } = this.#sheet;
    const { position, radius } = this.#scene.gates[index];
    const { gate: color, neon } = this.#palette;
    const alpha = lit > 4 ? 0.5 : 1;
    spots.glow(...position, 1.7 * radius, { color, alpha: alpha * (neon ? 0.24 : 0.12) });
    spots.disc(...position, radius, { color, alpha: 0.06 * alpha });
    spots.ring(...position, radius, { color, alpha, width: 2.2 });
    const dashes = { dashes: 4, share: 0.45, phase: -time / 9 };
    spots.ring(...position, 0.84 * radius, { color, alpha: 0.55 * alpha, width: 1.5, ...dashes });
    this.#label(index, { color, alpha: 0.9 * alpha, width: 2 }, pixel);
  }

  /**
   * @param {number} index
   * @param {FrameInfo} info
   */
  #drawWaiting(index, { pixel }) {
    const { position, radius } = this.#scene.gates[index];
    const color = this.#palette.muted;
    this.#sheet.spots.ring(...position, radius, { color, alpha: 0.75, width: 1.2, dashes: 24 });
    this.#label(index, { color, alpha: 0.8, width: 1.4 }, pixel);
  }

  /**
   * @param {number} index
   * @param {import("../draw/strokes.js").Pen} pen
   * @param {number} pixel
   */
  #label(index, pen, pixel) {
    const { position, radius } = this.#scene.gates[index];
    const size = Math.min(0.6 * radius, Math.max(0.32 * radius, 9 * pixel));
    if (size < 6 * pixel || index >= MOST_LABELS) return;
    const at = placed(position, 0, size);
    for (const stroke of lettering(String(index + 1))) {
      this.#sheet.lines.path(
        stroke.map((point) => at(...point)),
        pen,
      );
    }
  }
}
