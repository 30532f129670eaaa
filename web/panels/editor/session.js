/**
 * Ties the draft to the page: which scene it starts from, keeping it across reloads, and applying it.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Check } from "../../editor/draft.js"
 * @import { App } from "../panel.js"
 */
import { DEFAULT_CONTROLLER, resolveController } from "../../../controllers/defaults.js";
import { hasController } from "../../../controllers/registry.js";
import { createDraftStore } from "../../editor/draft-store.js";
import { Editor } from "../../editor/editor.js";
import { download } from "../files.js";
import { EMPTY_ARENA, replaceDraft } from "./file-tab.js";

/** @type {(a: unknown, b: unknown) => boolean} */
const sameScene = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * Where the user has departed from the running scene's recommendation. That outlives an edit;
 * the rest is recommended anew.
 * @param {import("../store.js").State} state
 */
function ownController({ run, status }) {
  if (!run || !status || !hasController(status.algorithm)) return {};
  const { algorithm } = status;
  const usual = resolveController(run.description, { algorithm }).settings;
  const own = Object.entries(status.settings).filter(([key, value]) => value !== usual[key]);
  const recommended = run.description.scene.controller_defaults?.algorithm ?? DEFAULT_CONTROLLER;
  return own.length > 0 || algorithm !== recommended
    ? { algorithm, settings: Object.fromEntries(own) }
    : {};
}

export class Session {
  /** The editor opened on earlier work, which differs from the running scene. */
  isResumed = false;
  #app;
  #storage = createDraftStore(() => localStorage);
  /** The draft as it was last taken from the run or applied to it: one with no work to lose. @type {SceneDocument | null} */
  #clean;
  /** The draft as it was last stored, or found not to need storing. */
  #seen;

  /**
   * @param {App} app
   * @param {Check} check
   * @param {() => void} onChange
   */
  constructor(app, check, onChange) {
    this.#app = app;
    const stored = this.#restore(check);
    // A recording plays without the plugins that its scene names, but such a scene cannot be edited.
    const running = app.store.get().document;
    this.#seen = stored ?? (running && check(running).valid ? running : EMPTY_ARENA);
    this.#clean = stored ? null : this.#seen;
    this.editor = new Editor(this.#seen, check, () => {
      this.#store();
      onChange();
    });
  }

  get isApplied() {
    return sameScene(this.editor.draft.document, this.#app.store.get().document);
  }

  /** Work that has not been applied comes back; otherwise the draft follows the running scene. */
  open() {
    const hasWork = !this.isApplied && !sameScene(this.editor.draft.document, this.#clean);
    if (!hasWork) this.#follow();
    this.isResumed = hasWork;
  }

  takeRunningScene() {
    this.#follow();
    this.#storage.write(null);
  }

  /** @param {boolean} run */
  async apply(run) {
    const { document } = this.editor.draft;
    const options = { ...ownController(this.#app.store.get()), run };
    if (!(await this.#app.loadScene(document, options))) return;
    this.#clean = document;
    this.close();
  }

  close() {
    this.#app.store.set({ mode: "lab" });
  }

  /** The stored draft stays until a real edit replaces it. */
  #follow() {
    const running = this.#app.store.get().document;
    this.isResumed = false;
    if (!running) return;
    this.#clean = running;
    if (this.isApplied) return;
    this.#seen = running;
    replaceDraft(this, "Edit the running scene", running);
  }

  /** @param {Check} check */
  #restore(check) {
    const text = this.#storage.read();
    if (text === null) return undefined;
    const checked = check(text);
    if (checked.valid) return checked.document;
    this.#app.notify({
      level: "warning",
      text: `Your earlier draft does not open here, and your next edit replaces it. ${checked.diagnostics[0].message}`,
      action: { label: "Download it", run: () => download("draft.json", text, "application/json") },
    });
    return undefined;
  }

  #store() {
    const { document } = this.editor.draft;
    if (document === this.#seen) return;
    this.#seen = document;
    this.isResumed = false;
    if (this.#storage.write(document)) return;
    this.#app.notify({
      level: "warning",
      key: "draft-storage",
      text: "This browser cannot store the draft, so a reload would lose it. Export it under File.",
    });
  }
}
