// `fgc lab --plugin`, from the command line to a decision made in the planner's worker.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { workspace } from "../node/cli/workspace.js";
import { launchChromium, openPage } from "./harness.js";
import { withoutWebGL } from "./lab-page.js";

const PLUGIN = `
  import { registerController } from "fgc-lab";
  import { THROTTLE } from "./tuning.mjs";
  registerController("creep", {
    label: "Creep",
    create: () => ({ begin() {}, advance: () => true, result: () => ({ action: [THROTTLE, 0, 0] }) }),
  });
`;

test("fgc lab serves an isolated page that plays a user's plugin", async (t) => {
  const files = { "creep.mjs": PLUGIN, "tuning.mjs": "export const THROTTLE = 0.375;" };
  const { start, refuses } = workspace(t, files);
  const server = start("lab --port 0 --plugin creep.mjs");
  const [output] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
  const [url] = String(output).match(/http:\S+/) ?? assert.fail(String(output));
  refuses(`lab --port ${new URL(url).port}`, 1, /is in use/);

  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await openPage(browser, `${url}#preset=racing`, { prepare: withoutWebGL });
  await page.waitForFunction(() => window.fgcApp?.store.get().world);
  assert.ok(await page.evaluate(() => crossOriginIsolated));
  await page.click("#tab-planner");
  await page.selectOption("#controller", "creep");
  await page.waitForFunction(() => window.fgcApp.store.get().status.algorithm === "creep");
  await page.click("#step");
  await page.waitForFunction(() => window.fgcApp.pose().action[0] === 0.375);
  assert.deepEqual(page.errors, []);
});
