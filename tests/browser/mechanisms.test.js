import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../paths.js";
import { useLab } from "./harness.js";
import { dropFile, enter, read, ready, restarting, screenPoint, until } from "./lab-page.js";

const lab = useLab({ isolated: false });

test("a dropped model opens framed, and is driven and shoved link by link", async (t) => {
  const viewport = { width: 1000, height: 560 };
  const page = await ready(await lab.open(t, { path: "#preset=rocket", viewport }));
  const model = readFileSync(inProject("tests/fixtures/models/strider.xml"), "utf8");
  await restarting(page, () => dropFile(page, "strider.xml", model));
  await page.getByText("left out: parts/looks.xml").waitFor();
  await page.click(".notice button");

  const pixelsPerMetre = () =>
    page.evaluate(async () => {
      const view = window.fgcApp.view();
      await view.whenIdle();
      return view.worldToScreen([1, 1])[0] - view.worldToScreen([0, 1])[0];
    });
  const framed = await pixelsPerMetre();
  assert.ok(framed > 60, `${framed} pixels`);
  await page.click("#whole-arena");
  assert.ok((await pixelsPerMetre()) < framed / 2);
  await page.click("#follow");
  assert.ok(Math.abs((await pixelsPerMetre()) - framed) < 1);

  const [x, y] = await screenPoint(page, 0);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 120, y);
  await page.mouse.up();
  await until(page, ({ world }) => world.bodies[0][2] > 0.2);

  await page.click("#tab-drive");
  const motors = await read(page, ({ run }) => run.description.channels.length);
  assert.equal(await page.locator("input[id^=channel-]").count(), motors);
  await page.check("#keyboard-control");
  await enter(page, "#channel-1", 0.5);
  await page.keyboard.down("d");
  await page.waitForFunction(() => String(window.fgcApp.pose().action).startsWith("1,0.5,0"));
  await page.keyboard.up("d");
});
