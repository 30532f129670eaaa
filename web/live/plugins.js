/** The user's own controllers, metrics, models and environments, as `fgc lab --plugin` serves them. */
import { messageOf } from "./protocol.js";

/**
 * Imports each plugin into this page or worker.
 * @param {string[]} urls
 * @returns {Promise<string[]>} A message for each one that failed. The others still load.
 */
export async function loadPlugins(urls) {
  if (urls.length === 0) {
    return [];
  }
  const fgcLab = await import("../../index.js");
  // Workers have no import maps, so the server points a plugin's "fgc-lab" imports at this.
  Object.assign(globalThis, { fgcLab });
  const failures = [];
  for (const url of urls) {
    try {
      const { default: install } = await import(/* @vite-ignore */ url);
      if (typeof install === "function") {
        await install(fgcLab);
      }
    } catch (error) {
      failures.push(`The plugin ${url.split("/").at(-1)} did not load: ${messageOf(error)}`);
    }
  }
  return failures;
}
