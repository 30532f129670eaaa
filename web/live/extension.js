/**
 * The seam through which recording, replay and remote programs join the live run. An extension watches the run
 * through hooks, answers requests of its own, and acts through a `RunPort`.
 */

/** @import { NamedArrays, SearchTree, TimedAction } from "../../controllers/types.js" */
/** @import { Engine } from "../../wasm/engine.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Command, StepCommand } from "../recording/run.js" */
/** @import { Choice } from "../recording/types.js" */
/** @import { Errand } from "./motion.js" */
/** @import { PastPose, Request, RunEvent, SearchReport, Settings, Setup } from "./protocol.js" */
/** @import { Run } from "./run.js" */

/**
 * A search frozen between two advances.
 * @typedef {object} SearchCheckpoint
 * @property {string} algorithm
 * @property {Settings} settings
 * @property {number} seed The run's.
 * @property {number} decision The number of the decision being searched for.
 * @property {Uint8Array} root A one-world snapshot.
 * @property {NamedArrays} arrays The controller's own.
 */

/**
 * Where a run starts, when that is not the scene's own beginning.
 * @typedef {object} RunOrigin
 * @property {Uint32Array} [row]
 * @property {number} [frame]
 * @property {number} [decision] The number of the next decision.
 * @property {Record<string, number>} [weights]
 * @property {Record<string, number>} [parameters]
 * @property {Record<string, number>} [hintWeights]
 * @property {unknown} [origin] Handed to `onStart`.
 */

/**
 * @typedef {object} RunPort
 * @property {FgcModule} module
 * @property {() => Run} world Read it; change it only through this port.
 * @property {() => Engine} engine Its engine.
 * @property {() => Setup} setup With the controller and settings now in force.
 * @property {() => number} frame Frames executed so far.
 * @property {(event: RunEvent) => void} post Sends an event to the page.
 * @property {() => void} pause
 * @property {(setup: Setup, from?: RunOrigin) => void} start Replaces the run, or throws and
 *   leaves it as it was.
 * @property {(command: Exclude<Command, StepCommand>, frame?: number) => void} apply Applies it,
 *   drops every plan, and shows the live world. `frame` renumbers it.
 * @property {(pose: PastPose) => void} show Pauses, and shows a recorded world.
 * @property {() => void} showLive
 * @property {(actions: TimedAction[]) => void} play Pauses, and executes them up to a death.
 * @property {(errand: Errand) => Promise<void>} follow Moves the world until the errand ends.
 * @property {(label: string) => void} seal Adds a frame, to store the commands that wait for one.
 * @property {(scene: string) => void} edit Goes on in a scene with edited formulas.
 * @property {(choice: Choice) => Promise<void>} setController
 * @property {() => Promise<SearchCheckpoint>} checkpoint Pauses, and freezes the search for the
 *   next decision, after beginning it if need be. The run is not changed by that.
 * @property {(checkpoint: SearchCheckpoint) => Promise<void>} restore Takes its controller and
 *   settings and resumes its search. The world must already be at its root (`start` or `apply`).
 */

/**
 * Every hook is optional. One that throws pauses the run and shows its message.
 * @typedef {object} RunExtension
 * @property {Record<string, (request: Request) => unknown>} [handlers] By request type. What one
 *   returns, or resolves to, is the reply; what it throws is the refusal.
 * @property {(request: Request) => void} [admit] Throws to refuse any request of the page.
 * @property {(origin: unknown) => void} [onStart] A new run has replaced the last.
 * @property {(frame: { action: Float32Array, terms: Float32Array, reward: number,
 *   decision: number }) => void} [onFrame] One frame was executed. The arrays are only lent, and
 *   `decision` is -1 for a frame that no planner chose.
 * @property {(command: Command) => void} [onCommand] A command other than a step was applied.
 * @property {(report: SearchReport, search: { root: Uint8Array, tree: SearchTree | null }) => void}
 *   [onDecision] A decision was accepted, and its first frame comes next.
 * @property {() => void} [onEdit] The world has gone on into a scene with edited formulas.
 * @property {() => void} [onController] The controller or its settings have changed.
 * @property {() => void} [onPause] The live world has stopped, or was asked to.
 * @property {() => void} [onResume] The user asked the live world to move.
 */

/** @typedef {(port: RunPort) => RunExtension} ExtensionFactory */

export {};
