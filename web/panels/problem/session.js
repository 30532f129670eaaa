/**
 * Ties the problem that is being written to the running world, and to the library of scenes.
 * @import { Description, SceneDocument } from "../../../wasm/description.js"
 * @import { Check } from "../../editor/draft.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { App } from "../panel.js"
 * @import { State } from "../store.js"
 */
import { resolveController } from "../../../controllers/defaults.js";
import { checkWithStart, ProblemDraft } from "../../editor/problem-draft.js";
import { SceneLibrary } from "../../editor/scene-library.js";
import { TypedTexts } from "../../editor/typed-texts.js";
import { codeOf, messageOf, STALE } from "../../live/protocol.js";
import { sceneText } from "../../scene/document.js";
import { readWeights, withTuning } from "../../scene/reward-edits.js";
import { ownController } from "../selectors.js";

/** A pause in the typing, or in a drag that would start the run again at every step. */
const PAUSE_MS = 500;

/** Nothing has happened yet, so the run can start again and stay reproducible. @param {State} state */
const isUntouched = ({ frame, cursor, status }) =>
  frame === 0 && cursor === null && !status?.running && status?.touches.length === 0;

/**
 * @param {Record<string, number>} wanted
 * @param {Record<string, number>} [inForce]
 * @returns {Record<string, number> | undefined} Those that differ, if any do.
 */
function differing(wanted, inForce = {}) {
  const entries = Object.entries(wanted).filter(
    ([name, value]) => Math.fround(value) !== Math.fround(inForce[name]),
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export class ProblemSession {
  #app;
  #library = new SceneLibrary(() => localStorage);
  #texts = new TypedTexts(() => sessionStorage);
  /** By the scene's name, so that unfinished text outlasts a look at another. @type {Map<string, ProblemDraft>} */
  #drafts = new Map();
  /** What the draft was last taken from. @type {unknown[]} */
  #followed = [];
  /** The draft that is ahead of its world. @type {ProblemDraft | null} */
  #ahead = null;
  #changesFormulas = false;
  #isSending = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    addEventListener("beforeunload", (event) => {
      const drafts = [...this.#drafts.values()];
      if (drafts.some(({ waiting }) => waiting.length > 0)) event.preventDefault();
    });
    addEventListener("pagehide", () => {
      for (const [name, { waiting }] of this.#drafts) this.#texts.save(name, waiting);
    });
  }

  /** @type {Check} */
  #check = (source) => checkWithStart(this.#app.module, source, this.#app.store.get().run?.seed);

  /** Of the running scene, with the weights and parameters that are in force. */
  get draft() {
    const { run, document, status } = this.#app.store.get();
    if (!run || !document || !status) return null;
    const { description } = run;
    const { name } = description.scene;
    const draft =
      this.#drafts.get(name) ??
      new ProblemDraft(this.#check, document, description, this.#texts.load(name));
    this.#drafts.set(name, draft);
    const sources = [document, status];
    if (draft !== this.#ahead && sources.some((each, at) => each !== this.#followed[at])) {
      this.#followed = sources;
      draft.follow(withTuning(document, description, status), description);
    }
    return draft;
  }

  /**
   * @param {Path} path
   * @param {string} text
   */
  type(path, text) {
    this.draft?.type(path, text);
    // Half a condition, such as `ship.y` before its `< 1`, would end the world.
    if (path[1] === "fail") clearTimeout(this.#timer);
    else this.#settleSoon();
  }

  /** Compiles what has been typed, and hands the result to the world. */
  settle() {
    this.change(() => {});
  }

  /**
   * Throws if the draft refuses it.
   * @param {(draft: ProblemDraft) => void} work
   * @param {{ isTuning?: boolean }} [options] Weights and parameters need no new segment.
   */
  change(work, { isTuning = false } = {}) {
    const { draft } = this;
    if (!draft) return;
    const before = draft.document;
    work(draft);
    const worked = draft.document;
    draft.settle();
    this.#changesFormulas ||= draft.document !== (isTuning ? worked : before);
    this.#followed = [];
    if (draft.document !== before) this.#ahead = draft;
    if (isTuning && isUntouched(this.#app.store.get())) this.#settleSoon();
    else this.#sendAll();
    this.#app.store.set({});
  }

  #settleSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle(), PAUSE_MS);
  }

  /**
   * @param {SceneDocument} before
   * @param {SceneDocument} document
   * @param {boolean} isTuning Moving a slider alone does not make a scene the user's own.
   */
  #keep(before, document, isTuning) {
    const origin = this.#library.originOf(before);
    if ((isTuning && !origin.key) || this.#library.keep(origin, document)) return;
    this.#app.notify({
      level: "warning",
      key: "draft-storage",
      text: "This browser cannot store the scene, so a reload would lose your formulas. Copy a link, or export it from the editor.",
    });
  }

  /** One at a time: edits that are made meanwhile go together in the next. */
  async #sendAll() {
    const draft = this.#ahead;
    if (!draft || this.#isSending) return;
    this.#isSending = true;
    try {
      for (let sent; draft === this.draft && sent !== draft.document; ) {
        const { document: running } = this.#app.store.get();
        const changesFormulas = this.#changesFormulas;
        this.#changesFormulas = false;
        sent = draft.document;
        await this.#send(sent, draft.description, changesFormulas);
        this.#keep(running ?? sent, sent, !changesFormulas);
      }
    } catch (error) {
      if (codeOf(error) !== STALE) this.#refuse(draft, messageOf(error));
    }
    this.#isSending = false;
    this.#ahead = null;
    this.#app.store.set({});
  }

  /**
   * @param {ProblemDraft} draft
   * @param {string} text
   */
  #refuse(draft, text) {
    draft.refuse(text);
    this.#app.notify({ level: "error", key: "problem", failure: true, text });
  }

  /**
   * @param {SceneDocument} document
   * @param {Description} description
   * @param {boolean} changesFormulas
   */
  async #send(document, description, changesFormulas) {
    const app = this.#app;
    const state = app.store.get();
    const { status } = state;
    if (!status) return;
    // The recommended controller follows the problem, and its look-ahead above all.
    const own = ownController(state);
    const controller = resolveController(description, {
      ...own.settings,
      algorithm: own.algorithm,
    });
    if (isUntouched(state)) {
      const isStarted = await app.restart({ document, ...controller });
      if (!isStarted) throw new Error("The run did not start again, so it lacks this edit.");
    } else if (changesFormulas) {
      await app.send({ type: "edit-problem", scene: sceneText(document) });
      const { algorithm, settings, threads } = status;
      if (JSON.stringify(controller) !== JSON.stringify({ algorithm, settings })) {
        await app.send({ type: "set-controller", ...controller, threads });
      }
    } else {
      await this.#tune(description, status);
      app.store.set({ document });
    }
  }

  /**
   * @param {Description} description
   * @param {NonNullable<State["status"]>} status
   */
  async #tune(description, status) {
    const { send } = this.#app;
    const { parameters: declared = [], hints = [] } = description.problem ?? {};
    const values = Object.fromEntries(declared.map(({ name, value }) => [name, value]));
    const ofHints = Object.fromEntries(hints.map(({ name, weight }) => [name, weight]));
    const parameters = differing(values, status.parameters);
    const weights = differing(readWeights(description), status.weights);
    const hintWeights = differing(ofHints, status.hintWeights);
    if (parameters) await send({ type: "set-parameters", parameters });
    if (weights) await send({ type: "set-weights", weights });
    if (hintWeights) await send({ type: "set-hint-weights", weights: hintWeights });
  }
}
