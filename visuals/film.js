/**
 * What a film needs of its view.
 * @typedef {object} Projector
 * @property {HTMLCanvasElement} canvas
 * @property {(now: number, isFirst: boolean) => void} draw The latest world, with no glide.
 * @property {() => void} release Gives the view back to the display.
 */

/** Pictures of a view, taken one at a time on a clock of their own, however long each takes. */
export class Film {
  /** The last picture. The view draws it larger, so that edges are smooth here. */
  canvas = document.createElement("canvas");
  #projector;
  /** @type {number | null} Milliseconds. */
  #now = null;

  /**
   * Use `View.film`.
   * @param {{ width: number, height: number }} size
   * @param {Projector} projector
   */
  constructor({ width, height }, projector) {
    Object.assign(this.canvas, { width, height });
    this.#projector = projector;
  }

  /** @param {number} seconds Since the last picture, for the camera to move in. */
  expose(seconds) {
    const isFirst = this.#now === null;
    this.#now = (this.#now ?? performance.now()) + 1000 * seconds;
    this.#projector.draw(this.#now, isFirst);
    const { width, height } = this.canvas;
    this.canvas.getContext("2d")?.drawImage(this.#projector.canvas, 0, 0, width, height);
    return this.canvas;
  }

  finish() {
    this.#projector.release();
  }
}
