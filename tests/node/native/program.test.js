import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needsPolicy } from "../../../controllers/index.js";
import { listControllers, runEpisode } from "../../../index.js";
import { inBuild, inProject, scratchFolder } from "../../paths.js";
import { SCENES } from "../parity/scenes.js";
import { runNative } from "../parity/script.js";

const RACING = inProject("scenarios/racing.json");

const attempt = (args, input = "") =>
  spawnSync(inBuild("native/fgc-native"), args, { input, encoding: "utf8" });

function fgcRun(...args) {
  const command = [inProject("tools/cli/main.js"), "run", ...args, "--json"];
  return execFileSync(process.execPath, command, { encoding: "utf8" });
}

test("run takes the scene's goal and settings, as fgc run does", (t) => {
  const file = join(scratchFolder(t), "advised.json");
  const advice = { horizon: 5, frames: 4, elites: 1, fmc: { walkers: 12, selection: "best" } };
  const evaluation = { metric: "gates", target: 1, max_frames: 200 };
  const scene = { ...SCENES.lap.scene, controller_defaults: advice, evaluation };
  writeFileSync(file, JSON.stringify(scene));
  const expected = JSON.parse(fgcRun(file, "--controller", "fmc"));
  const [{ planningMs, ...result }] = runNative("native", ["run", file]);
  assert.equal(result.success, true);
  assert.ok(planningMs > 0);
  for (const [key, value] of Object.entries(result)) assert.deepEqual(value, expected[key], key);
});

test("run reaches WebAssembly's hash with every controller that needs no file", async () => {
  const scene = readFileSync(RACING, "utf8");
  for (const { id } of listControllers().filter(({ id }) => !needsPolicy(id))) {
    const settings = { walkers: 12, horizon: 5 };
    const { hash } = await runEpisode({ scene, algorithm: id, settings, seed: 3, maxFrames: 50 });
    const options = ["--set", "walkers=12", "--set", "horizon=5", "--seed", 3, "--frames", 50];
    const [result] = runNative("native", ["run", RACING, "--controller", id, ...options]);
    assert.equal(result.hash, hash, id);
  }
});

test("step arrives at the hash of any run that fgc printed, in every world", () => {
  const printed = fgcRun("racing", "--controller", "random", "--seed", "3", "--frames", "100");
  const worlds = runNative("native", ["step", RACING, "-", "--seed", 3, "--worlds", 2], printed);
  const { hash } = JSON.parse(printed);
  assert.deepEqual([worlds[0].hash, worlds[1].hash, worlds[1].frames], [hash, hash, 100]);
});

test("rate counts the frames that it stepped", () => {
  const [result] = runNative("native", ["rate", RACING, "--worlds", 3, "--rollouts", 2]);
  assert.equal(result.worldFrames, 3 * 2 * 32 * 6);
  assert.ok(result.gatherBytesPerSecond > 0 && result.snapshotBytesPerSecond > 0);
});

test("a scene's warnings are printed, and it still runs", () => {
  const scene = { task: "Harvest", bodies: [{ position: [5, 5], controlled: true }] };
  const { status, stderr } = attempt(["run", "-", "--frames", "1"], JSON.stringify(scene));
  assert.match(stderr, /^warning: .*task is "Harvest".*did you mean "harvest"/);
  assert.equal(status, 0);
});

test("help lists the commands", () => {
  assert.match(attempt(["--help"]).stdout, /fgc-native run .*fgc-native step .*fgc-native rate /s);
  assert.match(attempt(["step", "--help"]).stdout, /^fgc-native step SCENE ACTIONS/);
});

const MISTAKES = [
  [["fly"], "", /no command "fly"/],
  [["run"], "", /argument is missing\nUsage: fgc-native run SCENE/],
  [["run", RACING, "--sed", "1"], "", /unknown option --sed/],
  [["run", RACING, "--seed"], "", /value must follow --seed/],
  [["run", RACING, "--threads", "65"], "", /--threads is "65".*from 1 to 64/],
  [["run", RACING, "--set", "walker=8"], "", /no setting "walker"/],
  [["run", RACING, "--controller", "icme"], "", /no built-in controller "icme".*"icem"/],
  [["run", RACING, "--set", "horizon=0"], "", /horizon/],
  [["run", RACING, "--goal", "laps=1"], "", /no metric "laps"/],
  [["run", "absent.json"], "", /cannot read absent.json/],
  [["run", inProject("scenarios")], "", /cannot read/],
  [["run", "-"], '{"bodies":[{"mass":0}]}', /bodies\[0\]\.mass is 0/],
  [["step", RACING, "-"], "[] trailing", /JSON list/],
  [["step", RACING, "-"], '[{"action":[1],"frames":1}]', /actions\[0\]\.action .* 3 numbers/],
  [["step", RACING, "-"], '[{"action":[1,"x",0],"frames":1}]', /action\[1\] must be a number/],
  [["step", RACING, "-"], '[{"action":[1,0,0],"frames":0.5}]', /frames must be a whole/],
  [["step", RACING, "-"], '[{"action":[1e999,0,0],"frames":1}]', /finite/],
];

test("a mistake ends with status 1 and its cause", () => {
  for (const [args, input, cause] of MISTAKES) {
    const { status, stdout, stderr } = attempt(args, input);
    assert.match(stderr, cause);
    assert.deepEqual([status, stdout], [1, ""]);
  }
});

test("the manual's C example compiles against the installed library, and runs", (t) => {
  const prefix = scratchFolder(t);
  const manual = readFileSync(inProject("docs/look-up/c-interface.md"), "utf8");
  const [, source, printed] = manual.match(/```c\n(.*?)```.*?```text\n(.*?)```/s);
  writeFileSync(join(prefix, "example.c"), source);
  const options = { cwd: prefix, encoding: "utf8", env: { ...process.env, MAKEFLAGS: "" } };
  // Other tests are using the library, so make must not rebuild it.
  const asBuilt = [`BUILD=${inBuild()}`, `--old-file=${inBuild("native/libfgc.so")}`];
  const install = ["-C", inProject(), ...asBuilt, "install-library", `PREFIX=${prefix}`];
  execFileSync("make", install, options);
  const flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-Iinclude/fgc", "-Llib", "-lfgc"];
  execFileSync("cc", ["example.c", ...flags, `-Wl,-rpath,${prefix}/lib`, "-o", "example"], options);
  assert.equal(execFileSync("./example", options), printed);
});
