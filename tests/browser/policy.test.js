import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadModule, runEpisode } from "../../index.js";
import { madeUpPolicy } from "../node/controllers/made-up-policy.js";
import { inProject } from "../paths.js";
import { useLab } from "./harness.js";
import { dropFile, read, ready, send, showTab, step, until, withoutWebGL } from "./lab-page.js";

const lab = useLab({ isolated: false });
const permissions = ["clipboard-read", "clipboard-write"];
const open = async (t, path) =>
  ready(await lab.open(t, { path, permissions, prepare: withoutWebGL }));

const module = await loadModule();
const [racing, rocket] = ["racing", "rocket"].map((id) =>
  readFileSync(inProject(`scenarios/${id}.json`), "utf8"),
);
const policy = madeUpPolicy(module, racing);

test("a policy is chosen or dropped, plays, travels in a link, and helps a planner", async (t) => {
  const page = await open(t, "#preset=racing");
  await dropFile(page, "rocket.json", madeUpPolicy(module, rocket));
  await page.getByText(/rocket.json cannot be used.*"throttle"/).waitFor();

  await showTab(page, "planner");
  await page.selectOption("#controller", "policy");
  assert.equal(await read(page, ({ status }) => status.algorithm), "predictive");
  const chooser = page.waitForEvent("filechooser");
  await page.click("#setting-policy-choose");
  const file = { name: "kart.json", mimeType: "application/json", buffer: Buffer.from(policy) };
  await (await chooser).setFiles(file);
  await until(page, ({ status }) => status.algorithm === "policy");
  await page.locator("#setting-policy", { hasText: "made up #" }).waitFor();
  assert.doesNotMatch(await page.innerText("body"), /biases/);

  await page.click("#copy-link");
  await page.getByText("Link copied. It reproduces this run bit for bit.").waitFor();
  const friend = await open(t, await page.evaluate(() => navigator.clipboard.readText()));
  await step(friend);
  const options = {
    module,
    scene: racing,
    algorithm: "policy",
    settings: { policy },
    maxFrames: 4,
  };
  assert.equal((await send(friend, { type: "hash" })).hash, (await runEpisode(options)).hash);

  await page.selectOption("#controller", "icem");
  await page.click("#setting-policy-again");
  await until(page, ({ status }) => status.algorithm === "icem" && status.settings.policy);
  await showTab(page, "insight");
  await page.getByText("The policy's help").waitFor();
});
