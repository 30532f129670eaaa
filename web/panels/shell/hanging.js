/**
 * Places the popover of class `hanging` under the button that is opening it.
 * @param {Event} event
 */
export function hangFromButton({ currentTarget }) {
  const { bottom, right } = /** @type {HTMLElement} */ (currentTarget).getBoundingClientRect();
  const { style } = document.documentElement;
  style.setProperty("--hang-top", `${bottom + 8}px`);
  style.setProperty("--hang-right", `${innerWidth - right}px`);
}
