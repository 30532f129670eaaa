// A controller whose deciding is done by the engine's planner.

import { NativePlanner } from "../wasm/planner.js";
import { SettingError } from "./parameters.js";

/**
 * @import { Controller, ControllerContext, ControllerResult, NamedArrays } from "./types.js"
 */

/** @implements {Controller} */
export class NativeController {
  /**
   * @param {ControllerContext} context
   * @param {string} algorithm Its id in csrc/planner/.
   */
  constructor({ engine, settings }, algorithm) {
    /** @protected */
    this.engine = engine;
    /** @protected */
    this.settings = settings;
    try {
      /** @protected */
      this.planner = new NativePlanner(engine, algorithm, settings);
    } catch (error) {
      const { code, message } = Object(error);
      // Such a message opens with the setting's name.
      throw code === "bad_setting" ? new SettingError(message.split(" ")[0], message) : error;
    }
  }

  /**
   * @param {Uint8Array} root
   * @param {number} seed
   */
  begin(root, seed) {
    this.planner.begin(root, seed);
  }

  advance() {
    return this.planner.advance() === "done";
  }

  /** @returns {ControllerResult & ReturnType<NativePlanner["report"]> & { action: Float32Array }} */
  result() {
    return { action: this.planner.actions()[0], ...this.planner.report() };
  }

  checkpoint() {
    return this.planner.save();
  }

  /** @param {NamedArrays} arrays */
  restore(arrays) {
    this.planner.load(arrays);
  }

  dispose() {
    this.planner.dispose();
  }
}
