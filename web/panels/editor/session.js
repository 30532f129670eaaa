/**
 * Ties the draft to the page: which scene it starts from, keeping it in the library, and applying it.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Check } from "../../editor/draft.js"
 * @import { StoredScene } from "../../editor/scene-library.js"
 * @import { App } from "../panel.js"
 */
import { Editor } from "../../editor/editor.js";
import { SceneLibrary } from "../../editor/scene-library.js";
import { sceneText } from "../../scene/document.js";
import { download } from "../files.js";
import { ownController } from "../selectors.js";
import { EMPTY_ARENA, replaceDraft } from "./file-tab.js";

/** @type {(a: unknown, b: unknown) => boolean} */
const sameScene = (a, b) => a === b || sceneText(a) === sceneText(b);

export class Session {
  /** The editor opened on earlier work, which differs from the running scene. */
  isResumed = false;
  library = new SceneLibrary(() => localStorage);
  /** Counted, so that the panel can tell when to list the library again. */
  deletions = 0;
  #app;
  #check;
  /** The draft as it was last taken from the run or applied to it: one with no work to lose. @type {SceneDocument | null} */
  #clean;
  /** The draft as it was last offered to the library. */
  #seen;

  /**
   * @param {App} app
   * @param {Check} check
   * @param {() => void} onChange
   */
  constructor(app, check, onChange) {
    this.#app = app;
    this.#check = check;
    const earlier = this.library.toResume();
    const stored = earlier && this.#compile(earlier);
    // A recording plays without the plugins that its scene names, but such a scene cannot be edited.
    const running = app.store.get().document;
    this.#seen = stored ?? (running && check(running).valid ? running : EMPTY_ARENA);
    this.#clean = stored ? null : this.#seen;
    this.editor = new Editor(this.#seen, check, () => {
      this.#store();
      onChange();
    });
    if (stored) Object.assign(this.editor.draft.origin, { key: earlier.key, text: earlier.text });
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
    this.library.putAside();
  }

  /** @param {StoredScene} scene */
  openStored(scene) {
    const { key, name, text } = scene;
    const document = this.#compile(scene);
    if (document) replaceDraft(this, `Open ${name}`, document, { key, text });
  }

  /** A deleted scene that is open stays open, and is kept again if it is edited. @param {StoredScene} scene */
  deleteStored({ key }) {
    const { origin } = this.editor.draft;
    if (origin.key === key) origin.key = undefined;
    this.library.remove(key);
    this.deletions++;
    this.editor.onChange();
  }

  /** Goes on under another name, and leaves the scene in the library as it is. */
  copy() {
    const { document, description } = this.editor.draft;
    const name = `${description.scene.name} copy`;
    replaceDraft(this, "Work on a copy", { ...document, name }, {});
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

  #follow() {
    const running = this.#app.store.get().document;
    this.isResumed = false;
    if (!running) return;
    this.#clean = running;
    if (this.isApplied) return;
    replaceDraft(this, "Edit the running scene", running, this.library.originOf(running));
  }

  /** @param {StoredScene} scene */
  #compile({ name, text }) {
    const checked = this.#check(text);
    if (checked.valid) return checked.document;
    this.#app.notify({
      level: "warning",
      text: `Your scene "${name}" is kept, but does not open here. ${checked.diagnostics[0].message}`,
      action: { label: "Download it", run: () => download("draft.json", text, "application/json") },
    });
    return undefined;
  }

  #store() {
    const { document, origin } = this.editor.draft;
    if (document === this.#seen) return;
    this.#seen = document;
    this.isResumed = false;
    if (this.library.keep(origin, document)) return;
    this.#app.notify({
      level: "warning",
      key: "draft-storage",
      text: "This browser cannot store the draft, so a reload would lose it. Under File, export it, or delete other scenes.",
    });
  }
}
