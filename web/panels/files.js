/** Moving files and text between the page and the user's machine. */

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
 * @returns {Promise<File | null>}
 */
export function pickFile(extensions) {
  return new Promise((resolve) => {
    const input = document.createElement("input");
    input.type = "file";
    input.accept = extensions.join(",");
    input.addEventListener("change", () => resolve(input.files?.[0] ?? null));
    input.addEventListener("cancel", () => resolve(null));
    input.click();
  });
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
