// Files from every released format and physics version still open.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { decodeWorld, Engine } from "../../../wasm/index.js";
import { SceneLibrary } from "../../../web/editor/scene-library.js";
import { Episode } from "../../../web/experiments/episode.js";
import { decodeCheckpoint } from "../../../web/recording/checkpoint.js";
import { Library } from "../../../web/recording/library.js";
import { openRun } from "../../../web/recording/run-file.js";
import { verifyRun } from "../../../web/recording/verify.js";
import { loadDatabase, storageOver } from "../../fixtures/formats/database.js";
import { inProject } from "../../paths.js";
import { module } from "./support.js";

const FOLDER = inProject("tests/fixtures/formats");

async function openSavedRun(database) {
  await loadDatabase(database);
  const library = new Library();
  const [{ id }] = await library.list();
  return library.open(module, id);
}

for (const version of readdirSync(FOLDER).filter((name) => !name.endsWith(".js"))) {
  const read = (name) => new Uint8Array(readFileSync(`${FOLDER}/${version}/${name}`));
  const readJson = (name) => JSON.parse(readFileSync(`${FOLDER}/${version}/${name}`, "utf8"));
  const expected = readJson("expected.json");
  const browser = readJson("browser.json");

  const openers = {
    "run.fgcrec": () => openRun(module, read("run.fgcrec")),
    "run.fgclab": () => openRun(module, read("run.fgclab")),
    "saved run": () => openSavedRun(browser.indexedDB),
  };

  for (const [name, open] of Object.entries(openers)) {
    test(`${version}'s ${name} plays, and verifies under its own physics`, async () => {
      const run = await open();
      const { row } = await run.frame(expected.frames);
      const world = decodeWorld(module.describe(run.head.scene), row);
      assert.deepEqual(world.bodies[0], expected.lastBody);
      assert.ok(run.events.some(({ label }) => label === "A marker"));
      assert.equal((await run.tree(0)).parents[0], -1);
      assert.equal((await run.checkpoint(0)).algorithm, "fmc");
      assert.equal((await verifyRun(run)).status, "verified");
    });
  }

  test(`${version}'s stored draft is found, and is the scene that its state loads into`, () => {
    const items = new Map(Object.entries(browser.localStorage));
    const draft = new SceneLibrary(() => storageOver(items)).toResume().text;
    const engine = new Engine(module, draft);
    engine.restore(read("state.fgcs"));
    assert.deepEqual(engine.world().bodies[0], expected.lastBody);
  });

  test(`${version}'s state loads, and its checkpoint resumes under its own physics`, () => {
    const checkpoint = decodeCheckpoint(module, read("search.fgcp"));
    const engine = new Engine(module, checkpoint.scene);
    engine.restore(read("state.fgcs"));
    assert.deepEqual(engine.world().bodies[0], expected.lastBody);
    const episode = Episode.resume(module, checkpoint, { maxFrames: 30 });
    while (!episode.advance());
    assert.equal(episode.result().hash, expected.resumedHash);
  });
}

test("v2's run with parameters and edits of its formulas verifies", async () => {
  const run = await openRun(module, new Uint8Array(readFileSync(`${FOLDER}/v2/edited.fgcrec`)));
  const { status, frames } = await verifyRun(run);
  assert.deepEqual([status, frames, run.editions.list.length], ["verified", 282, 3]);
});

test("the reader printed in docs/look-up/formats.md reads a run as the library does", async () => {
  const page = readFileSync(inProject("docs/look-up/formats.md"), "utf8");
  const [, source] = page.match(/```js\n([^`]*export function\* readRecords[^`]*)```/);
  const { readRecords } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const bytes = readFileSync(`${FOLDER}/v1/run.fgcrec`);
  const run = await openRun(module, new Uint8Array(bytes));
  const records = [...readRecords(bytes)];
  assert.equal(records.length, run.shelf.entries().length);
  for (const { tag, key, arrays } of records) {
    const ours = [...(await run.read(run.shelf.entry(tag, key))).arrays];
    assert.deepEqual(
      arrays,
      Object.fromEntries(ours.map(([name, each]) => [name, each.values ?? each])),
    );
  }
});
