/**
 * The controls that panels are made of. Each takes plain data, returns a lit-html template, and
 * carries its own label and line of help. `id` becomes the input's, so it must be unique.
 */
import { html, nothing } from "lit-html";
import { ifDefined } from "lit-html/directives/if-defined.js";
import { live } from "lit-html/directives/live.js";
import { icon } from "./icons.js";
import { complain, keptValue, readNumber, restoreField } from "./typed-input.js";

/**
 * @typedef {object} Field
 * @property {string} id
 * @property {string} label
 * @property {string} [help]
 * @property {string} [unit]
 * @property {string} [error] Shown in place of the help.
 * @property {boolean} [pending] Marks an edit that has not been applied.
 * @property {boolean} [mixed] It stands for several things whose values differ.
 * @property {boolean} [disabled]
 */

/**
 * @typedef {object} NumberField
 * @property {number | undefined} value
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step] Of the slider. Typed values need not keep to it.
 * @property {boolean} [integer]
 * @property {{ placeholder: string, onClear: () => void }} [optional] It may be left empty.
 * @property {(value: number) => void} onChange Called only with a number in range.
 */

const MIXED = "varies";

/** @type {Record<string, number | undefined>} */
const ARROW_STEPS = { ArrowUp: 1, ArrowDown: -1 };

/** @param {Event} event */
function inputOf(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}

/**
 * The browser's own number input drops what it does not expect, so that "0,3" becomes 3.
 * @param {Field & NumberField} options
 */
function numberInput(options) {
  const { min = -Infinity, max = Infinity } = options;
  /** @param {Event} event */
  const commit = (event) => {
    const input = inputOf(event);
    const typed = input.value.trim();
    const { value, problem } = readNumber(typed, options);
    if (typed === "" && options.optional) {
      options.optional.onClear();
    } else if (problem) {
      restoreField(input);
      complain(input, typed ? `${typed} was not used. ${problem}` : problem);
    } else {
      options.onChange(value);
    }
  };
  /** @param {KeyboardEvent} event */
  const stepWithArrows = (event) => {
    const step = ARROW_STEPS[event.key];
    const { value, problem } = readNumber(inputOf(event).value, options);
    if (step && !problem) {
      event.preventDefault();
      options.onChange(Math.min(max, Math.max(min, Number((value + step).toPrecision(15)))));
    }
  };
  // A phone's decimal keypad has no minus sign.
  return html`<input
    id=${options.id}
    class="number"
    inputmode=${min >= 0 ? "decimal" : "text"}
    autocomplete="off"
    placeholder=${ifDefined(options.mixed ? MIXED : options.optional?.placeholder)}
    aria-describedby="${options.id}-help"
    ?disabled=${options.disabled}
    ${keptValue(String(options.value ?? ""))}
    @input=${(/** @type {Event} */ event) => complain(inputOf(event), "")}
    @keydown=${stepWithArrows}
    @change=${commit}
  />`;
}

/**
 * A label, a control beside it and a line of help under both.
 * @param {Field} options
 * @param {unknown} control Its input has `options.id`.
 * @param {unknown} [below] Put on a line of its own, before the help.
 */
export function field({ id, label, unit, help, error, pending }, control, below = nothing) {
  return html`<div class="field ${pending ? "pending" : ""}">
    <label for=${id}>
      ${label} ${unit ? html`<span class="unit">${unit}</span>` : nothing}
      ${pending ? html`<span class="visually-hidden">(not applied)</span>` : nothing}
    </label>
    ${control} ${below}
    <p class="field-problem" role="alert"></p>
    <p id="${id}-help" class=${error ? "help error" : "help"}>${error || help || nothing}</p>
  </div>`;
}

/** @param {Field & NumberField} options */
export function numberField(options) {
  return field(options, numberInput(options));
}

/**
 * `curve` above 1 gives small values more of the slider's length.
 * @typedef {NumberField & { value: number, min: number, max: number, curve?: number }} Slider
 */

/** A number with a slider. @param {Field & Slider} options */
export function sliderField(options) {
  return field(options, numberInput(options), slider(options));
}

/** @param {Pick<Field, "label" | "disabled"> & Slider} options */
export function slider(options) {
  const { min, max, value, curve = 1 } = options;
  const share = max > min ? Math.min(1, Math.max(0, (value - min) / (max - min))) : 0;
  const position = share ** (1 / curve);
  /** @param {Event} event */
  const slide = (event) => {
    const exact = min + (max - min) * inputOf(event).valueAsNumber ** curve;
    options.onChange(Math.min(max, Math.max(min, roundForSlider(exact, options))));
  };
  return html`<input
    type="range"
    min="0"
    max="1"
    step=${sliderStep(options)}
    style="--filled: ${position * 100}%"
    aria-label="${options.label} slider"
    aria-valuetext=${value}
    ?disabled=${options.disabled}
    .value=${String(position)}
    @input=${slide}
  />`;
}

/** @param {NumberField & { min: number, max: number }} options */
function sliderStep({ min, max, integer }) {
  return integer && max - min < 200 && max > min ? 1 / (max - min) : 0.005;
}

/**
 * @param {number} value
 * @param {NumberField} options
 */
function roundForSlider(value, { integer, step }) {
  if (integer) {
    return Math.round(value);
  }
  const stepped = step ? Math.round(value / step) * step : value;
  return Number(stepped.toPrecision(3));
}

/**
 * Text that `onChange` refuses stays in the field, with the complaint, until it is mended or Esc.
 * @param {Field & { value: string, placeholder?: string,
 *   onChange(value: string, refuse: (complaint: string) => void): void }} options
 */
export function textField(options) {
  /** @param {Event} event */
  const commit = (event) => {
    const input = inputOf(event);
    input.removeAttribute("aria-invalid");
    complain(input, "");
    options.onChange(input.value, (complaint) => {
      input.setAttribute("aria-invalid", "true");
      complain(input, `${complaint.replace(/\.$/, "")}. Mend it, or press Esc.`);
    });
  };
  const input = html`<input
    id=${options.id}
    type="text"
    placeholder=${ifDefined(options.mixed ? MIXED : options.placeholder)}
    aria-describedby="${options.id}-help"
    ?disabled=${options.disabled}
    ${keptValue(options.value)}
    @change=${commit}
  />`;
  return field(options, input);
}

/**
 * @param {Field & { value: string, options: { value: string, label: string }[],
 *   onChange(value: string): void }} options
 */
export function selectField(options) {
  const select = html`<select
    id=${options.id}
    aria-describedby="${options.id}-help"
    ?disabled=${options.disabled}
    @change=${(/** @type {Event} */ event) => options.onChange(inputOf(event).value)}
  >
    ${options.mixed ? html`<option disabled .selected=${live(true)}>(${MIXED})</option>` : nothing}
    ${options.options.map(
      ({ value, label }) =>
        html`<option value=${value} .selected=${live(!options.mixed && value === options.value)}>${label}</option>`,
    )}
  </select>`;
  return field(options, select);
}

/** @param {Field & { value: boolean, onChange(value: boolean): void }} options */
export function switchField(options) {
  const input = html`<input
    id=${options.id}
    type="checkbox"
    role="switch"
    aria-describedby="${options.id}-help"
    ?disabled=${options.disabled}
    .checked=${live(options.value)}
    @change=${(/** @type {Event} */ event) => options.onChange(inputOf(event).checked)}
  />`;
  return field(options, input);
}

/**
 * @param {{ label: string, onClick: () => unknown, id?: string, help?: string, icon?: string,
 *   kind?: "primary" | "quiet" | "danger", iconOnly?: boolean, pressed?: boolean,
 *   disabled?: boolean }} options `help` is its tooltip.
 */
export function button(options) {
  const { label, iconOnly, kind = "" } = options;
  return html`<button
    type="button"
    id=${ifDefined(options.id)}
    class="button ${kind} ${iconOnly ? "icon-only" : ""}"
    title=${ifDefined(options.help ?? (iconOnly ? label : undefined))}
    aria-pressed=${ifDefined(options.pressed)}
    ?disabled=${options.disabled}
    @click=${() => options.onClick()}
  >
    ${options.icon ? icon(options.icon) : nothing}
    <span class=${iconOnly ? "visually-hidden" : "button-label"}>${label}</span>
  </button>`;
}

/**
 * A row of buttons, with an optional line of help under it.
 * @param {unknown[]} buttons
 * @param {string} [help]
 */
export function buttonRow(buttons, help) {
  return html`<div class="buttons">${buttons}</div>
    ${help ? html`<p class="help">${help}</p>` : nothing}`;
}

/**
 * @param {string} title
 * @param {unknown} content
 */
export function section(title, content) {
  return html`<section class="section"><h2>${title}</h2>${content}</section>`;
}

/**
 * A section that can be folded away.
 * @param {string} title
 * @param {unknown} content
 * @param {{ open?: boolean }} [options]
 */
export function foldingSection(title, content, { open = false } = {}) {
  return html`<details class="section" ?open=${open}><summary>${title}</summary>${content}</details>`;
}

/**
 * Named figures, one a line.
 * @param {{ label: string, value: unknown, help?: string, id?: string }[]} rows
 */
export function readout(rows) {
  return html`<dl class="readout">
    ${rows.map(
      ({ label, value, help, id }) => html`<div>
        <dt>${label}</dt>
        <dd id=${ifDefined(id)}>${value}</dd>
        ${help ? html`<dd class="help">${help}</dd>` : nothing}
      </div>`,
    )}
  </dl>`;
}
