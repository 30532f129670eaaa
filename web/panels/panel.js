/** What a panel is, and what the shell gives it. */

/** @import { View } from "../../visuals/view.js" */
/** @import { Description } from "../../wasm/description.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Pose, Request, RunEvent, RunStatus, Settings } from "../live/protocol.js" */
/** @import { Notice, Question, SceneDocument, State, Store } from "./store.js" */

/**
 * A line of the panel list.
 * @typedef {object} PanelEntry
 * @property {string} id
 * @property {string} label
 * @property {string} icon A name from icons.js.
 * @property {"tab" | "dock" | "editor" | "experiments"} slot A side tab; the strip under the view;
 *   the side while editing; or the whole page.
 * @property {boolean} [eager] Loaded at the start. Others load when first shown or given a file.
 * @property {(description: Description, status: RunStatus) => boolean} [matters] A tab that does
 *   not matter to the running scene is listed under More, unless it is open.
 * @property {string} [summary] What a tab is for, in a line.
 * @property {string[]} [links] The names, beside its id, of the links that it opens.
 * @property {() => Promise<{ createPanel: (app: App) => Panel }>} load
 */

/**
 * @typedef {object} Panel
 * @property {(state: State) => unknown} render A lit-html template; called after any change.
 * @property {(state: State) => unknown} [renderOverlay] Laid over the view while it is shown.
 * @property {(state: State) => unknown} [renderDock] Put under the view, whichever tab is open.
 * @property {() => void} [show] Called before it first renders, each time that it is opened.
 * @property {() => void} [hide]
 * @property {(file: File, includes: File[]) => unknown} [openFile] For the kinds that file-kinds.js
 *   gives it. What it throws becomes a notice.
 * @property {(event: KeyboardEvent) => boolean} [onKey] Keys that no control keeps, while it is
 *   shown; a tab also gets the keys that the open one leaves. True when it used the key.
 */

/**
 * @typedef {object} LoadOptions
 * @property {string | null} [presetId]
 * @property {SceneDocument} [original] Default: the scene itself.
 * @property {number} [seed] Default: the current one.
 * @property {number} [physics] Its version. Default: the newest.
 * @property {string} [algorithm] Default: the scene's recommendation.
 * @property {Settings} [settings]
 * @property {boolean} [run] Start running at once.
 */

/**
 * @typedef {object} App
 * @property {Store} store
 * @property {FgcModule} module For `describe` and `fieldTable`. The page never steps or plans.
 * @property {string[]} plugins URLs of the user's plugins, for workers to import.
 * @property {() => View | null} view Null when there is no WebGL.
 * @property {HTMLElement} viewHost The element that the view's canvas fills.
 * @property {() => Pose | null} pose The displayed world.
 * @property {View["setWorld"]} showGuest Draws a world of the state's `guest`.
 * @property {(request: Request) => Promise<unknown>} send Resolves to the worker's reply.
 * @property {(request: Request) => Promise<unknown>} command As `send`; a refusal becomes a notice.
 * @property {(request: Request) => Promise<unknown>} replaceRun As `send`, for a request that
 *   starts another run. It does not ask first: see `mayDiscardRun`.
 * @property {<T extends RunEvent["type"]>(type: T,
 *   listener: (event: Extract<RunEvent, { type: T }>) => void) => () => void} on
 * @property {(document: SceneDocument, options?: LoadOptions) => Promise<boolean>} loadScene
 *   Starts a run of it, if `mayDiscardRun`. False when it was declined or refused.
 * @property {(changes?: LoadOptions & { document?: SceneDocument }) => Promise<boolean>} restart
 *   As `loadScene`, with the current scene, seed and controller wherever `changes` is silent.
 * @property {(guard: () => Promise<boolean>) => void} guardRun Adds a check to `mayDiscardRun`.
 * @property {() => Promise<boolean>} mayDiscardRun
 * @property {(notice: Notice) => void} notify
 * @property {(question: Question) => Promise<boolean>} confirm
 * @property {<T>(work: () => T | Promise<T>) => Promise<T | undefined>} attempt Runs `work`, and
 *   shows what it throws as a notice.
 * @property {(...files: File[]) => Promise<void>} openFile Hands one to the panel for its kind. The
 *   others may be a model's includes.
 * @property {(name: string, open: (value: string) => unknown) => void} onLink Calls `open` when
 *   the page is opened at, or moved to, `#name=value`. See `PanelEntry.links`.
 */

export {};
