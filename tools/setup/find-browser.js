import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string[]>} Commands on the PATH, then macOS applications. */
const CANDIDATES = {
  chromium: [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ],
  firefox: ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
};

/**
 * The path of an installed browser. The variables CHROMIUM and FIREFOX overrule the search.
 * @param {string} name "chromium" or "firefox"
 */
export function findBrowser(name) {
  const variable = name.toUpperCase();
  const chosen = process.env[variable];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = (chosen ? [chosen] : CANDIDATES[name])
    .flatMap((file) => (file.includes("/") ? resolve(file) : folders.map((to) => join(to, file))))
    .find((path) => existsSync(path));
  if (!found) throw new Error(`Found no ${name}. Install it, or set ${variable} to its path.`);
  return found;
}

// As a command, for the set-up script: the exit status says whether the browser is there.
if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(findBrowser(process.argv[2]));
