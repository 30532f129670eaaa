import assert from "node:assert/strict";
import { test } from "node:test";
import { packRun, unpackRun } from "../../../web/live/link.js";
import { useLab } from "../harness.js";
import { enter, read, ready, restarting, send, step, withoutWebGL } from "../lab-page.js";

const lab = useLab({ isolated: false });
const permissions = ["clipboard-read", "clipboard-write"];
const open = async (t, path) =>
  ready(await lab.open(t, { path, permissions, prepare: withoutWebGL }));

async function hashAfterThreeSteps(page) {
  for (let count = 0; count < 3; count++) await step(page);
  return send(page, { type: "hash" });
}

test("a link reproduces an untouched run, and owns up once the run has been touched", async (t) => {
  const page = await open(t, "#preset=racing");
  await page.click("#tab-planner");
  await page.selectOption("#controller", "mppi");
  await enter(page, "#setting-walkers", 24);
  await page.waitForFunction(() => window.fgcApp.store.get().status.settings.walkers === 24);
  await restarting(page, () => enter(page, "#seed", 99));
  await page.click("#tab-rewards");
  await enter(page, "#weight-progress", 3);
  await restarting(page, () => page.click("#apply-weights"));
  const original = await hashAfterThreeSteps(page);
  await page.click("#copy-link");
  await page.getByText("Link copied. It reproduces this run bit for bit.").waitFor();

  const link = await page.evaluate(() => navigator.clipboard.readText());
  const friend = await open(t, link);
  assert.deepEqual(await hashAfterThreeSteps(friend), original);

  await friend.click("#tab-drive");
  await friend.click("#shove-up");
  await friend.getByText("Copy link").click();
  await friend.getByText("After a shove, it holds only the set-up").waitFor();

  const shared = await unpackRun(link.split("#run=")[1]);
  const newer = await packRun({ ...shared, physics: shared.physics + 1 });
  await restarting(friend, () => friend.goto(link.replace(/#.*/, `#run=${newer}`)));
  await friend.getByText(/made with physics version/).waitFor();
});

test("a broken link says why, and leaves a lab that runs", async (t) => {
  const sound = { scene: { bodies: [{ position: [9, 9] }] }, settings: {}, seed: 1, physics: 1 };
  const link = await packRun({ ...sound, algorithm: "fmc" });
  const page = await open(t, `#run=${link.slice(0, -20)}`);
  await page.getByText(/cut short or altered/).waitFor();
  assert.equal(await read(page, ({ presetId }) => presetId), "harvest");

  const refusals = [
    [`#run=${await packRun({ ...sound, algorithm: "oracle" })}`, /no controller "oracle"/],
    [`#run=${await packRun({ ...sound, algorithm: "fmc", scene: {} })}`, /bodies/],
    ["#preset=moon", /no preset called "moon"/],
  ];
  for (const [fragment, cause] of refusals) {
    await page.goto(page.url().replace(/#.*/, fragment));
    await page.locator(".notice", { hasText: cause }).waitFor();
  }
  await step(page);
});
