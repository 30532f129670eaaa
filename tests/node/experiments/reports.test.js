// Stored reports: reading, merging, and writing as CSV and HTML.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import Papa from "papaparse";
import {
  mergeReports,
  readReport,
  recordTrial,
  reportHtml,
  summaryCsv,
  trialsCsv,
} from "../../../index.js";
import { reportJson } from "../../../web/experiments/report/report.js";
import { setAt } from "../../../web/scene/paths.js";
import { inProject } from "../../paths.js";
import { cliff, field } from "../small-scenes.js";
import { bench, DUEL, module, timeless } from "./support.js";

const FIXTURES = inProject("tests/fixtures/reports");

const whole = await bench(DUEL);
const shardsOf = (count, spec = DUEL, options = {}) =>
  Promise.all(
    Array.from({ length: count }, (_, at) =>
      bench(spec, { ...options, shard: { index: at + 1, count } }),
    ),
  );
const rowsOf = (lines) =>
  Papa.parse([...lines].join(""), { header: true, skipEmptyLines: true }).data;

test("a report comes back from its file, and its statistics are not taken on trust", () => {
  assert.deepEqual(readReport([...reportJson(whole)].join("")), whole);
  assert.deepEqual(readReport(setAt(whole, ["summary", 1, "successes"], 3)), whole);
});

/** The first release stored intervals that were too narrow for few seeds, except for success. */
const withoutMeansIntervals = (part) =>
  JSON.parse(JSON.stringify(part), (key, value) =>
    key !== "success" && value?.interval ? { ...value, interval: "left out" } : value,
  );

for (const name of readdirSync(FIXTURES)) {
  test(`the stored report ${name} opens, and plays again under its own physics`, async () => {
    const bytes = readFileSync(`${FIXTURES}/${name}`);
    const [stored, report] = [JSON.parse(bytes), readReport(bytes)];
    for (const key of ["results", "summary", "differences", "perScene"]) {
      assert.deepEqual(withoutMeansIntervals(report[key]), withoutMeansIntervals(stored[key]));
    }
    for (const { index, hash } of report.results) {
      assert.equal((await recordTrial(module, report, index)).result.hash, hash);
    }
  });
}

test("a damaged report is refused by field", () => {
  for (const [path, value, message] of [
    [["format"], "other", /not an experiment's report/],
    [["version"], 3, /format version 3.*Update/],
    [["results", 1, "seed"], 9, /results\[1\]\.seed must be 2/],
    [["results", 1, "reward"], "3", /results\[1\]\.reward must be a number/],
    [["results", 3, "success"], true, /results\[3\]\.success must be false/],
    [["results", 1], whole.results[0], /trial 0 twice/],
    [["variants", 0, "controllers"], [], /variants\[0\]\.controllers/],
    [["scenes", 0, "goal"], null, /scenes\[0\]\.goal/],
  ]) {
    assert.throws(() => readReport(setAt(whole, path, value)), message);
  }
  assert.throws(() => readReport(JSON.stringify(whole).slice(0, -20)), /not valid JSON/);
});

test("shards merge into the whole report, in any order and even when some are empty", async () => {
  for (const count of [1, 4, 8]) {
    assert.deepEqual(timeless(mergeReports((await shardsOf(count)).reverse())), timeless(whole));
  }
});

test("merging refuses shards that are missing, repeated, unfinished or mismatched", async () => {
  const [a, b, c] = await shardsOf(3);
  const refuses = (reports, message) => assert.throws(() => mergeReports(reports), message);
  refuses([], /no reports/);
  refuses([a, c], /missing: 2\/3/);
  refuses([a, b, c, b], /Shard 2\/3 is repeated/);
  refuses([a, b, { ...c, results: c.results.slice(1) }], /reports\[2\] is unfinished/);
  refuses([a, b, { ...c, results: b.results }], /not its shard's/);
  refuses([a, b, whole], /shard\.count differs/);
  refuses([a, b, { ...c, physicsVersion: 99 }], /physicsVersion differs/);
  refuses([a, b, { ...c, plannerVersion: undefined }], /plannerVersion differs/);
  refuses([a, b, { ...c, plugins: [{ name: "mine.js", sha256: "00" }] }], /plugins\[0\] differs/);
  refuses([a, b, (await shardsOf(3, { ...DUEL, maxFrames: 9 }))[2]], /spec\.maxFrames differs/);
  const wider = await shardsOf(3, DUEL, { scene: field({ size: [41, 30] }) });
  refuses([a, b, wider[2]], /scenes\[0\]\.document\.size\[0\] differs/);
});

test("the CSV files hold the report's own numbers", () => {
  assert.deepEqual(
    rowsOf(trialsCsv(whole)).map(({ variant, reward, hash }) => [variant, Number(reward), hash]),
    whole.results.map(({ variant, reward, hash }) => [variant, reward, hash]),
  );
  const row = rowsOf(summaryCsv(whole)).find((each) => each.baseline && each.measure === "reward");
  const { mean, interval, p } = whole.differences[0].measures.reward;
  assert.ok(mean < 0);
  assert.deepEqual([row.mean, row.low, row.high, row.p].map(Number), [mean, ...interval, p]);
});

test("names stay text in a spreadsheet", async () => {
  const risky = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "=1\n2", "007", "1/2", "1e5", "TRUE"];
  const plain = ['a,"b"\nc', "café", "2 karts"];
  const variants = [...risky, ...plain].map((name) => ({ name, algorithm: "random" }));
  const report = await bench(
    { variants, seeds: 1, maxFrames: 1 },
    { scene: field({ name: "=A1" }) },
  );
  for (const rows of [trialsCsv, summaryCsv].map((write) => rowsOf(write(report)))) {
    const names = [...new Set(rows.map(({ variant }) => variant))];
    assert.deepEqual(names, [...risky.map((name) => `'${name}`), ...plain]);
    assert.ok(rows.every(({ scene }) => scene === "'=A1"));
  }
});

test("a hash stays text in a spreadsheet, even one that looks like a number", () => {
  const hashes = ["0012345678901234", "123456789012e345"];
  const results = hashes.map((hash) => ({ ...whole.results[0], hash }));
  const cells = rowsOf(trialsCsv({ ...whole, results })).map(({ hash }) => hash);
  assert.deepEqual(
    cells,
    hashes.map((hash) => `'${hash}`),
  );
});

test("the HTML file has plots, fetches nothing, and keeps names as text", async () => {
  async function pageWith(name) {
    const variants = [name, `${name}2`].map((each) => ({ name: each, algorithm: "random" }));
    const scenes = [field({ name }), cliff()];
    const plugins = [{ name, sha256: name }];
    return reportHtml(await bench({ name, variants, seeds: 2, maxFrames: 1 }, { scenes, plugins }));
  }
  const [plain, marked] = [await pageWith("name"), await pageWith(`"><img src=x>'&amp;`)];
  const syntaxOf = (page) => page.replace(/[^<>"']/g, "");
  assert.equal(syntaxOf(marked), syntaxOf(plain));
  assert.ok(marked.includes("&#34;&#62;&#60;img src=x&#62;&#39;&#38;amp;"));
  assert.match(plain, /class="range-track" style="--from: [\d.]+%/);
  assert.doesNotMatch(plain, /<script|src=|url\(|@import|https?:|NaN|undefined/);
});
