import assert from "node:assert/strict";
import { test } from "node:test";
import { useLab } from "../harness.js";
import {
  dropFile,
  enter,
  read,
  ready,
  restarting,
  runTo,
  screenPoint,
  send,
  showTab,
  step,
  until,
  withoutWebGL,
} from "../lab-page.js";

const lab = useLab({ isolated: false });

/** Most panels need no picture, and drawing in software would take most of the time. */
async function openTab(t, preset, tab, options = { prepare: withoutWebGL }) {
  const page = await ready(await lab.open(t, { path: `#preset=${preset}`, ...options }));
  await showTab(page, tab);
  return page;
}

const scene = (page) => read(page, ({ run }) => run.description.scene);

test("Setup: edits wait for Apply and restart, and a track is one click", async (t) => {
  const page = await openTab(t, "mining", "setup");
  await page.selectOption("#vehicle-type", "drone");
  await enter(page, "#vehicle-count", 129);
  await page.getByText("129 was not used. The most is 128.").waitFor();
  await enter(page, "#vehicle-count", 3);
  await enter(page, "#hook-stiffness", 500);
  await page.check("#lethal-walls");
  assert.equal(await page.innerText(".pending-count"), "4 pending");
  assert.equal((await scene(page)).physics.lethal_walls, false);

  await restarting(page, () => page.click("#apply-setup"));
  const { bodies, physics, tethers } = await scene(page);
  const types = bodies.filter((body) => body.controlled).map((body) => body.agent_type);
  assert.deepEqual(types, ["drone", "drone", "drone"]);
  assert.deepEqual([physics.lethal_walls, tethers[0].stiffness], [true, 500]);
  assert.equal(await page.locator(".pending").count(), 0);

  await restarting(page, () => page.click("#preset-racing"));
  await restarting(page, () => page.click("#track-oxbow"));
  assert.match(await page.innerText("#circuit-facts"), /Oxbow · Medium/);
});

test("Setup: a dropped scene's text stays text, and a bad one costs nothing", async (t) => {
  const page = await openTab(t, "racing", "setup");
  const markup = "<img src=x onerror=alert(1)>";
  const document = {
    name: markup,
    description: markup,
    presentation: { task_label: markup, score: { metric: "gates", label: markup } },
    bodies: [{ controlled: true, position: [9, 9] }],
  };
  await restarting(page, () => dropFile(page, "mine.json", JSON.stringify(document)));
  for (const id of ["#scene-name", "#task-label", "#scene-description"]) {
    assert.equal(await page.innerText(id), markup);
  }
  assert.equal(await page.locator("img[src=x]").count(), 0);

  await dropFile(page, "bad.json", '{"bodies":[{"mass":0,"position":[9,9]}]}');
  await page.getByText(/bad\.json was not opened.*bodies\[0\]\.mass/).waitFor();
  await dropFile(page, "photo.png", "");
  await page.getByText(/cannot open photo\.png/).waitFor();
  assert.equal((await scene(page)).name, markup);
});

test("Planner: generated settings, rounds, the Wave population and the real-time clock", async (t) => {
  const page = await openTab(t, "racing", "planner");
  await page.selectOption("#controller", "icem");
  await page.getByText("Planner settings").click();
  await enter(page, "#setting-icem_min_sigma", 0.9);
  await page.locator("#setting-icem_min_sigma-help.error").waitFor();
  await enter(page, "#setting-icem_elite_fraction", 0.1);
  await enter(page, "#setting-walkers", 40);
  await until(page, ({ status }) => status.settings.walkers === 40);

  await page.click("#advance-search");
  await page.getByText(/^Round 1 · 40 samples · 4 elite/).waitFor();
  assert.equal(await page.locator(".round-chart").first().locator(".elite").count(), 4);
  assert.equal(await page.locator(".round-chart polygon").count(), 3);
  await page.click("#advance-search");
  await page.getByText(/^Round 2/).waitFor();
  assert.equal(await read(page, ({ frame }) => frame), 0);

  await page.click("#advance-wave");
  await until(page, ({ world, search }) => world.tick === 6 && search.thinking.tree);

  await page.selectOption("#clock", "realtime");
  await page.click("#run");
  await until(page, ({ frame }) => frame > 20);
  assert.match(await page.innerText("#missed"), /^\d+ missed$/);
});

test("Rewards: edits are pending until applied, and the world stays as it is", async (t) => {
  const page = await openTab(t, "tandem", "rewards");
  const weight = () => read(page, ({ status }) => status.weights.formation);
  const original = await weight();
  await step(page);
  const before = await send(page, { type: "hash" });
  await page.getByLabel("Formation reward slider").fill("1");
  assert.equal(await page.inputValue("#weight-formation"), "100");
  assert.equal(await page.locator(".field.pending").count(), 1);
  assert.equal(await weight(), original);

  await page.click("#apply-weights");
  await until(page, ({ status }) => status.weights.formation === 100);
  assert.deepEqual(await send(page, { type: "hash" }), before);
  await restarting(page, () => page.click("#restart"));
  assert.equal(await weight(), 100);

  await page.click("#reset-weights");
  assert.equal(await page.inputValue("#weight-formation"), "50");
  await page.click("#restore-weights");
  assert.equal(await page.inputValue("#weight-formation"), String(original));
});

test("Rewards: the two coefficients reach FMC", async (t) => {
  const page = await openTab(t, "rocket", "rewards");
  await step(page);
  await enter(page, "#weight-distance_coef", 2.5);
  await page.click("#apply-weights");
  await until(page, ({ status, frame }) => status.settings.distance_coef === 2.5 && frame > 0);
});

test("Drive: sliders play one frame, and the keys drive and brake", async (t) => {
  const page = await openTab(t, "racing", "drive");
  await enter(page, "#channel-0", 0.5);
  await page.click("#apply-action");
  await until(page, ({ frame }) => frame === 1);
  assert.deepEqual(await page.evaluate(() => [...window.fgcApp.pose().action]), [0.5, 0, 0]);

  await page.check("#keyboard-control");
  await page.keyboard.down("w");
  await until(page, ({ world }) => world.bodies[0][2] > 3);
  await page.keyboard.up("w");
  await page.keyboard.down("Space");
  await until(page, ({ world }) => Math.abs(world.bodies[0][2]) < 0.01);
  await page.keyboard.up("Space");
  assert.ok(await page.isChecked("#keyboard-control"));
  assert.equal(await page.innerText("#activity"), "Driving");
  assert.equal(await read(page, ({ status }) => status.decisions), 0);
});

test("Drive: the planner's futures go when the user takes over, and return with it", async (t) => {
  const page = await openTab(t, "racing", "drive");
  await step(page);
  await until(page, ({ search }) => search);
  await page.check("#keyboard-control");
  await until(page, ({ status }) => status.driving);
  assert.equal(await read(page, ({ search }) => search === null), true);
  await page.uncheck("#keyboard-control");
  await step(page);
  await until(page, ({ search }) => search);
});

test("Insight: plots, the forecast, the figures, and one click to make walls lethal", async (t) => {
  const page = await openTab(t, "racing", "insight");
  await runTo(page, 30);
  assert.match(await page.innerText("#forecast-total"), /expects [\d.]+ in all over the next \d+/);
  assert.match(await page.innerText("#plot-terms dl"), /Target progress\s+0\.\d+/);
  assert.match(await page.innerText("#plot-actions dl"), /throttle\s+[\d.]+/);
  assert.match(await page.innerText("#plot-hints dl"), /Route guidance\s+0\.\d+/);
  assert.match(await page.innerText("#forecast"), /Route guidance\s+[\d.]+/);
  assert.equal(await page.innerText("#risk"), "0 of 16");
  assert.match(await page.innerText("#effective-samples"), /^[\d.]+$/);
  assert.match(await page.innerText("#planning-time"), /ms for [\d.]+ ms$/);

  await page.click("#plot-terms .u-over", { position: { x: 5, y: 30 } });
  await until(page, ({ cursor }) => cursor > 0);
  assert.equal(await read(page, ({ search }) => search), null, "the past has no live search");
  await send(page, { type: "back-to-live" });
  await until(page, ({ cursor, search }) => cursor === null && search);
  await restarting(page, () => page.click("#make-lethal"));
  assert.equal((await scene(page)).physics.lethal_walls, true);
  assert.equal(await page.locator("#make-lethal").count(), 0);
});

test("a recorded frame is shown with the search that led to it", async (t) => {
  const page = await openTab(t, "rocket", "insight");
  for (let count = 0; count < 3; count++) await step(page);
  const shown = () => read(page, ({ search }) => [search.decision, search.thinking.tree.count]);
  const live = await shown();
  for (const [frame, decision] of [
    [2, 0],
    [3, 0],
    [(await read(page, (state) => state.frame)) / 3 + 2, 1],
  ]) {
    await send(page, { type: "seek", frame });
    await until(page, ({ cursor }, wanted) => cursor === wanted, frame);
    assert.equal((await shown())[0], decision);
    assert.equal(await page.innerText("#decisions"), `Decision ${decision}`);
  }
  assert.match(await page.innerText("#forecast-total"), /recording/);
  await send(page, { type: "back-to-live" });
  await until(page, ({ cursor }) => cursor === null);
  assert.deepEqual(await shown(), live);
});

test("the view: shortcuts, layers, selecting, and dragging a body to shove it", async (t) => {
  const viewport = { width: 1000, height: 600 };
  const page = await openTab(t, "racing", "insight", { viewport, reducedMotion: "reduce" });
  await page.keyboard.press("v");
  assert.equal(await page.evaluate(() => window.fgcApp.view().cameraMode), "2d");
  await page.click("#layers");
  await page.check("#layer-inspector");
  await page.keyboard.press("Escape");

  const [x, y] = await screenPoint(page, 0);
  await page.mouse.click(x, y);
  await until(page, ({ selectedBody }) => selectedBody === 0);
  await page.mouse.down();
  await page.mouse.move(x, y - 40, { steps: 2 });
  await page.mouse.up();
  await until(page, ({ world }) => world.bodies[0][3] > 3);
  assert.ok(await read(page, ({ world }) => Math.abs(world.bodies[0][2]) < 0.5));
  assert.notEqual(await page.innerText("#inspected-speed"), "0 m/s");

  await page.keyboard.press("n");
  await until(page, ({ status }) => status.decisions === 1 && !status.stepping);
  await restarting(page, () => page.keyboard.press("r"));
  await page.keyboard.press("Space");
  await until(page, ({ status }) => status.running);
});

test("a tab that the scene has little use for is under More, which the keyboard can work", async (t) => {
  const page = await openTab(t, "runner", "setup");
  assert.equal(await page.locator("#tab-drive").count(), 0);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  const others = await page.locator("#other-tabs b").allInnerTexts();
  assert.deepEqual(others, ["Rewards", "Drive"]);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator("#tab-drive:focus").waitFor();
  await page.locator("#keyboard-control").waitFor();
});
