// The command, and the native program, on a scene that states its own problem.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runNative } from "../parity/script.js";
import { PUCK, withProblem } from "../recording/edited-run.js";
import { workspace } from "./workspace.js";

const SEARCH = "--controller fmc --set walkers=16 --set horizon=6 --set frames=6";

function assertSameNatively(args, expected, input) {
  const [{ planningMs, ...result }] = runNative("native", args, input);
  for (const [key, value] of Object.entries(result)) assert.deepEqual(value, expected[key], key);
  return result;
}

test("a run meets the problem's goal under a parameter, which its files keep", (t) => {
  const { run, fgc, path } = workspace(t, { "puck.json": PUCK });
  const options = `${SEARCH} --parameter mark=20`;
  const whole = run(`puck.json ${options} --record run.fgcrec`);
  assert.deepEqual([whole.success, whole.variables.age], [true, whole.frames]);
  const facts = JSON.parse(fgc("info run.fgcrec --json").stdout);
  assert.deepEqual([facts.parameters, facts.goalMet], [{ mark: 20 }, true]);
  assertSameNatively(["run", path("puck.json"), ...options.split(" ")], whole);
  assertSameNatively(["step", path("puck.json"), "-"], whole, JSON.stringify(whole));

  run(`puck.json ${options} --frames 12 --checkpoint half.fgcp`);
  assert.equal(run("--resume half.fgcp").hash, whole.hash);
  assert.equal(runNative("native", ["resume", path("half.fgcp")])[0].hash, whole.hash);
});

test("a failure is named, a variable is a goal, and an unknown parameter is refused", (t) => {
  const doomed = withProblem({ fail: { late: "age >= 9" } });
  const { fgc, path, refuses } = workspace(t, { "puck.json": doomed });
  assert.match(fgc(`run puck.json ${SEARCH}`).stdout, /^Failed \(late\) after 10 frames/);
  const native = (...args) => runNative("native", ["run", path("puck.json"), ...args])[0];
  assert.deepEqual(native().death, { cause: "failed", name: "late" });
  assert.equal(native("--goal", "age=4").frames, 4);
  refuses("run puck.json --parameter marc=1", 2, /no parameter "marc". Did you mean "mark"/);
  assert.match(fgc("validate puck.json").stdout, /1 term, 1 hint, .* 1 failure and a goal\./);
});
