// Redraws the manual's example figures, with the commands that docs/do/figures.md gives.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const DOCS = new URL("../../docs/", import.meta.url);
const FGC = fileURLToPath(new URL("../cli/main.js", import.meta.url));

const page = readFileSync(new URL("do/figures.md", DOCS), "utf8");
const matches = (/** @type {RegExp} */ pattern) => [...page.matchAll(pattern)];
const cwd = mkdtempSync(join(tmpdir(), "fgc-figures-"));
try {
  for (const [, name, text] of matches(/Save this as `(.+)`:\n\n```json\n([^`]+)```/g)) {
    writeFileSync(join(cwd, name), text);
  }
  for (const [, line] of matches(/^fgc (.+)$/gm)) {
    execFileSync(process.execPath, [FGC, ...line.split(" ")], { cwd });
  }
  mkdirSync(new URL("images/figures", DOCS), { recursive: true });
  for (const [, name] of matches(/\.\.\/images\/figures\/([\w.-]+)/g)) {
    copyFileSync(join(cwd, name), new URL(`images/figures/${name}`, DOCS));
    console.log(`wrote  docs/images/figures/${name}`);
  }
} finally {
  rmSync(cwd, { recursive: true });
}
