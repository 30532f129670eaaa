import assert from "node:assert/strict";
import { test } from "node:test";
import { useLab } from "../harness.js";
import { dropFile, read, ready, restarting, step, until, withoutWebGL } from "../lab-page.js";

const PLUGINS = {
  "/plugins.json": '["mine.js", "broken.js"]',
  "/broken.js": 'throw new Error("No good.");',
  "/mine.js": `export default function ({ registerAgentModel, registerController, registerSceneMetric }) {
    const controller = (advance) => ({ engine, settings }) => ({
      begin() {},
      advance,
      result: () => ({ action: engine.channels.map(({ high }) => high * (settings.effort ?? 0)) }),
    });
    const parameters = { effort: { label: "Effort", default: 0.25, min: 0, max: 1, step: 0.05 } };
    registerController("steady", { label: "Steady", parameters, create: controller(() => true) });
    registerController("stuck", { create: controller(() => { for (;;); }) });
    registerAgentModel("dot", () => [{ shape: "sphere", size: [1] }]);
    registerSceneMetric("ticks", ({ tick }) => tick);
  }`,
};

function servePlugins({ url }, response) {
  const type = url.endsWith(".js") ? "text/javascript" : "application/json";
  return url in PLUGINS && response.writeHead(200, { "Content-Type": type }).end(PLUGINS[url]);
}

const lab = useLab({ isolated: false });
const labWithPlugins = useLab({ isolated: false, intercept: servePlugins });
const blind = { path: "#preset=racing", prepare: withoutWebGL, allowErrors: /planted/ };
const small = { path: "#preset=racing", viewport: { width: 900, height: 500 } };

function crash(page, name) {
  const worker = page.workers().findLast((each) => each.url().includes(name));
  return worker.evaluate(() => {
    setTimeout(() => {
      throw new Error("planted fault");
    });
  });
}

test("a failed simulation worker says so, and Restart brings back the same set-up", async (t) => {
  const page = await ready(await lab.open(t, blind));
  await page.click("#tab-planner");
  await page.selectOption("#controller", "cem");
  await until(page, ({ status }) => status.algorithm === "cem");
  await crash(page, "simulation-worker");
  const notice = page.locator(".notice", { hasText: /simulation stopped.*planted fault/ });
  await restarting(page, () => notice.getByText("Restart").click());
  await step(page);
  assert.equal(await read(page, ({ status }) => status.algorithm), "cem");
});

test("a failed planner worker says so, and the run carries on from where it was", async (t) => {
  const page = await ready(await lab.open(t, blind));
  await step(page);
  await crash(page, "planner-worker");
  await page.getByText(/planner stopped.*planted fault/).waitFor();
  await step(page);
  assert.equal(await read(page, ({ status }) => status.decisions), 2);
});

test("without WebGL the lab says so and still runs; a lost context can be had again", async (t) => {
  const page = await ready(await lab.open(t, { ...small, prepare: withoutWebGL }));
  const problem = page.locator(".view-problem");
  const drawn = () => page.waitForFunction(() => window.fgcApp.view()?.statistics().triangles > 0);
  assert.match(await problem.innerText(), /no WebGL/);
  await step(page);

  await page.evaluate("window.allowWebGL = true");
  await page.getByText("Try again").click();
  await drawn();
  await page.evaluate(() => {
    const context = window.fgcApp.view().canvas.getContext("webgl2");
    context.getExtension("WEBGL_lose_context").loseContext();
  });
  await page.getByText("Try again").click();
  await problem.waitFor({ state: "detached" });
  await drawn();
  assert.equal(await page.locator(".view-host canvas").count(), 1);
});

test("a search with no survivor says so; the death names its vehicle and offers a restart", async (t) => {
  const page = await ready(await lab.open(t, blind));
  const bodies = [{ controlled: true, position: [60, 20], velocity: [60, 0] }];
  const doomed = JSON.stringify({ physics: { lethal_walls: true }, bodies });
  await restarting(page, () => dropFile(page, "doomed.json", doomed));
  await page.click("#tab-planner");
  await page.selectOption("#controller", "fmc");
  await until(page, ({ status }) => status.algorithm === "fmc");
  await page.click("#advance-search");
  await page.getByText("Every walker died").waitFor();
  assert.match(await page.innerText("#legend"), /Fatal/);
  await page.click("#run");
  await page.locator(".notice", { hasText: "Vehicle hit a wall" }).getByText("Restart").waitFor();
  assert.ok(await page.isDisabled("#run"));
});

test("plugins reach the selector, the worker and the score; bad ones spoil nothing", async (t) => {
  const page = await ready(await labWithPlugins.open(t, blind));
  await page.getByText("The plugin broken.js did not load: No good.").waitFor();
  const presentation = { score: { metric: "ticks", label: "Ticks" } };
  const bodies = [{ controlled: true, position: [9, 9], visual: { model: "dot" } }];
  const scene = JSON.stringify({ presentation, bodies });
  await restarting(page, () => dropFile(page, "ticks.json", scene));
  await page.click("#tab-planner");
  await page.selectOption("#controller", "stuck");
  await until(page, ({ status }) => status.algorithm === "stuck");
  await page.click("#run");
  await until(page, ({ status }) => status.searching);
  await page.click("#run");

  await page.selectOption("#controller", "steady");
  await until(page, ({ status }) => status.algorithm === "steady");
  await step(page);
  assert.equal(await page.inputValue("#setting-effort"), "0.25");
  assert.deepEqual(await page.evaluate(() => [...window.fgcApp.pose().action]), [0.25, 0.25]);
  assert.equal(await page.innerText("#score"), "6");
});
