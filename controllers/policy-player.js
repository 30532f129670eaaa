// The controller "policy". It plans nothing, so what there is to draw is where the policy will go.

import { NativeController } from "./native-controller.js";

const FORESEEN_ACTIONS = 16;

export class PolicyPlayer extends NativeController {
  /** @returns {import("./types.js").Thinking} */
  inspect() {
    const { action, metrics } = this.result();
    const { frames } = this.settings;
    const none = { action: new Float32Array(action.length), frames };
    return {
      paths: null,
      tree: null,
      cloud: new Float32Array(),
      plan: [{ action, frames }],
      corrections: Array(FORESEEN_ACTIONS).fill(none),
      round: null,
      metrics,
    };
  }
}
