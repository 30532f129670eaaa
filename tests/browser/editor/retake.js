// Performs the exercises, and writes their finished scenes and the manual's pictures of the editor,
// the tutorial and the timeline:
//
//   make site && node tests/browser/editor/retake.js
import { mkdirSync, writeFileSync } from "node:fs";
import { inProject } from "../../paths.js";
import { launchChromium, openPage, serveLab } from "../harness.js";
import { enter, ready, restarting, runUntil, stepTo } from "../lab-page.js";
import { scrub, verify } from "../replay-page.js";
import { CART_POLE, EXERCISES } from "./exercises.js";
import { openEditor } from "./hands.js";
import { followTutorial } from "./tutorial.js";

const server = await serveLab();
const browser = await launchChromium();

const WINDOW = { viewport: { width: 1120, height: 690 }, reducedMotion: "reduce" };

async function photograph(page, name) {
  await page.mouse.move(0, 0);
  await page.evaluate(() => globalThis.fgcApp.view().whenIdle());
  const path = inProject("docs/images", `${name}.jpg`);
  await page.locator("main").screenshot({ path, quality: 78 });
}

async function withEditor(work) {
  const page = await openPage(browser, server.url, WINDOW);
  await work(await openEditor(page, { quality: "high" }));
  await page.context().close();
}

async function photographTimeline() {
  const page = await ready(await openPage(browser, `${server.url}#preset=rocket`, WINDOW));
  await page.click("#tab-runs");
  await stepTo(page, 40);
  await scrub(page, 100);
  await page.click("#add-marker");
  await enter(page, "#marker-note", "Homeward");
  await verify(page);
  await photograph(page, "replay");
}

async function finish(hands, id) {
  writeFileSync(inProject("scenarios/exercises", `${id}-finished.json`), await hands.exportText());
}

async function retakeCartPole(hands) {
  await hands.openExercise(CART_POLE.title, "Starter");
  await CART_POLE.perform(hands);
  await runUntil(hands.page, ({ world }) => world.goalMet);
  await photograph(hands.page, `exercise-${CART_POLE.id}`);
  await hands.press("Edit scene");
  await finish(hands, CART_POLE.id);
}

try {
  mkdirSync(inProject("docs/images"), { recursive: true });
  for (const { id, title, perform } of EXERCISES) {
    await withEditor(async (hands) => {
      await hands.openExercise(title, "Starter");
      await perform(hands);
      await photograph(hands.page, `exercise-${id}`);
      await finish(hands, id);
    });
  }
  await withEditor(retakeCartPole);
  await withEditor(async (hands) => {
    await hands.press("File");
    await hands.type("seed", 2);
    await hands.press("Generate");
    await hands.press("Selection");
    await hands.choose("entity", "bodies[0]");
    await hands.type("thrust", 16);
    await photograph(hands.page, "editor");
  });
  await withEditor(async (hands) => {
    await followTutorial(hands);
    await restarting(hands.page, () => hands.press("Restart"));
    await stepTo(hands.page, 22);
    await hands.page.locator("#problem-parameters").evaluate((title) => title.scrollIntoView());
    await photograph(hands.page, "tutorial");
  });
  await photographTimeline();
} finally {
  await browser.close();
  await server.close();
}
