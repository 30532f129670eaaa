/**
 * The scene being edited. Every edit comes through `edit`, which compiles its result first. A bad
 * edit is refused with its place and changes nothing, so the draft is always a valid scene.
 * @import { Diagnostic, SceneDocument } from "../../wasm/description.js"
 * @import { Accepted, Refused } from "../scene/checks.js"
 * @import { Edited } from "../scene/edits/edit.js"
 * @import { Point } from "../scene/geometry.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Origin } from "./scene-library.js"
 *
 * @typedef {(source: SceneDocument | string) => Accepted | Refused} Check
 * @typedef {(document: SceneDocument) => Edited} Change it may throw to refuse
 *
 * @typedef {object} Site where the user made an edit, and so where to say what is wrong with it
 * @property {Point} [at] a place in the world
 * @property {string} [field] the id of a form's field
 *
 * @typedef {Site & { message: string, path: string }} Problem
 */
import { sceneText } from "../scene/document.js";
import { entityAt, inEditorWords } from "../scene/entities.js";
import { samePath } from "../scene/paths.js";
import { History } from "./history.js";

export class Draft {
  /** Why the last edit, or the drag under way, is refused. @type {Problem | null} */
  problem = null;
  /** A drag under way: where it has got to, and its last valid state. @type {{ document: SceneDocument, checked: Accepted } | null} */
  #preview = null;
  /** @type {string | undefined} */
  #lastMergeKey;
  #history;
  #checked;

  /**
   * @param {SceneDocument} document valid
   * @param {Check} check
   * @param {() => void} [onChange]
   */
  constructor(document, check, onChange = () => {}) {
    this.check = check;
    this.onChange = onChange;
    this.#history = new History(document, { text: sceneText(document) });
    this.#checked = this.#compile(document);
  }

  get document() {
    return this.#history.present.document;
  }

  /** Which of the library's scenes this is. */
  get origin() {
    return this.#history.present.origin;
  }

  get selection() {
    return this.#history.present.selection;
  }

  /** The document with the drag under way applied, even while that is refused. */
  get shown() {
    return this.#preview?.document ?? this.document;
  }

  /** Of `shown`, or of the last valid place in the drag. */
  get description() {
    return (this.#preview?.checked ?? this.#checked).description;
  }

  /** @returns {Diagnostic[]} */
  get warnings() {
    return this.#checked.diagnostics;
  }

  get undoLabel() {
    return this.#history.undoLabel;
  }

  get redoLabel() {
    return this.#history.redoLabel;
  }

  /** @param {Path[]} selection */
  select(selection) {
    this.#history.present = { ...this.#history.present, selection };
    this.#lastMergeKey = undefined;
    this.settle();
  }

  /**
   * Makes one undoable step.
   * @param {string} label
   * @param {Change} change
   * @param {Site & { mergeKey?: string, origin?: Origin }} [options] consecutive edits of one
   *   `mergeKey` are one step; an edit with an `origin` brings another scene, not a version of this one
   * @returns {boolean} false when it is refused; `problem` then says why
   */
  edit(label, change, { mergeKey, origin, ...site } = {}) {
    const { edited, checked } = this.#attempt(change, site);
    this.#preview = null;
    if (edited && checked) {
      const { document } = edited;
      const selection =
        edited.selection ??
        this.selection.filter((path) => samePath(entityAt(document, path) ?? [], path));
      if (origin || sceneText(document) !== sceneText(this.document)) {
        const merge = mergeKey !== undefined && mergeKey === this.#lastMergeKey;
        this.#history.record({ document, selection, label, origin: origin ?? this.origin }, merge);
        this.#checked = checked;
        this.#lastMergeKey = mergeKey;
      }
    }
    this.onChange();
    return checked !== undefined;
  }

  /**
   * Shows and checks an edit without making it. It must neither add nor remove entities.
   * @param {Change} change
   * @param {Site} site
   */
  preview(change, site) {
    const { edited, checked = this.#preview?.checked ?? this.#checked } = this.#attempt(
      change,
      site,
    );
    this.#preview = edited ? { document: edited.document, checked } : null;
    this.onChange();
  }

  /** Drops any preview and problem. */
  settle() {
    this.#preview = null;
    this.problem = null;
    this.onChange();
  }

  undo() {
    this.#history.undo();
    this.#arrive();
  }

  redo() {
    this.#history.redo();
    this.#arrive();
  }

  #arrive() {
    this.#checked = this.#compile(this.document);
    this.#lastMergeKey = undefined;
    this.settle();
  }

  /** @param {SceneDocument} document */
  #compile(document) {
    const checked = this.check(document);
    if (!checked.valid) throw new Error(checked.diagnostics[0].message);
    return checked;
  }

  /**
   * @param {Change} change
   * @param {Site} site
   * @returns {{ edited?: Edited, checked?: Accepted }}
   */
  #attempt(change, site) {
    this.problem = null;
    try {
      const edited = change(this.document);
      const checked = this.check(edited.document);
      if (checked.valid) return { edited, checked };
      const [{ message, path }] = checked.diagnostics;
      this.problem = { message: inEditorWords(message), path, ...site };
      return { edited };
    } catch (error) {
      this.problem = {
        message: error instanceof Error ? error.message : String(error),
        path: "",
        ...site,
      };
      return {};
    }
  }
}
