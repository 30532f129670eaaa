/**
 * Edits an entity, or the whole scene, as JSON. CodeMirror is loaded with this file, on first use.
 * @import { Diagnostic } from "../../../wasm/description.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { Context } from "./context.js"
 */
import { json } from "@codemirror/lang-json";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter } from "@codemirror/lint";
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import { html, render } from "lit-html";
import { checkText } from "../../editor/json-text.js";
import { isError } from "../../scene/checks.js";
import { formatScene } from "../../scene/document.js";
import { nameOf } from "../../scene/entities.js";
import { getAt } from "../../scene/paths.js";
import { button } from "../forms.js";
import { placeOf } from "./json-places.js";
import "./json-dialog.css";

const CHECK_DELAY_MS = 250;

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warning)" },
]);

export class JsonDialog {
  #context;
  #path;
  #title;
  #opened;
  #isDone = false;
  #dialog = document.createElement("dialog");
  #view;

  /**
   * Opens at once.
   * @param {Context} context
   * @param {Path} path [] for the whole scene
   */
  constructor(context, path) {
    this.#context = context;
    this.#path = path;
    this.#title = `${path.length > 0 ? nameOf(path) : "Scene"} JSON`;
    this.#opened = formatScene(getAt(context.editor.draft.document, path));
    this.#view = new EditorView({ doc: this.#opened, extensions: this.#extensions() });
    const dialog = this.#dialog;
    dialog.className = "json-dialog";
    dialog.ariaLabel = this.#title;
    // A browser lets only the first of several Escs be refused, so it must not hear of them.
    dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.defaultPrevented) return;
      event.preventDefault();
      this.#cancel();
    });
    dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      this.#cancel();
    });
    /** The draft survives a reload, but text that is not in it yet would not. @param {Event} event */
    const guardText = (event) => this.#isUntouched || event.preventDefault();
    addEventListener("beforeunload", guardText);
    dialog.addEventListener("close", () => {
      // A phone's Back button can still close it unasked.
      if (!this.#isDone && !this.#isUntouched) return dialog.showModal();
      removeEventListener("beforeunload", guardText);
      this.#view.destroy();
      dialog.remove();
    });
    this.#check();
    document.body.append(dialog);
    dialog.showModal();
    this.#view.focus();
  }

  get #isUntouched() {
    return this.#view.state.doc.toString() === this.#opened;
  }

  #extensions() {
    /** @param {EditorView} view */
    const lint = ({ state }) =>
      this.#check().diagnostics.map((diagnostic) => ({
        ...placeOf(state, this.#path, diagnostic),
        severity: diagnostic.severity,
        message: diagnostic.message,
      }));
    return [
      basicSetup,
      EditorView.lineWrapping,
      json(),
      syntaxHighlighting(COLOURS),
      linter(lint, { delay: CHECK_DELAY_MS }),
      lintGutter(),
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => this.#save() }])),
      EditorView.contentAttributes.of({ "aria-label": this.#title, tabindex: "0" }),
      EditorView.darkTheme.of(this.#context.app.store.get().style === "dark"),
    ];
  }

  #check() {
    const { draft } = this.#context.editor;
    const checked = checkText(
      draft.check,
      draft.document,
      this.#path,
      this.#view.state.doc.toString(),
    );
    render(this.#template(checked.diagnostics), this.#dialog);
    return checked;
  }

  /** @param {Diagnostic[]} diagnostics */
  #template(diagnostics) {
    /** @param {Diagnostic} diagnostic */
    const entry = (diagnostic) =>
      html`<li class=${diagnostic.severity}>
        <button type="button" @click=${() => this.reveal(diagnostic)}>${diagnostic.message}</button>
      </li>`;
    return html`<h2>${this.#title}</h2>
      ${this.#view.dom}
      <ul aria-live="polite">
        ${diagnostics.length > 0 ? diagnostics.map(entry) : html`<li class="valid">The scene compiles.</li>`}
      </ul>
      <div class="buttons">
        ${button({ label: "Cancel", onClick: () => this.#cancel() })}
        ${button({ label: "Save to draft", kind: "primary", help: "Ctrl+Enter", onClick: () => this.#save() })}
      </div>`;
  }

  /** @param {Diagnostic} diagnostic */
  reveal(diagnostic) {
    const { from, to } = placeOf(this.#view.state, this.#path, diagnostic);
    this.#view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.#view.focus();
  }

  #save() {
    const checked = this.#check();
    if (checked.valid) {
      this.#context.editor.draft.edit(`Edit ${this.#title}`, () => ({
        document: checked.document,
      }));
      this.#close();
    } else {
      this.reveal(checked.diagnostics.filter(isError)[0]);
    }
    return true;
  }

  async #cancel() {
    const question = {
      title: "Discard this text?",
      text: "It has not been saved to the draft.",
      confirm: "Discard",
      cancel: "Keep editing",
    };
    if (this.#isUntouched || (await this.#context.app.confirm(question))) this.#close();
  }

  #close() {
    this.#isDone = true;
    this.#dialog.close();
  }
}
