import { Vector3 } from "three";
import { fitShot } from "./framing.js";

/** Shares of a side view's height by which a body may leave its start before the shot goes too. */
const LEEWAY = { up: 0.25, down: 0.5 };

/** Carries a scene's shot along with a body. A glide would leave a runner ahead of the picture. */
export class Dolly {
  #shot;
  #flight;
  #start;
  /** From the body to the camera's target. */
  #offset = new Vector3();
  /** @type {Vector3 | null} Where the body was in the last frame. */
  #last = null;

  /**
   * @param {import("./types.js").Scene} scene
   * @param {import("./shot.js").Shot} shot
   */
  constructor(scene, shot) {
    this.follow = shot.follow;
    this.#shot = shot;
    this.#flight = scene.environment.flight;
    this.#start = new Vector3(...scene.bodies[shot.follow ?? 0].position, 0);
  }

  /** For when the camera has been elsewhere, or takes up another body. */
  forget() {
    this.#last = null;
  }

  /**
   * The pose that fits the shot, wherever it has travelled to.
   * @param {import("./framing.js").Picture} picture
   */
  fit(picture) {
    const pose = fitShot(this.#shot, picture);
    this.#offset.subVectors(pose.target, this.#start);
    return { ...pose, target: (this.#last ?? this.#start).clone().add(this.#offset) };
  }

  /**
   * @param {Vector3} position Of the body.
   * @returns {{ target: Vector3, step: Vector3 }} `step` is how far the shot has just moved.
   */
  carry(position) {
    const body = position.clone();
    if (this.#flight) {
      const [, height] = this.#shot.size;
      body.y -= Math.min(
        LEEWAY.up * height,
        Math.max(-LEEWAY.down * height, body.y - this.#start.y),
      );
    }
    const step = body.clone().sub(this.#last ?? body);
    this.#last = body;
    return { target: body.clone().add(this.#offset), step };
  }
}
