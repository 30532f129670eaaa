import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { packLink, packRun, unpackRun } from "../../../web/live/link.js";
import { parseScene, sceneText } from "../../../web/scene/document.js";
import { inProject } from "../../paths.js";

const RUN = {
  scene: { name: "Ölsee 🚀", bodies: [{ controlled: true, position: [8.125, 0.1] }] },
  algorithm: "fmc",
  settings: { walkers: 16, inertial: false },
  seed: 4294967295,
  physics: 1,
  planner: 1,
};

test("a link holds the whole set-up, in characters that no mail program mangles", async () => {
  const link = await packRun(RUN);
  assert.match(link, /^[\w-]+$/);
  assert.deepEqual(await unpackRun(link), RUN);
});

test("a link of version 1 still opens", async () => {
  const link = readFileSync(inProject("tests/fixtures/run-link-v1.txt"), "utf8").trim();
  assert.deepEqual(await unpackRun(link), RUN);
});

test("a link of version 2 opens, with its scene's problem", async () => {
  const link = readFileSync(inProject("tests/fixtures/run-link-v2.txt"), "utf8").trim();
  const { scene, physics, planner } = await unpackRun(link);
  assert.deepEqual([scene.problem.parameters.mark.value, physics, planner], [8, 2, 2]);
});

test("a link that is cut short or altered is refused, never misread", async () => {
  const link = await packRun(RUN);
  for (let at = 0; at < link.length - 1; at += 3) {
    await assert.rejects(unpackRun(link.slice(0, at)), { code: "broken_link" });
    const altered = link.slice(0, at) + (link[at] === "A" ? "z" : "A") + link.slice(at + 1);
    const outcome = await unpackRun(altered).catch(({ code }) => code);
    // The last byte of a deflate stream has spare bits.
    if (outcome !== "broken_link") assert.deepEqual(outcome, RUN);
  }
});

test("a refusal names its cause", async () => {
  const refusals = [
    [{ ...RUN, version: 3 }, /newer version/],
    [{ ...RUN, version: 1, seed: -1 }, /no valid seed/],
    [{ ...RUN, version: 1, scene: [] }, /no valid scene/],
    [{ ...RUN, version: 1, planner: "2" }, /no valid planner version/],
    [null, /no valid version/],
    [" ".repeat(10 * 2 ** 20), /more than 9 MiB/],
  ];
  for (const [value, cause] of refusals) {
    await assert.rejects(unpackRun(await packLink(value)), cause);
  }
});

test("a link keeps its scene's digits, and the order of its keys", async () => {
  const text = '{"metadata":{"2":9007199254740993,"1":[0.10000000000000000001]}}';
  const { scene } = await unpackRun(await packRun({ ...RUN, scene: parseScene(text) }));
  assert.equal(sceneText(scene), text);
});
