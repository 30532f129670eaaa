/** The page's one store. Panels render it and send commands; they never call each other. */
import { DEFAULT_LAYERS } from "../../visuals/names.js";

/** @import { Layers } from "../../visuals/names.js" */
/** @import { Readouts, RunInfo, RunStatus, SearchReport } from "../live/protocol.js" */
/** @import { World } from "../../wasm/world.js" */

/** @typedef {import("../../wasm/description.js").SceneDocument} SceneDocument */
/** @typedef {"lab" | "editor" | "experiments"} Mode */

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {"info" | "warning" | "error"} [level] Information fades; the others wait to be closed.
 * @property {{ label: string, run: () => void }} [action] The way on.
 * @property {boolean} [failure] Something that the user tried failed. A later success closes it.
 * @property {string} [key] A notice replaces the last one with the same key, or else the same text.
 */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {string} [confirm] The label of the button that answers yes.
 * @property {string} [cancel]
 */

/**
 * @typedef {object} State
 * @property {Mode} mode In the editor the run is paused, and the view, keys and pointer are its.
 * @property {string} tab The id of the open side panel.
 * @property {"dark" | "light"} style
 * @property {SceneDocument | null} document The running scene, as authored.
 * @property {string | null} presetId The preset that it came from, if any.
 * @property {SceneDocument | null} original The scene as it was opened, before the tabs changed it.
 * @property {RunInfo | null} run
 * @property {RunStatus | null} status
 * @property {RunInfo["description"] | null} guest A scene that a panel shows in the view in place of
 *   the run, which waits untouched. See `App.showGuest`.
 * @property {boolean} isRemote An outside program has control of the run.
 * @property {World | null} world The displayed world, refreshed a few times a second.
 * @property {Readouts | null} readouts Its formulas' values, while they are watched.
 * @property {number} frame The displayed frame.
 * @property {number} reward The displayed frame's.
 * @property {number | null} cursor The displayed frame when it is a recorded one, else null.
 * @property {SearchReport | null} search The one that belongs to the displayed world.
 * @property {number} progress Of the search under way, from 0 to 1.
 * @property {number | null} selectedBody
 * @property {Layers} layers
 * @property {{ mode: "2d" | "3d", follow: boolean }} camera
 * @property {Notice[]} notices
 * @property {(Question & { answer: (yes: boolean) => void }) | null} question
 */

/**
 * @template T
 * @typedef {{ get(): T, set(patch: Partial<T>): void }} Slice
 */

/**
 * @template {object} T
 * @param {T} initial
 */
export function createStore(initial) {
  let state = initial;
  /** @type {Set<(state: T, previous: T) => void>} */
  const listeners = new Set();

  /** @param {Partial<T>} patch */
  function set(patch) {
    const previous = state;
    state = { ...state, ...patch };
    for (const listener of [...listeners]) {
      listener(state, previous);
    }
  }

  return {
    get: () => state,
    set,

    /**
     * @param {(state: T, previous: T) => void} listener
     * @returns {() => void} Unsubscribes.
     */
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },

    /**
     * A part of the state that one panel keeps to itself. Setting it redraws the page.
     * @template {object} S
     * @param {S} start
     * @returns {Slice<S>}
     */
    slice(start) {
      let part = start;
      return {
        get: () => part,
        set(patch) {
          part = { ...part, ...patch };
          set({});
        },
      };
    },
  };
}

/** @typedef {ReturnType<typeof createStore<State>>} Store */

/** @returns {State} */
export function initialState() {
  return {
    mode: "lab",
    tab: "setup",
    style: "dark",
    document: null,
    presetId: null,
    original: null,
    run: null,
    status: null,
    guest: null,
    isRemote: false,
    world: null,
    readouts: null,
    frame: 0,
    reward: 0,
    cursor: null,
    search: null,
    progress: 0,
    selectedBody: null,
    layers: { ...DEFAULT_LAYERS },
    camera: { mode: "3d", follow: false },
    notices: [],
    question: null,
  };
}
