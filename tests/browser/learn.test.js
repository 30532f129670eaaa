import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Learner } from "../../web/learning/learner.js";
import { homing, job, module, SHORT } from "../node/learning/support.js";
import { useLab } from "./harness.js";
import {
  accessibilityFaults,
  dropFile,
  enter,
  read,
  ready,
  restarting,
  send,
  showTab,
  step,
  until,
  withoutWebGL,
} from "./lab-page.js";

const lab = useLab();
const asked = job(SHORT);

test("a policy is trained and watched, resumed after a reload, saved and run", async (t) => {
  const page = await ready(await lab.open(t, { prepare: withoutWebGL }));
  const stateIs = (text) => page.locator("#learn-state", { hasText: text }).waitFor();
  await restarting(page, () => dropFile(page, "homing.json", JSON.stringify(homing())));
  await step(page);
  const ownRun = await send(page, { type: "hash" });
  await showTab(page, "learn");
  await page.getByText("Settings", { exact: true }).click();
  await enter(page, "#training-threads", 2);
  await page.getByRole("button", { name: "Start learning" }).click();
  await page.getByText("on 2 threads").waitFor();
  await page.keyboard.press("p");
  await stateIs("Paused");
  await page.locator("#rehearsal", { hasText: /Episode [2-9]/ }).waitFor();
  assert.deepEqual(await accessibilityFaults(page), []);
  await page.uncheck("#learn-watch");
  await page.locator("#run").waitFor();
  assert.deepEqual(await send(page, { type: "hash" }), ownRun);

  const framesShown = () => page.textContent("#learn-frames");
  const paused = await framesShown();
  await page.reload();
  await showTab(await ready(page), "learn");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  assert.equal(await framesShown(), paused);
  await page.getByRole("button", { name: "Resume" }).click();
  await page.locator("#learn-frames", { hasNotText: paused }).waitFor();

  await page.getByText("Start again, with other settings").click();
  for (const [key, value] of Object.entries(asked.settings))
    await enter(page, `#training-${key}`, value);
  await page.click("#learn-again");
  const learner = new Learner(module, asked);
  await learner.run();
  await stateIs("Finished");
  await page.locator("#rehearsal-ending", { hasText: "Goal met" }).waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#policy-save")]);
  assert.ok(readFileSync(await download.path(), "utf8") === learner.policy(), "the file differs");

  await page.click("#policy-control");
  await until(
    page,
    ({ status, world, guest }) => status.algorithm === "policy" && world.goalMet && !guest,
  );
  await restarting(page, () => page.click("#policy-help"));
  const { algorithm, settings } = await read(page, ({ status }) => status);
  assert.deepEqual([algorithm, JSON.parse(settings.policy).name], ["cma", "Homing"]);
});
