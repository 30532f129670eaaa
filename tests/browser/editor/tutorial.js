// The steps of docs/learn/tutorial.md. The formulas are read from that page, in its order.
import { readFileSync } from "node:fs";
import { inProject } from "../../paths.js";
import { restarting, until } from "../lab-page.js";

const TUTORIAL = readFileSync(inProject("docs/learn/tutorial.md"), "utf8");

export const formulaOf = (page, name) => page.getByRole("textbox", { name: `${name} formula` });

async function enter(field, text) {
  await field.click({ clickCount: 3 });
  await field.page().keyboard.type(`${text}\n`);
}

async function buildWorld(hands) {
  const { page } = hands;
  await hands.press("File");
  await hands.press("Empty arena");
  await hands.click([8, 16]);
  await hands.type("name", "lander");
  await hands.type("angle", 1.57);
  await hands.press("Scene");
  await hands.type("name", "Soft landing");
  await hands.unfold("Environment");
  await page.getByRole("switch", { name: "Flight" }).check();
  await hands.unfold("Named points");
  await hands.press("Add point");
  await hands.type("points-0", "pad");
  await hands.type("points-0-at-x", 34);
  await restarting(page, () => hands.press("Apply"));
  await page.getByRole("tab", { name: "Problem" }).click();
}

/** Begins in the editor, and ends as the last run begins. */
export async function followTutorial(hands) {
  const { page } = hands;
  const formulas = [...TUTORIAL.matchAll(/```\n +(.+)\n +```/g)].map(([, formula]) => formula);
  const type = (text) => page.keyboard.type(text);
  const field = (group, name) =>
    page.getByRole("group", { name: group }).getByRole("textbox", { name });

  async function add(noun, name) {
    await hands.press(`Add ${noun}`);
    if (name) await type(name);
    if (noun !== "goal") await hands.key("Tab");
    if (noun !== "parameter") await type(`${formulas.shift()}\n`);
  }

  async function runAgain() {
    await restarting(page, () => hands.press("Restart"));
    await hands.press("Run");
  }

  await buildWorld(hands);
  await add("term", "approach");
  await page.getByRole("group", { name: "approach" }).getByText("30.5").waitFor();
  await hands.press("Run");
  await until(page, ({ frame }) => frame > 0);
  await add("parameter", "limit");
  await add("failure", "crashed");
  await runAgain();
  await add("definition", "tilt");
  await add("term", "upright");
  await enter(field("upright", "Weight"), 5);
  await add("goal");
  await enter(field("goal", "Must hold for"), 1);
  await add("start");
  await until(page, ({ document }) => document.problem.start?.["lander.x"].startsWith("uniform"));
  await runAgain();
}
