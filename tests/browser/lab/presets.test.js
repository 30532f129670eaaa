import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import catalog from "../../../scenarios/catalog.json" with { type: "json" };
import { inProject } from "../../paths.js";
import { useLab } from "../harness.js";
import { enter, read, ready, restarting, runTo, runUntil, withoutWebGL } from "../lab-page.js";

const isolated = useLab();
const staticHost = useLab({ isolated: false, base: "/someone/lab/" });
const viewport = { width: 900, height: 560 };

function commandHash(id, frames, ...options) {
  const limit = ["--frames", frames, "--goal", `survival=${frames}`];
  const command = [inProject("tools/cli/main.js"), "run", id, ...limit, ...options, "--json"];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" })).hash;
}

/** The six tasks, and one classic problem for the rest. */
async function checkEveryPreset(page) {
  for (const { id } of [...catalog.presets, { id: "slung-load" }]) {
    await restarting(page, () => page.click(`#preset-${id}`));
    const { frame, hash } = await runTo(page, 18);
    assert.equal(hash, commandHash(id, frame, "--seed", 7), id);
    assert.ok(await read(page, ({ search }) => search.forecast.path.length > 0), id);
    assert.equal(await page.getAttribute(`#preset-${id}`, "aria-pressed"), "true");
  }
  assert.deepEqual(await page.locator(".notice").allInnerTexts(), []);
}

test("with isolation, every preset plans on threads and gives the hash of fgc run", async (t) => {
  const page = await ready(await isolated.open(t, { viewport }));
  assert.equal(await page.innerText("#backend"), "Threaded · 4 threads");
  await checkEveryPreset(page);
  assert.ok(await page.evaluate(() => window.fgcApp.view().statistics().triangles > 0));
});

test("on a static host's sub-path, without isolation, one thread gives the same hashes", async (t) => {
  const page = await ready(await staticHost.open(t, { viewport, prepare: withoutWebGL }));
  assert.equal(await page.innerText("#backend"), "Serial · 1 thread");
  assert.match(await page.getAttribute("#backend", "title"), /isolat/);
  await checkEveryPreset(page);
  const cards = await page.locator(".scene-group button:has(.preview .body)").count();
  assert.equal(cards, catalog.presets.length + catalog.problems.length);
  const manual = await page.locator("a", { hasText: "Manual" }).evaluate(({ href }) => href);
  assert.match(await (await fetch(manual)).text(), /<h1/);
});

test("FMC, chosen in the page with another seed, drives the kart through gates", async (t) => {
  const options = { path: "#preset=racing", viewport, prepare: withoutWebGL };
  const page = await ready(await isolated.open(t, options));
  await page.click("#tab-planner");
  await page.selectOption("#controller", "fmc");
  await restarting(page, () => enter(page, "#seed", 11));
  await runTo(page, 8);
  await enter(page, "#threads", 2);
  await page.getByText("Threaded · 2 threads").first().waitFor();
  const { frame, hash } = await runUntil(page, ({ world }) => world.counters.gates >= 2);
  assert.equal(hash, commandHash("racing", frame, "--seed", 11, "--controller", "fmc"));
  const gates = await read(page, ({ world }) => world.counters.gates);
  assert.equal(await page.innerText("#score-progress"), `${(gates % 16) + 1} / 16`);
});
