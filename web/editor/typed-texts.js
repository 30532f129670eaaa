/**
 * Keeps formulas that do not compile yet, by their scene's name, so that a reload brings them back.
 * @import { Typed } from "./problem-draft.js"
 */

const KEY = "fgc-lab.typed-formulas.";

export class TypedTexts {
  #storage;

  /** @param {() => Storage} storage a function, because naming withheld storage throws */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * @param {string} scene
   * @param {Typed[]} texts
   */
  save(scene, texts) {
    try {
      this.#storage().setItem(KEY + scene, JSON.stringify(texts));
    } catch {
      // The page has already asked whether it may lose them.
    }
  }

  /**
   * @param {string} scene
   * @returns {Typed[]}
   */
  load(scene) {
    try {
      return JSON.parse(this.#storage().getItem(KEY + scene) ?? "[]");
    } catch {
      return [];
    }
  }
}
