// A policy's run, alone or with a planner, has the same bits on every build and verifies on each.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadModule, runEpisode } from "../../../index.js";
import { inBuild, inProject } from "../../paths.js";
import { workspace } from "../cli/workspace.js";
import { madeUpPolicy } from "../controllers/made-up-policy.js";
import { runNative } from "./script.js";

const serial = await loadModule();
const threaded = await loadModule({ threads: 3, timeoutMs: 120_000 });

const FRAMES = 40;
const SEARCH = { walkers: 40, horizon: 6, search_iterations: 2, value_weight: 1 };
const WAYS = {
  "plays alone": ["policy", {}],
  "proposes samples": ["icem", { ...SEARCH, policy_samples: 0.5, policy_correction: 0 }],
  "steers the rollouts": ["cma", { ...SEARCH, policy_correction: 0.5 }],
};

for (const preset of ["racing", "runner"]) {
  const { problems, presets } = JSON.parse(readFileSync(inProject("scenarios/catalog.json")));
  const file = inProject(
    "scenarios",
    [...presets, ...problems].find(({ id }) => id === preset).file,
  );
  const scene = readFileSync(file, "utf8");
  const policy = madeUpPolicy(serial, scene);

  for (const [way, [algorithm, settings]] of Object.entries(WAYS)) {
    test(`a policy that ${way} on ${preset} has one hash on every build`, async (t) => {
      const { path, run } = workspace(t, { "policy.json": policy });
      const words = [
        ...["--controller", algorithm, "--policy", path("policy.json"), "--frames", FRAMES],
        ...Object.entries(settings).flatMap((setting) => ["--set", setting.join("=")]),
      ];
      const { hash, frames } = run(`${preset} ${words.join(" ")} --record run.fgcrec`);
      assert.ok(frames > FRAMES / 2);
      const onThreads = async (text) => {
        const options = { module: threaded, threads: 3, scene, algorithm, maxFrames: FRAMES };
        return (await runEpisode({ ...options, settings: { ...settings, policy: text } })).hash;
      };
      assert.equal(await onThreads(policy), hash);
      assert.notEqual(await onThreads(madeUpPolicy(serial, scene, { seed: 2 })), hash);
      for (const build of ["native", "one-lane"]) {
        assert.equal(runNative(build, ["run", file, ...words, "--threads", 2])[0].hash, hash);
        const verified = spawnSync(inBuild(build, "fgc-native"), ["verify", path("run.fgcrec")]);
        assert.equal(verified.status, 0, String(verified.stderr));
      }
    });
  }
}
