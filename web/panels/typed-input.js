/**
 * What a typed field shows. It holds the value in force, except while it is typed in, and while it
 * keeps refused text that would be costly to type again. Such text is marked `aria-invalid`.
 */
import { nothing } from "lit-html";
import { Directive, directive } from "lit-html/directive.js";

/** @import { ElementPart } from "lit-html" */

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
/** A thousand and more to some readers, and less than a thousand to others. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/**
 * Reads a typed number, with a decimal point or a decimal comma.
 * @param {string} typed
 * @param {{ min?: number, max?: number, integer?: boolean }} limits
 * @returns {{ value: number, problem: string }} `problem` is empty when the value will do.
 */
export function readNumber(typed, { min = -Infinity, max = Infinity, integer }) {
  const text = typed.trim().replace("\u2212", "-");
  const pointed = text.replace(",", ".");
  const value = DECIMAL.test(pointed) ? Number(pointed) : Number.NaN;
  /** @type {[unknown, string][]} */
  const faults = [
    [!Number.isFinite(value), "Enter a number."],
    [AMBIGUOUS.test(text), `Write ${text.replace(",", "")} or ${value}.`],
    [integer && !Number.isInteger(value), "Enter a whole number."],
    [value < min, `The least is ${min}.`],
    [value > max, `The most is ${max}.`],
  ];
  return { value, problem: faults.find(([isSo]) => isSo)?.[1] ?? "" };
}

/**
 * @param {HTMLInputElement} input
 * @param {string} complaint Empty for none.
 */
export function complain(input, complaint) {
  input.closest(".field")?.querySelector(".field-problem")?.replaceChildren(complaint);
}

/** Whether the field, or its panel, refused what was last typed. @param {HTMLInputElement} input */
export function hasComplaint(input) {
  const field = input.closest(".field.point") ?? input.closest(".field");
  return [...(field?.querySelectorAll(".field-problem, .error") ?? [])].some(
    ({ textContent }) => textContent,
  );
}

/** What was refused in one run says nothing of the next. */
export function clearComplaints() {
  for (const line of document.querySelectorAll(".field:not(:has([aria-invalid])) .field-problem")) {
    line.replaceChildren();
  }
}

/** Puts the value in force back. @param {HTMLInputElement} input */
export function restoreField(input) {
  input.value = input.defaultValue;
  input.removeAttribute("aria-invalid");
  complain(input, "");
}

/** Sets an input's text when the value changes, so that a redraw never disturbs typing. */
class KeptValue extends Directive {
  /** @param {string} _text */
  render(_text) {
    return nothing;
  }

  /**
   * @override
   * @param {ElementPart} part
   * @param {[string]} values
   */
  update(part, [text]) {
    const input = /** @type {HTMLInputElement} */ (part.element);
    const settled = document.activeElement !== input && !input.hasAttribute("aria-invalid");
    if (text !== input.defaultValue || (settled && input.value !== text)) {
      input.defaultValue = text;
      restoreField(input);
    }
    return nothing;
  }
}

export const keptValue = directive(KeptValue);
