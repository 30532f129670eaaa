import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const PROJECT = fileURLToPath(new URL("..", import.meta.url));

/** The absolute path of a file of the project. */
export const inProject = (...parts) => join(PROJECT, ...parts);

/** The absolute path of something that make built. */
export const inBuild = (...parts) => resolve(PROJECT, process.env.FGC_BUILD ?? "build", ...parts);

/** An empty folder that is removed when test `t` ends. */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "fgc-test-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
