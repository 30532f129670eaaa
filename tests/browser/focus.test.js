// Where keys and clicks go, and what fields keep, with only the keys and clicks that a person has.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor } from "./editor/hands.js";
import { useLab } from "./harness.js";
import { dropFile, read, ready, restarting, until, withoutWebGL } from "./lab-page.js";

const lab = useLab({ isolated: false });
const open = async (t) => ready(await lab.open(t, { prepare: withoutWebGL, allowErrors: /WebGL/ }));

async function typeInto(page, selector, text) {
  await page.click(selector, { clickCount: 3 });
  await page.keyboard.type(text);
}

async function choose(page, selector, label) {
  await page.click(selector);
  await page.keyboard.type(label);
  await page.keyboard.press("Enter");
}

test("the tour's steps, in order", async (t) => {
  const page = await open(t);
  const { keyboard } = page;
  const settled = (from) =>
    until(page, ({ frame, status }, before) => frame > before && !status.stepping, from);

  await restarting(page, () => page.click("#restart"));
  await keyboard.press("Space");
  await until(page, ({ frame, status }) => status.running && frame > 0);
  await page.click("#run");
  await until(page, ({ status }) => !status.running);
  const paused = await read(page, ({ frame }) => frame);
  await page.click("#step");
  await settled(paused);

  await page.click("#tab-planner");
  await page.click("#advance-search");
  await choose(page, "#controller", "Fractal");
  await until(page, ({ status }) => status.algorithm === "fmc");
  await typeInto(page, "#setting-horizon", "2\n");
  await until(page, ({ status }) => status.settings.horizon === 2);
  const stepped = await read(page, ({ frame }) => frame);
  await keyboard.press("n");
  await settled(stepped);

  await page.click("#tab-rewards");
  await typeInto(page, "#weight-distance_squared", "0,3");
  await keyboard.press("Enter");
  await page.click("#apply-weights");
  await until(page, ({ status }) => status.weights.distance_squared === Math.fround(0.3));

  await page.click("#tab-setup");
  await restarting(page, () => page.click("#preset-racing"));
  await page.click("#tab-drive");
  await page.click("#keyboard-control");
  await restarting(page, () => page.click("#restart"));
  await page.click("#tab-planner");
  await choose(page, "#speed", "2");
  for (const [key, action] of [
    ["w", "1,0,0"],
    ["Space", "0,0,1"],
    ["ArrowDown", "-1,0,0"],
  ]) {
    await keyboard.down(key);
    await until(page, (_, wanted) => String(window.fgcApp.pose().action) === wanted, action);
    await keyboard.up(key);
  }
  assert.equal(await page.inputValue("#speed"), "2");
});

test("a refused number is not shown as if it counted", async (t) => {
  const page = await open(t);
  const complaint = page.getByText("200 was not used");
  await page.click("#lethal-walls");
  await typeInto(page, "#vehicle-count", "200");
  await page.click("#apply-setup");
  await complaint.waitFor();
  assert.equal(await page.inputValue("#vehicle-count"), "1");
  assert.equal(await page.innerText(".pending-count"), "1 pending");
  await restarting(page, () => page.click("#preset-mining"));
  assert.equal(await complaint.count(), 0);

  await dropFile(page, "mine.json", '{"variants": [{"algorithm": "random"}]}');
  await until(page, ({ mode }) => mode === "experiments");
});

test("the editor's fields and dialog lose neither text, keys nor clicks", async (t) => {
  const page = await open(t);
  const hands = await openEditor(page, { quality: null });
  const bodies = [
    { position: [9, 9], mass: 2, controlled: true },
    { position: [20, 9], mass: 5 },
  ];
  await dropFile(page, "pair.json", JSON.stringify({ name: "Pair", bodies }));
  await page.getByRole("heading", { name: "Pair" }).waitFor();
  const isChosen = (tool) => hands.button(tool).getAttribute("aria-pressed");

  await t.test("several things take the first one's value", async () => {
    await hands.key("Control+a");
    await hands.type("mass", 2);
    await hands.key("b");
    assert.equal(await isChosen("Base"), "true");
    assert.equal((await hands.exported()).bodies[1].mass, 2);
  });

  await t.test("a letter after a list is a shortcut", async () => {
    await hands.press("Selection");
    await choose(page, "#edit-entity", "Body");
    await choose(page, "#edit-agent_type", "drone");
    await hands.key("k");
    assert.equal(await isChosen("Rock"), "true");
    assert.equal(await page.inputValue("#edit-agent_type"), "drone");
  });

  await t.test("the click that ends a correction counts", async () => {
    await hands.type("mass", 0);
    assert.equal(await page.inputValue("#edit-mass"), "2");
    await hands.type("mass", 3);
    // In a panel that scrolls, the browser may hide the jump that this is about.
    await page.setViewportSize({ width: 900, height: 2400 });
    await hands.unfold("More physics");
    await hands.type("vertices", "[[1,0],[0,1],[-1,-1]");
    await typeInto(page, "#edit-vertices", "[[1,0],[0,1],[-1,-1]]");
    await hands.unfold("Save as agent type");
    await hands.button("Save type").waitFor();
    await hands.press("Reset vertices");
  });

  await t.test("a typo stays, is placed, and holds up Apply", async () => {
    const typed = "[[1,0],[0 1],[-1,-1]]";
    await typeInto(page, "#edit-vertices", typed);
    await hands.key("Tab");
    await page.getByText("At character 11: expected a comma").waitFor();
    await hands.press("Apply and run");
    assert.equal(await page.inputValue("#edit-vertices:focus"), typed);
    await hands.key("Escape");
    assert.equal(await page.inputValue("#edit-vertices"), "");
  });

  await t.test("no number of Escs discards JSON", async () => {
    await hands.press("Entity JSON");
    await page.locator(".cm-content").pressSequentially("12");
    for (let presses = 0; presses < 8; presses++) await hands.key("Escape");
    assert.match(await page.innerText(".json-dialog[open] .cm-content"), /^12/);
    await hands.press("Cancel");
    await hands.press("Discard");
    await page.locator(".json-dialog").waitFor({ state: "detached" });
  });

  await t.test("looking at a preset in the editor leaves the stored scene alone", async () => {
    await hands.press("Apply");
    await restarting(page, () => page.click("#preset-racing"));
    await hands.press("Edit scene");
    await hands.press("Close");
    await page.reload();
    assert.equal((await (await openEditor(page, { quality: null })).exported()).bodies[0].mass, 3);
  });
});
