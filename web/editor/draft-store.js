/**
 * Keeps the draft across reloads, as the text of a scene file. That format is already versioned.
 * @import { SceneDocument } from "../../wasm/description.js"
 */

const KEY = "fgc-lab.editor-draft";

/**
 * @param {() => Pick<Storage, "getItem" | "setItem" | "removeItem">} storage a function, because
 *   a browser that withholds storage throws as soon as it is named
 */
export function createDraftStore(storage) {
  return {
    /** @returns {string | null} */
    read() {
      try {
        return storage().getItem(KEY);
      } catch {
        return null;
      }
    },

    /**
     * @param {SceneDocument | null} document null forgets the draft
     * @returns {boolean} false when the storage is full or withheld
     */
    write(document) {
      try {
        if (document) storage().setItem(KEY, JSON.stringify(document));
        else storage().removeItem(KEY);
        return true;
      } catch {
        return false;
      }
    },
  };
}
