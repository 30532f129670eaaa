import assert from "node:assert/strict";
import { test } from "node:test";
import { useLab } from "../harness.js";
import {
  accessibilityFaults,
  enter,
  read,
  ready,
  restarting,
  step,
  switchScenes,
  until,
  withoutWebGL,
} from "../lab-page.js";

const lab = useLab({ isolated: false });
const TABS = ["setup", "planner", "rewards", "drive", "insight"];
const viewport = { width: 900, height: 480 };

async function openTab(page, tab) {
  await page.click(`#tab-${tab}`);
  await page.locator("#side-panel h2").first().waitFor();
}

/** The fields and buttons of the open tab that have no line of help. */
function unexplained(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll("#side-panel :is(.field, .buttons)")]
      .filter(
        (each) => !(each.querySelector(".help") ?? each.nextElementSibling)?.textContent.trim(),
      )
      .map((each) => each.textContent),
  );
}

test("axe finds nothing serious in any tab, in either style, and every control has help", async (t) => {
  const options = { path: "#preset=rocket", prepare: withoutWebGL, reducedMotion: "reduce" };
  const page = await ready(await lab.open(t, options));
  await step(page);
  for (const style of ["dark", "light"]) {
    assert.equal(await page.getAttribute("html", "data-style"), style);
    for (const tab of TABS) {
      await openTab(page, tab);
      assert.deepEqual(await accessibilityFaults(page), [], `${tab}, ${style}`);
      assert.deepEqual(await unexplained(page), [], tab);
    }
    await page.click("#style");
  }
  await page.click("#layers");
  assert.deepEqual(await accessibilityFaults(page), []);
  await page.evaluate(() => document.querySelector("#follow .button-label").remove());
  await page.evaluate(() => document.querySelector("#follow").removeAttribute("title"));
  assert.deepEqual(await accessibilityFaults(page), ["button-name: #follow"]);
});

test("at 390 px nothing overflows, Run is on the first screen, and the keyboard gets everywhere", async (t) => {
  const options = { viewport: { width: 390, height: 844 }, prepare: withoutWebGL };
  const page = await ready(await lab.open(t, options));
  const { y, height } = await page.locator("#run").boundingBox();
  assert.ok(y + height < 844);

  const focused = () => page.evaluate(() => document.activeElement.id);
  const tabTo = async (id) => {
    for (let presses = 0; (await focused()) !== id; presses++) {
      assert.ok(presses < 40, `${id} is out of the keyboard's reach`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("step");
  await page.keyboard.press("Space");
  await until(page, ({ status }) => status.decisions === 1 && !status.stepping && !status.running);
  await tabTo("tab-setup");
  for (const tab of TABS) {
    assert.equal(await read(page, (state) => state.tab), tab);
    await page.locator("#side-panel h2").first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, tab);
    await page.keyboard.press("ArrowRight");
  }
  await page.setViewportSize({ width: 320, height: 568 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("on a phone, each key of the driving pad can be held with the world in sight", async (t) => {
  const phone = { viewport: { width: 390, height: 700 }, prepare: withoutWebGL };
  const page = await ready(await lab.open(t, { ...phone, path: "#preset=racing" }));
  await openTab(page, "drive");
  const keys = { forward: "1,0,0", back: "-1,0,0", left: "0,1,0", right: "0,-1,0", brake: "0,0,1" };
  for (const [key, action] of Object.entries(keys)) {
    await page.hover(`#pad-${key}`);
    await page.mouse.down();
    await until(page, (_, wanted) => String(window.fgcApp.pose().action) === wanted, action);
    await page.mouse.up();
  }
  assert.ok(await page.evaluate(() => scrollY > 100));
  assert.equal((await page.locator(".viewport").boundingBox()).y, 0);

  for (const [width, height] of [
    [844, 390],
    [375, 553],
  ]) {
    await page.setViewportSize({ width, height });
    await page.locator(".pad").evaluate((pad) => pad.scrollIntoView({ block: "end" }));
    const world = await page.locator(".viewport").boundingBox();
    const pad = await page.locator(".pad").boundingBox();
    const isOnScreen = (box) => box.y >= -1 && box.y + box.height <= height + 1;
    const areApart = pad.x >= world.x + world.width || pad.y >= world.y + world.height;
    assert.ok(isOnScreen(world) && isOnScreen(pad) && areApart, `${width} × ${height}`);
  }
});

test("128 vehicles take under 100 draw calls, and a still page draws nothing", async (t) => {
  const page = await ready(await lab.open(t, { path: "#preset=ants", viewport }));
  await enter(page, "#vehicle-count", 128);
  await restarting(page, () => page.click("#apply-setup"));
  await step(page);
  const statistics = () =>
    page.evaluate(async () => {
      await window.fgcApp.view().whenIdle();
      return window.fgcApp.view().statistics();
    });
  const { drawCalls, frames } = await statistics();
  assert.ok(drawCalls > 0 && drawCalls < 100, `${drawCalls} draw calls`);
  await openTab(page, "rewards");
  await enter(page, "#weight-progress", 2);
  assert.equal((await statistics()).frames, frames);
});

test("the view keeps up as a running swarm grows from 16 walkers to 4,096, and back", async (t) => {
  const page = await ready(await lab.open(t, { path: "#preset=rocket", viewport }));
  await openTab(page, "planner");
  await enter(page, "#setting-horizon", 4);
  await page.click("#run");
  for (const walkers of [16, 4096, 16]) {
    await enter(page, "#setting-walkers", walkers);
    await until(page, ({ search }, count) => search?.thinking.cloud.length === 2 * count, walkers);
    const drawn = await page.evaluate(() => window.fgcApp.view().statistics().frames);
    await page.waitForFunction((from) => window.fgcApp.view().statistics().frames > from, drawn);
  }
  assert.ok(await read(page, ({ status }) => status.running));
  assert.deepEqual(await page.locator(".notice").allInnerTexts(), []);
});

test("scene switches leave the page's memory and GPU resources level", async (t) => {
  const page = await ready(await lab.open(t, { viewport }));
  const early = await switchScenes(page, 12);
  const late = await switchScenes(page, 24);
  assert.deepEqual({ ...late, heapBytes: 0 }, { ...early, heapBytes: 0 });
  assert.ok(late.heapBytes - early.heapBytes < 2 ** 21, `${early.heapBytes}, ${late.heapBytes}`);
});
