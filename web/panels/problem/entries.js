/**
 * The cards of a problem's entries.
 * @import { Field } from "../../../wasm/types/fields.js"
 * @import { Language, ReadPart } from "../../../wasm/problem.js"
 * @import { ProblemDraft } from "../../editor/problem-draft.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { App } from "../panel.js"
 * @import { State } from "../store.js"
 * @import { ProblemSession } from "./session.js"
 *
 * @typedef {object} Entry
 * @property {App} app
 * @property {State} state
 * @property {ProblemSession} session
 * @property {ProblemDraft} draft
 * @property {Language} language
 * @property {Field[]} fields Of the entry, from the field table.
 * @property {Path} path
 * @property {string} name
 * @property {string} id It follows the entry's place, and so outlasts a renaming.
 */
import { html, nothing } from "lit-html";
import { completionsAt } from "../../editor/completion.js";
import { messageOf } from "../../live/protocol.js";
import { removeEntry, restoreEntry, startTargets } from "../../scene/edits/problem.js";
import { getAt, setAt } from "../../scene/paths.js";
import { button, numberField, selectField, slider, switchField, textField } from "../forms.js";
import { figure, UNKNOWN } from "../numbers.js";
import { formulaInput } from "./formula-input.js";

/** Weights of 0.01 and of 10 are both usual, so the slider is close to logarithmic. */
const WEIGHT_SLIDER = { min: 0, max: 100, curve: 6 };
const KINDS = ["cost", "reward"].map((value) => ({ value, label: value }));

/**
 * What the draft refuses becomes a notice.
 * @param {Pick<Entry, "app" | "session">} entry
 * @param {Parameters<ProblemDraft["edit"]>[0]} change
 * @param {{ isTuning?: boolean }} [options]
 */
export function edit({ app, session }, change, options) {
  return app.attempt(() => session.change((draft) => draft.edit(change), options));
}

/**
 * One field of an entry, as an input needs it.
 * @param {Pick<Entry, "app" | "session" | "draft" | "fields" | "path" | "id">} entry
 * @param {string} key
 * @param {{ isTuning?: boolean }} [options]
 */
export function bind(entry, key, options) {
  const path = [...entry.path, key];
  const {
    default: fallback,
    low,
    high,
    unit,
  } = entry.fields.find(({ name }) => name === key) ?? {};
  return {
    id: `${entry.id}-${key}`,
    value: /** @type {number} */ (getAt(entry.draft.document, path) ?? fallback),
    min: low,
    max: high,
    unit,
    /** @param {unknown} value */
    onChange: (value) => edit(entry, (document) => setAt(document, path, value), options),
  };
}

/** @param {Entry} entry */
function renderName({ app, session, draft, path, name, id }) {
  /** @param {string} to */
  const rename = (to) => session.change((current) => current.rename(path, to.trim()));
  if (path[1] === "goal") return html`<span class="entry-name">when</span>`;
  const caption = { id: `${id}-name`, value: name };
  const targets = () => [...new Set([...startTargets(draft.description), name])];
  const input =
    path[1] === "start"
      ? selectField({
          ...caption,
          label: "Sets",
          options: targets().map((value) => ({ value, label: value })),
          onChange: (to) => app.attempt(() => rename(to)),
        })
      : textField({
          ...caption,
          label: "Name",
          onChange(to, refuse) {
            try {
              rename(to);
            } catch (error) {
              refuse(messageOf(error));
            }
          },
        });
  return html`<div class="entry-name unlabelled">${input}</div>`;
}

/**
 * @param {Entry} entry
 * @param {string} [key] Of the formula in its entry, unless it is the whole entry.
 * @param {{ caption?: string, placeholder?: string }} [words]
 */
function renderFormula({ session, draft, language, path, name, id }, key, words = {}) {
  const at = key ? [...path, key] : path;
  const formula = draft.formulaAt(at);
  const inputId = `${id}-${words.caption ?? "formula"}`;
  const input = formulaInput({
    ...formula,
    id: inputId,
    label: `${name} ${words.caption ?? "formula"}`,
    placeholder: words.placeholder,
    blank: path[1] === "start" ? name : "0",
    complete: (before) => completionsAt(draft.description, language, before),
    onInput: (text) => session.type(at, text),
    onLeave: () => session.settle(),
  });
  const fault = html`<p class="error">${formula.fault?.message}</p>
    <p>The run goes on with <code>${formula.inForce || "none"}</code>. Esc puts that back.</p>`;
  return html`<div class="formula">
    ${words.caption ? html`<span class="help">${words.caption}</span>` : nothing} ${input}
    <div id="${inputId}-fault" class="formula-fault help" role="alert">${formula.fault ? fault : nothing}</div>
  </div>`;
}

/** The entry's value in the world on show. @param {Entry} entry */
function renderValue({ state: { readouts, world }, path: [, part], name, id }) {
  const values =
    part === "variables" ? world?.variables : readouts?.[/** @type {ReadPart} */ (part)];
  const value = getAt(values, [part === "goal" ? "when" : name]);
  const isCondition = part === "goal" || part === "fail";
  let text = UNKNOWN;
  if (typeof value === "number") {
    const shown = isCondition ? String(value !== 0) : figure(value);
    text = Number.isFinite(value) ? shown : "not finite";
  }
  // Not an <output>: a screen reader would read out every change.
  return html`<span class="entry-value" id="${id}-now" data-part=${part} data-value=${text}
    title="Its value in the world on show">${text}</span>`;
}

/** @param {Entry} entry */
function renderRemove({ app, session, draft, path, name }) {
  function remove() {
    const earlier = draft.document;
    try {
      session.change((current) => current.edit((document) => removeEntry(document, path)));
    } catch (error) {
      throw new Error(`"${name}" cannot be removed while ${getAt(error, ["path"])} needs it.`);
    }
    const run = () => edit({ app, session }, (document) => restoreEntry(document, earlier, path));
    app.notify({ key: "problem", text: `Removed "${name}".`, action: { label: "Undo", run } });
  }
  return button({
    label: `Remove ${name}`,
    icon: "trash",
    iconOnly: true,
    kind: "quiet",
    onClick: () => app.attempt(remove),
  });
}

/**
 * Tab goes from the name straight to the formula, so what stands beside the name comes last.
 * @param {Entry} entry
 * @param {unknown} body
 * @param {unknown} beside
 */
function card(entry, body, beside) {
  return html`<div class="entry" role="group" aria-label=${entry.name}>
    ${renderName(entry)} ${body}
    <div class="entry-tools">${beside} ${renderRemove(entry)}</div>
  </div>`;
}

/** @param {Entry} entry */
const renderPlain = (entry) => card(entry, renderFormula(entry), renderValue(entry));

/** @param {Entry} entry */
const renderStart = (entry) => card(entry, renderFormula(entry), nothing);

/** @param {Entry} entry */
function renderVariable(entry) {
  const formulas = [
    renderFormula(entry, "start", { caption: "start", placeholder: "0" }),
    renderFormula(entry, "next", { caption: "next", placeholder: "keeps its value" }),
  ];
  return card(entry, formulas, renderValue(entry));
}

/** @param {Entry} entry */
function renderGoal(entry) {
  const hold = numberField({ ...bind(entry, "hold"), label: "Must hold for" });
  return card(entry, [renderFormula(entry, "when"), hold], renderValue(entry));
}

/** A term or a hint. @param {Entry} entry */
function renderPayment(entry) {
  const { app, session, draft, path, name, id } = entry;
  const kind = getAt(draft.document, [...path, "cost"]) === undefined ? "reward" : "cost";
  const weight = bind(entry, "weight", { isTuning: true });
  const final = bind(entry, "final");
  const body = [
    renderFormula(entry, kind),
    html`<div class="entry-slider">
      ${numberField({ ...weight, label: "Weight" })}
      ${slider({ ...weight, ...WEIGHT_SLIDER, label: `${name} weight` })}
    </div>`,
    path[1] === "hints"
      ? switchField({ ...final, label: "Only at a future's end", value: Boolean(final.value) })
      : nothing,
  ];
  /** @param {string} to */
  const setKind = (to) =>
    session.change((current) => current.setKind([...path, kind], to === "cost" ? to : "reward"));
  const choice = selectField({
    id: `${id}-kind`,
    label: "Kind",
    value: kind,
    options: KINDS,
    onChange: (to) => app.attempt(() => setKind(to)),
  });
  return card(entry, body, [html`<div class="unlabelled">${choice}</div>`, renderValue(entry)]);
}

/** @param {Entry} entry */
function renderParameter(entry) {
  const { draft, path, name, id } = entry;
  const bound = bind(entry, "value");
  const described = draft.description.problem?.parameters.find((each) => each.name === name);
  const written = /** @type {number[] | undefined} */ (getAt(draft.document, [...path, "range"]));
  const [low, high] = written ?? [described?.low ?? 0, described?.high ?? 1];
  /**
   * The range is always written, since the default one would move with the value.
   * @type {(value: number, range: number[]) => unknown}
   */
  const set = (value, range) =>
    edit(entry, (document) => setAt(document, path, { value, range }), { isTuning: true });
  /** @param {number} value */
  const onChange = (value) => set(value, [Math.min(low, value), Math.max(high, value)]);
  /** @type {(label: string, end: number) => unknown} */
  const renderEnd = (label, end) =>
    numberField({
      id: `${id}-end-${end}`,
      label,
      value: [low, high][end],
      onChange: (next) => set(bound.value, [low, high].with(end, next)),
    });
  const body = html`<div class="entry-number unlabelled">
      ${numberField({ ...bound, label: "Value", onChange })}
    </div>
    <div class="entry-range unlabelled">
      ${renderEnd("Slider from", 0)}
      ${slider({ label: name, value: bound.value, min: low, max: high, onChange })}
      ${renderEnd("Slider to", 1)}
    </div>`;
  return card(entry, body, nothing);
}

/** The parts of a problem, in the order of the tab. */
export const PARTS = /** @type {const} */ ([
  { part: "parameters", title: "Parameters", noun: "parameter", render: renderParameter },
  { part: "let", title: "Definitions", noun: "definition", render: renderPlain },
  { part: "terms", title: "Terms", noun: "term", render: renderPayment },
  { part: "fail", title: "Failures", noun: "failure", render: renderPlain },
  { part: "goal", title: "Goal", noun: "goal", render: renderGoal },
  { part: "start", title: "Starts", noun: "start", render: renderStart },
  { part: "variables", title: "Variables", noun: "variable", render: renderVariable },
  { part: "hints", title: "Hints", noun: "hint", render: renderPayment },
  { part: "observe", title: "Observations", noun: "observation", render: renderPlain },
]);
