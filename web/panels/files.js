/** Moving files and text between the page and the user's machine. */
import { endsAs, MODEL_EXTENSIONS } from "../scene/scene-file.js";

/** The browser reads the URL after the click returns, so it has to outlive the click. */
const DOWNLOAD_URL_LIFE_MS = 60_000;

/**
 * @param {string} name
 * @param {Blob | BlobPart} content
 * @param {string} [type]
 */
export function download(name, content, type = "application/octet-stream") {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_URL_LIFE_MS);
}

/**
 * Opens the system's file chooser.
 * @param {string[]} extensions Each with its dot.
 * @param {boolean} [multiple]
 * @returns {Promise<File[]>}
 */
export function pickFiles(extensions, multiple = true) {
  return new Promise((resolve) => {
    const input = document.createElement("input");
    input.type = "file";
    input.multiple = multiple;
    input.accept = extensions.join(",");
    input.addEventListener("change", () => resolve([...(input.files ?? [])]));
    input.addEventListener("cancel", () => resolve([]));
    input.click();
  });
}

/** @param {string[]} extensions */
export async function pickFile(extensions) {
  return (await pickFiles(extensions, false)).at(0) ?? null;
}

/**
 * Says that a file was opened. What its import left out stays until it has been read.
 * @param {import("./panel.js").App} app
 * @param {File} file
 * @param {string[]} notes
 */
export function announceOpened(app, file, notes) {
  const isModel = endsAs(file.name, MODEL_EXTENSIONS);
  const advice = isModel
    ? " A model has no goal: give it one in the Problem tab, or drive it."
    : "";
  const text = [`Opened ${file.name}.${advice}`, ...notes].join("\n");
  app.notify({ key: "opened", text, level: isModel && notes.length > 0 ? "warning" : "info" });
}

/**
 * Puts `#name=value` in the address bar and copies the address.
 * @param {string} name
 * @param {string} value
 * @returns {Promise<boolean>} False when the browser withheld the clipboard.
 */
export async function copyLink(name, value) {
  history.replaceState(null, "", `#${name}=${value}`);
  try {
    await navigator.clipboard.writeText(location.href);
    return true;
  } catch {
    return false;
  }
}

/** Takes a link out of the address bar, if it is of one of these kinds. @param {string[]} names */
export function dropLink(...names) {
  if (names.some((name) => location.hash.startsWith(`#${name}=`))) {
    history.replaceState(null, "", location.pathname + location.search);
  }
}
