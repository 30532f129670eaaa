// The controller contract, as types. This file has no code.

/** @typedef {import("../wasm/engine.js").Engine} Engine */

/** @typedef {number | boolean | string} SettingValue */
/** @typedef {Record<string, SettingValue>} SettingValues Settings as a caller gives them. */

/**
 * Validated settings. Most are numbers, and are typed so for arithmetic: read a switch or a choice
 * with `Boolean(settings.key)` or `String(settings.key)`.
 * @typedef {Record<string, number>} Settings
 */

/**
 * @typedef {object} NumberParameter
 * @property {"number" | "integer"} [type] "number" when omitted.
 * @property {string} label
 * @property {string} [help] One line, shown in the panel and by `fgc run --help`.
 * @property {number} default
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step] The increment of the panel's input; values need not be multiples of it.
 * @property {string} [notAbove] The key of a setting that this one must not exceed.
 */

/**
 * @typedef {object} BooleanParameter
 * @property {"boolean"} type
 * @property {string} label
 * @property {string} [help]
 * @property {boolean} default
 */

/**
 * @typedef {object} ChoiceParameter
 * @property {"choice"} type
 * @property {string} label
 * @property {string} [help]
 * @property {string | number} default
 * @property {{ value: string | number, label: string }[]} choices
 */

/**
 * @typedef {object} TextParameter
 * @property {"text"} type
 * @property {string} label
 * @property {string} [help]
 * @property {string} default
 */

/**
 * Its value is the text of a policy's file, or "" for none, which `required` refuses.
 * @typedef {Omit<TextParameter, "type"> & { type: "policy", required?: boolean }} PolicyParameter
 */

/**
 * @typedef {NumberParameter | BooleanParameter | ChoiceParameter | TextParameter
 *   | PolicyParameter} Parameter
 */
/** @typedef {Record<string, Parameter>} Parameters */

/** @typedef {{ action: Float32Array, frames: number }} TimedAction A joint action and its duration. */

/**
 * @typedef {Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array} NamedArray
 * @typedef {Record<string, NamedArray>} NamedArrays
 */

/**
 * The ancestry of a search. Node 0 is the root, and a parent always comes before its children.
 * @typedef {object} SearchTree
 * @property {number} count Nodes, the root included.
 * @property {number} actionDim
 * @property {number} poseDim 2 × the description's `traces`, which are the vehicles by default.
 * @property {Uint8Array} root The one-world snapshot that the search began from.
 * @property {Int32Array} parents [count]; -1 for the root.
 * @property {Int32Array} frames [count]; how long the node's action is held.
 * @property {Float32Array} actions [count][actionDim]; the action that led from the parent.
 * @property {Float32Array} poses [count][poseDim]; each trace's x and y on arrival.
 * @property {Float32Array} returns [count]; the reward summed from the root.
 * @property {Uint8Array} dead [count]
 * @property {number} best The node that ends the best branch.
 */

/**
 * What a controller returns: `action` or `actions`, and whatever else it has at hand.
 * @typedef {object} ControllerResult
 * @property {ArrayLike<number>} [action] Held for the `frames` setting.
 * @property {{ action: ArrayLike<number>, frames: number }[]} [actions]
 * @property {SearchTree | null} [tree]
 * @property {Float32Array | null} [cloud] [count][2 × traces]
 * @property {Record<string, number>} [metrics]
 * @property {number} [budgetUsed] The share of the configured search that is done, 0 to 1.
 * @property {string[]} [warnings]
 */

/**
 * @typedef {object} Paths
 * @property {Float32Array} points [count][length][2 × traces]
 * @property {number} count
 * @property {number} length
 * @property {Float32Array} returns [count]
 * @property {Uint8Array} dead [count]
 */

/**
 * One round of a shooting controller.
 * @typedef {object} Round
 * @property {number} index
 * @property {number} samples
 * @property {Float32Array | null} weights
 * @property {Int32Array | null} elites
 * @property {Float32Array | null} mean
 * @property {Float32Array | null} sigma
 * @property {Float32Array} [actions] [samples][horizon][actionDim], in the channels' units.
 */

/**
 * What the page draws of a search. It is computed only on request.
 * @typedef {object} Thinking
 * @property {Paths | null} paths
 * @property {SearchTree | null} tree
 * @property {Float32Array} cloud [count][2 × traces]
 * @property {TimedAction[]} plan The best sequence found, from the root.
 * @property {TimedAction[]} [corrections] When a policy steers: what is added to its action in each
 *   slot. `plan` then has only the first action, and `round` shows corrections.
 * @property {Round | null} round
 * @property {Record<string, number>} metrics
 */

/**
 * @typedef {object} Controller
 * @property {(root: Uint8Array, seed: number) => void} begin Starts a decision from a one-world
 *   snapshot.
 * @property {() => boolean} advance Does a bounded amount of work; true when the decision is made.
 * @property {() => ControllerResult} result The best answer so far. A deadline or a frame budget
 *   may ask for it before `advance` has returned true.
 * @property {() => Thinking} [inspect] Must not change any later decision.
 * @property {() => NamedArrays} [checkpoint]
 * @property {(arrays: NamedArrays) => void} [restore] Takes the place of `begin`.
 * @property {() => void} [dispose]
 */

/**
 * @typedef {object} ControllerContext
 * @property {Engine} engine The controller's own batch, of `worlds(settings)` worlds.
 * @property {Settings} settings
 * @property {import("../wasm/description.js").Description["scene"]} scene The resolved scene.
 */

/** @typedef {ReturnType<Engine["descriptor"]>} Descriptor */

/**
 * @typedef {object} ControllerDefinition
 * @property {string} label
 * @property {string} [help] One line on how it decides.
 * @property {Parameters} [parameters] Drives validation, the settings panel and `--help`.
 * @property {(settings: Settings) => number} [worlds] The batch size; 1 when omitted.
 * @property {(settings: Settings) => void} [validate] Throws a SettingError for settings that are
 *   each in range but wrong together.
 * @property {(settings: Settings, descriptor: Descriptor) => number} [memory] The bytes it needs
 *   beside its engine, so that a search that is too large is refused before anything is allocated.
 * @property {(settings: Settings) => number} [mostFrames] How many frames one decision may play, if
 *   more than `frames`. A budget advances that many.
 * @property {(context: ControllerContext) => Controller} create
 */

/**
 * A registration. Its `parameters` always include `frames`. A built-in one has `since`, the
 * planner version that brought it.
 * @typedef {ControllerDefinition & { id: string, parameters: Parameters, open: boolean,
 *   since?: number }} RegisteredController
 */

export {};
