// Performs the exercises, and writes their finished scenes and the manual's pictures of the editor:
//
//   make site && node tests/browser/editor/retake.js
import { mkdirSync, writeFileSync } from "node:fs";
import { inProject } from "../../paths.js";
import { launchChromium, openPage, serveLab } from "../harness.js";
import { EXERCISES } from "./exercises.js";
import { openEditor } from "./hands.js";

const server = await serveLab();
const browser = await launchChromium();

async function photograph(hands, name) {
  await hands.page.mouse.move(0, 0);
  await hands.locate([]);
  const path = inProject("docs/images", `${name}.jpg`);
  await hands.page.locator("main").screenshot({ path, quality: 78 });
}

async function withEditor(work) {
  const viewport = { width: 1120, height: 690 };
  const page = await openPage(browser, server.url, { viewport, reducedMotion: "reduce" });
  await work(await openEditor(page, { quality: "high" }));
  await page.context().close();
}

try {
  mkdirSync(inProject("docs/images"), { recursive: true });
  for (const { id, title, perform } of EXERCISES) {
    await withEditor(async (hands) => {
      await hands.openExercise(title, "Starter");
      await perform(hands);
      await photograph(hands, `exercise-${id}`);
      writeFileSync(
        inProject("scenarios/exercises", `${id}-finished.json`),
        await hands.exportText(),
      );
    });
  }
  await withEditor(async (hands) => {
    await hands.press("File");
    await hands.type("seed", 2);
    await hands.press("Generate");
    await hands.press("Selection");
    await hands.choose("entity", "bodies[0]");
    await hands.type("thrust", 16);
    await photograph(hands, "editor");
  });
} finally {
  await browser.close();
  await server.close();
}
