/**
 * One formula in CodeMirror: coloured, with completion, and with its fault marked.
 * @import { CompletionContext } from "@codemirror/autocomplete"
 * @import { Fault } from "../../editor/problem-draft.js"
 *
 * @typedef {object} FormulaInput
 * @property {string} id
 * @property {string} label
 * @property {string} text
 * @property {string} inForce What Esc puts back.
 * @property {string} blank The text of a new entry.
 * @property {string} [placeholder]
 * @property {Fault} [fault]
 * @property {(before: string) => ReturnType<typeof import("../../editor/completion.js").completionsAt>} complete
 * @property {(text: string) => void} onInput
 * @property {() => void} onLeave
 */
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { nothing } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";
import { KEYWORDS, NAME, NUMBER, spanAt } from "../../scene/formula-text.js";

const LANGUAGE = StreamLanguage.define({
  token(stream) {
    const isProperty = stream.string[stream.pos - 1] === ".";
    if (stream.match(NUMBER)) return "number";
    if (!stream.match(NAME)) return stream.next() ? "operator" : null;
    if (KEYWORDS.includes(stream.current()) || stream.peek() === "(") return "keyword";
    return isProperty ? "propertyName" : "variableName";
  },
});

const COLOURS = HighlightStyle.define([
  { tag: tags.number, color: "var(--warning)" },
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.propertyName, color: "var(--good)" },
  { tag: tags.operator, color: "var(--text-muted)" },
]);

class FormulaEditor extends AsyncDirective {
  /** @type {EditorView | undefined} */
  #view;
  #options = /** @type {FormulaInput} */ ({});
  /** The text and the fault that the marks were made for. */
  #marked = "";

  /**
   * @param {FormulaInput} options
   * @returns {unknown}
   */
  render(options) {
    if (!this.isConnected) return nothing;
    const isNew = !this.#view;
    this.#options = options;
    this.#view ??= new EditorView();
    const view = this.#view;
    if (isNew || view.state.doc.toString() !== options.text) {
      view.setState(EditorState.create({ doc: options.text, extensions: this.#extensions() }));
      this.#marked = "";
    }
    const marked = JSON.stringify([options.label, options.fault]);
    if (marked !== this.#marked) {
      this.#marked = marked;
      view.dispatch(setDiagnostics(view.state, this.#marks()));
    }
    return view.dom;
  }

  /** @override */
  disconnected() {
    this.#view?.destroy();
    this.#view = undefined;
  }

  #marks() {
    const { text, fault } = this.#options;
    if (!fault) return [];
    const span = fault.column ? spanAt(text, fault.column) : { from: 0, to: text.length };
    return [{ ...span, severity: /** @type {const} */ ("error"), message: fault.message }];
  }

  #extensions() {
    const keys = [
      { key: "Enter", run: (/** @type {EditorView} */ view) => this.#enter(view) },
      { key: "Shift-Enter", run: (/** @type {EditorView} */ view) => this.#enter(view) },
    ];
    return [
      Prec.highest(keymap.of(keys)),
      autocompletion({ override: [(context) => this.#complete(context)], icons: false }),
      keymap.of([{ key: "Escape", run: (view) => this.#restore(view) }]),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      history(),
      LANGUAGE,
      syntaxHighlighting(COLOURS),
      bracketMatching(),
      placeholder(this.#options.placeholder ?? ""),
      EditorView.lineWrapping,
      EditorView.clipboardInputFilter.of((text) => text.replace(/\s*\n\s*/g, " ")),
      EditorView.contentAttributes.of(() => this.#attributes()),
      EditorView.domEventHandlers({
        blur: (_, view) => this.#leave(view),
        focus: (_, view) => this.#selectOnArrival(view),
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.#options.onInput(state.doc.toString());
      }),
    ];
  }

  #attributes() {
    const { id, label, fault } = this.#options;
    return {
      id,
      tabindex: "0",
      "aria-label": label,
      "aria-invalid": String(Boolean(fault)),
      "aria-describedby": `${id}-fault`,
    };
  }

  /** @param {CompletionContext} context */
  #complete({ state, pos, explicit }) {
    const { from, isInvited, options } = this.#options.complete(state.sliceDoc(0, pos));
    // Matches that are equally good keep their order, which has the usual names first.
    const ordered = options.map((option, at) => ({
      ...option,
      sortText: String(at).padStart(6, "0"),
    }));
    return isInvited || explicit ? { from, options: ordered } : null;
  }

  /** Enter takes the name on offer, unless it has been typed in full. @param {EditorView} view */
  #enter(view) {
    const offered = selectedCompletion(view.state)?.label;
    const before = view.state.sliceDoc(0, view.state.selection.main.head);
    if (offered && !before.endsWith(offered) && acceptCompletion(view)) return true;
    this.#options.onLeave();
    // The page is drawn in a microtask, and this one follows it.
    queueMicrotask(() => this.#options.fault || view.contentDOM.blur());
    return true;
  }

  /** Names that were still being looked up would otherwise appear later. @param {EditorView} view */
  #leave(view) {
    closeCompletion(view);
    this.#options.onLeave();
  }

  /** @param {EditorView} view */
  #restore(view) {
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: this.#options.inForce },
    });
    view.contentDOM.blur();
    return true;
  }

  /** A new entry's text is only there to be typed over. @param {EditorView} view */
  #selectOnArrival(view) {
    const { text, blank } = this.#options;
    if (text === blank) view.dispatch({ selection: { anchor: 0, head: text.length } });
  }
}

export const formulaInput = directive(FormulaEditor);
