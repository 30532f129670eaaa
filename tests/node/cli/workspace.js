// Runs the fgc command as a user would, in a folder of its own.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inProject, scratchFolder } from "../../paths.js";
import { field } from "../small-scenes.js";

const MAIN = inProject("tools/cli/main.js");

/** A folder that holds field.json and `files`, each given as text or as a JSON value. */
export function workspace(t, files = {}) {
  const cwd = scratchFolder(t);
  for (const [name, content] of Object.entries({ "field.json": field(), ...files })) {
    writeFileSync(join(cwd, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  const argv = (line) => [MAIN, ...line.split(" ").filter(Boolean)];
  const fgc = (line, options) =>
    spawnSync(process.execPath, argv(line), { cwd, encoding: "utf8", ...options });
  return {
    path: (name) => join(cwd, name),
    fgc,
    /** Runs a line of the shell, in which `fgc` is the command. */
    shell(script) {
      const env = { ...process.env, FGC_NODE: process.execPath, FGC_MAIN: MAIN };
      const words = ["-c", `fgc() { "$FGC_NODE" "$FGC_MAIN" "$@"; }; ${script}`];
      return spawnSync("bash", words, { cwd, env, encoding: "utf8" });
    },
    start(line) {
      const child = spawn(process.execPath, argv(line), { cwd });
      t.after(() => child.kill("SIGKILL"));
      return child;
    },
    /** The JSON result, without the one figure that varies. */
    run(line) {
      const { status, stdout, stderr } = fgc(`run ${line} --json`);
      assert.equal(status, 0, stderr);
      const { planningMs, ...result } = JSON.parse(stdout);
      assert.equal(typeof planningMs, "number");
      return result;
    },
    refuses(line, expectedStatus, message) {
      const { status, stdout, stderr } = fgc(line);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /^\s+at /m);
      assert.deepEqual([status, stdout], [expectedStatus, ""], line);
    },
  };
}
