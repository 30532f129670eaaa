/**
 * A problem as it is being written, while its world runs. The document is always a valid scene.
 * Text that does not compile waits beside it, holds up no other edit, and is tried again after each.
 * @import { Description, SceneDocument } from "../../wasm/description.js"
 * @import { FgcModule } from "../../wasm/module.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Check } from "./draft.js"
 *
 * @typedef {{ message: string, column?: number }} Fault
 *
 * @typedef {object} Typed Text that the running world does not have yet.
 * @property {Path} path
 * @property {string} text
 * @property {Fault} [fault] Why it is not in the document.
 * @property {boolean} [isRefused] By the world, though it compiles. It waits to be typed again.
 */
import { Engine } from "../../wasm/engine.js";
import { codeOf, messageOf } from "../live/protocol.js";
import { checkScene } from "../scene/checks.js";
import { renameEntry, renamingEntry } from "../scene/edits/problem.js";
import { getAt, isWithin, parsePath, samePath, setAt } from "../scene/paths.js";

/** An emptied formula is left out, which gives its default where it has one. @param {Typed} typed */
const formulaOf = ({ path, text }) => (path[1] === "variables" && !text.trim() ? undefined : text);

/** @type {(document: SceneDocument, texts: Typed[]) => SceneDocument} */
const withTexts = (document, texts) =>
  texts.reduce((edited, typed) => setAt(edited, typed.path, formulaOf(typed)), document);

/**
 * As `checkScene`. Whether a start is possible shows only when a world is made from a seed.
 * @param {FgcModule} module
 * @param {SceneDocument | string} source
 * @param {number} [seed]
 * @returns {ReturnType<Check>}
 */
export function checkWithStart(module, source, seed) {
  const checked = checkScene(module, source);
  if (!checked.valid || !checked.document.problem?.start) return checked;
  try {
    new Engine(module, source, { seed }).dispose();
    return checked;
  } catch (error) {
    const fault = { path: "problem.start", code: codeOf(error), message: messageOf(error) };
    return { valid: false, diagnostics: [{ severity: "error", ...fault }] };
  }
}

export class ProblemDraft {
  #check;

  /**
   * @param {Check} check
   * @param {SceneDocument} document
   * @param {Description} description
   * @param {Typed[]} [typed] From before a reload.
   */
  constructor(check, document, description, typed = []) {
    this.typed = typed;
    this.#check = check;
    this.document = document;
    this.description = description;
  }

  /**
   * Goes on from the running scene. Text that it has taken up is no longer waiting.
   * @param {SceneDocument} document
   * @param {Description} description
   */
  follow(document, description) {
    this.document = document;
    this.description = description;
    this.typed = this.typed.filter((typed) => getAt(document, typed.path) !== formulaOf(typed));
  }

  /** Text whose entry has gone lies by, in case that comes back. */
  get waiting() {
    return this.typed.filter(({ path }) => getAt(this.document, path.slice(0, 3)) !== undefined);
  }

  /** @param {Path} path */
  formulaAt(path) {
    const inForce = String(getAt(this.document, path) ?? "");
    const typed = this.typed.find((each) => samePath(each.path, path));
    return { inForce, text: typed?.text ?? inForce, fault: typed?.fault };
  }

  /**
   * It is compiled at the next `settle`.
   * @param {Path} path
   * @param {string} text
   */
  type(path, text) {
    this.typed = [...this.typed.filter((each) => !samePath(each.path, path)), { path, text }];
  }

  /** Takes into the document all the waiting text that compiles. */
  settle() {
    let trying = this.waiting.filter(({ isRefused }) => !isRefused);
    for (const typed of trying) typed.fault = undefined;
    while (withTexts(this.document, trying) !== this.document) {
      const faults = this.#adopt(withTexts(this.document, trying));
      for (const typed of trying) {
        typed.fault = faults.find(({ path }) => isWithin(typed.path, parsePath(path)));
      }
      // A cycle or a limit may be reported at a formula that is not being edited.
      if (!trying.some(({ fault }) => fault) && faults.length > 0) {
        trying[trying.length - 1].fault = { message: faults[0].message };
      }
      trying = trying.filter(({ fault }) => !fault);
    }
  }

  /**
   * Throws the first error, with its `path`, and changes nothing, if the result is no valid scene.
   * @param {(document: SceneDocument, description: Description) => SceneDocument} change
   */
  edit(change) {
    const [fault] = this.#adopt(change(this.document, this.description));
    if (fault) throw Object.assign(new Error(fault.message), { path: fault.path });
  }

  /**
   * @param {Path} entry
   * @param {string} name
   */
  rename(entry, name) {
    this.edit((document) => renameEntry(document, entry, name));
    const renamed = entry.with(-1, name);
    const rewrite = renamingEntry(entry, name);
    this.forget(renamed);
    this.#move(entry, renamed);
    for (const typed of this.typed) typed.text = rewrite(typed.text);
  }

  /**
   * Turns a cost into a reward, or back.
   * @param {Path} formula
   * @param {"cost" | "reward"} kind
   */
  setKind(formula, kind) {
    const moved = formula.with(-1, kind);
    this.edit((document) =>
      setAt(setAt(document, formula, undefined), moved, getAt(document, formula)),
    );
    this.#move(formula, moved);
  }

  /** Drops the text that lies by for an entry. @param {Path} entry */
  forget(entry) {
    this.typed = this.typed.filter(({ path }) => !isWithin(path, entry));
  }

  /** The world would not take the document, so its new text waits again. @param {string} message */
  refuse(message) {
    for (const typed of this.waiting.filter(({ fault }) => !fault)) {
      Object.assign(typed, { fault: { message }, isRefused: true });
    }
  }

  /**
   * @param {Path} from
   * @param {Path} to
   */
  #move(from, to) {
    for (const typed of this.typed.filter(({ path }) => isWithin(path, from))) {
      typed.path = [...to, ...typed.path.slice(from.length)];
    }
  }

  /** @param {SceneDocument} document */
  #adopt(document) {
    const checked = this.#check(document);
    if (!checked.valid) return checked.diagnostics.filter(({ severity }) => severity === "error");
    this.document = document;
    this.description = checked.description;
    return [];
  }
}
