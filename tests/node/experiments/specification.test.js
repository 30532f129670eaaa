import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { draftExperiment } from "../../../web/experiments/experiment.js";
import { inProject } from "../../paths.js";
import { field } from "../small-scenes.js";
import { bench, DUEL, module, SEARCH } from "./support.js";

const second = (changes) => ({ variants: [SEARCH, { ...SEARCH, ...changes }] });
const upTo = (length) => Array.from({ length }, (_, index) => index + 1);

const REFUSALS = [
  [{ variants: undefined }, /variants is missing/],
  [{ variants: [] }, /variants must have 1 to 1000 entries/],
  [{ variants: ["cem"] }, /variants\[0\] must be an object/],
  [{ seed: 3 }, /no field seed\. Did you mean "seeds"/],
  [{ seeds: [1, 1] }, /seeds has 1 twice/],
  [{ seeds: [1, 2.5] }, /seeds\[1\] must be a whole number/],
  [{ seeds: "10" }, /seeds must be a list/],
  [{ seeds: 600_000 }, /1200000 trials, and the limit is 1000000/],
  [{ maxFrames: 0 }, /maxFrames must be a whole number from 1/],
  [{ goal: { metric: "gate", target: 1 } }, /goal\.metric.*Did you mean "gates"/],
  [{ goal: { metric: "gates", target: 0 } }, /goal\.target must be a number above 0/],
  [{ goals: { Feild: { maxFrames: 5 } } }, /goals\.Feild.*Did you mean "Field"/],
  [{ metrics: ["height"] }, /metrics\[0\]: there is no metric "height"/],
  [{ budget: -1 }, /budget must be a number from 1/],
  [{ budget: [10, -1] }, /budget\[1\] must be a number from 1/],
  [{ budget: [10, 10] }, /budget has 10 twice/],
  [{ fit: true }, /fit scales variants\[0\] to a budget, and it has none/],
  [{ blind: "yes" }, /blind must be true or false/],
  [{ jitter: { angle: 45 } }, /jitter\.angle must be a number from 0 to 3\.15/],
  [{ mismatch: { weight: 2 } }, /no field mismatch\.weight/],
  [second({ algorithm: undefined }), /variants\[1\]\.algorithm is missing/],
  [second({ algorithm: "icme" }), /variants\[1\]\.algorithm.*Did you mean "icem"/],
  [second({ horizn: 4 }), /variants\[1\]\.horizn.*Did you mean "horizon"/],
  [second({ horizon: [4, -1] }), /variants\[1\]\.horizon/],
  [second({ horizon: [] }), /variants\[1\]\.horizon must have 1 to/],
  [second({ horizon: upTo(40), walkers: upTo(40) }), /variants\[1\] takes the sweep past 1000/],
  [second({ mismatch: { mass: 0 } }), /variants\[1\]\.mismatch\.mass must be/],
  [second({ settings: { horizon: 3 } }), /variants\[1\]\.horizon is also given under settings/],
];

function refused(spec, message, options) {
  const onProgress = () => assert.fail("Work began.");
  return assert.rejects(bench(spec, { ...options, onProgress }), message);
}

test("a bad specification is refused before any trial, naming the field", async () => {
  for (const [changes, message] of REFUSALS) await refused({ ...DUEL, ...changes }, message);
  await refused(DUEL, /scenes\[1\].*bodies/, { scenes: [field(), { bodies: [] }] });
  await refused(DUEL, /jobs/, { jobs: 0 });
  await refused(DUEL, /shard\.index/, { shard: { index: 3, count: 2 } });
  await refused(DUEL, /fork/, { fork: { row: [1], weights: {} } });
});

test("a specification's text is read however it was saved, or refused at its line", async () => {
  const spec = { ...DUEL, seeds: 1, maxFrames: 1, _note: "café" };
  const text = JSON.stringify(spec, null, 2).replaceAll("\n", "\r\n");
  for (const encoding of ["utf8", "utf16le"]) {
    assert.equal((await bench(Buffer.from(`\uFEFF${text}`, encoding))).spec._note, "café");
  }
  await refused("", /empty/);
  await refused('{\n"seeds": 3,\n}', /not valid JSON at line 3/);
  await refused('{"seeds": 3,\n"seeds": 4}', /seeds is given twice, again at line 2/);
});

test("the manual's specifications, and that of the results, are accepted for every preset", () => {
  const read = (path) => readFileSync(inProject(path), "utf8");
  const { presets } = JSON.parse(read("scenarios/catalog.json"));
  const scenes = presets.map(({ file }) => read(`scenarios/${file}`));
  const ids = presets.map(({ id }) => id);
  const examples = [...read("docs/do/experiments.md").matchAll(/^```json\n(.*?)^```/gms)];
  const specs = [...examples.map((match) => match[1]), read("tools/bench/controllers.json")];
  const drafts = specs.map((spec) => draftExperiment(module, { spec, scenes, ids }).experiment);
  assert.deepEqual(
    drafts.map(({ variants }) => variants.length),
    [2, 6, 17],
  );
  assert.equal(drafts[1].variants[5].name, "icem horizon=32 budget=1000");
});
