/** A slider over whole numbers from 0, whose place always follows the value that it is given. */
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";

/**
 * @param {object} options
 * @param {string} options.id
 * @param {string} options.label
 * @param {string} options.text The value as a screen reader says it.
 * @param {number} options.value
 * @param {number} options.last
 * @param {boolean} options.disabled
 * @param {(value: number) => unknown} options.onInput
 */
export function scrubber({ id, label, text, value, last, disabled, onInput }) {
  /** @param {Event} event */
  const slide = (event) => onInput(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  return html`<input
    id=${id}
    type="range"
    min="0"
    max=${last}
    style="--filled: ${last > 0 ? (100 * value) / last : 0}%"
    aria-label=${label}
    aria-valuetext=${text}
    ?disabled=${disabled}
    .value=${live(String(value))}
    @input=${slide}
  />`;
}
