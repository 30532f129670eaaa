/** The choice between the dark and the light style, which the manual shares. */

const STORAGE_KEY = "fgc-lab.style";

/** @returns {"dark" | "light"} */
export function preferredStyle() {
  try {
    return localStorage.getItem(STORAGE_KEY) === "light" ? "light" : "dark";
  } catch {
    return "dark";
  }
}

/** @param {"dark" | "light"} style */
export function wearStyle(style) {
  document.documentElement.dataset.style = style;
}

/**
 * @param {import("../store.js").Store} store
 * @param {"dark" | "light"} style
 */
export function chooseStyle(store, style) {
  wearStyle(style);
  store.set({ style });
  try {
    localStorage.setItem(STORAGE_KEY, style);
  } catch {
    // Without storage the choice lasts until the page is closed.
  }
}
