// The steps of docs/learn/exercises.md, from each starter to its finished scene.

async function foraging(hands) {
  await hands.key("s");
  await hands.key("h");
  await hands.click([16, 11], [23, 10], [26, 15], [22, 19], [16, 17]);
  await hands.key("Enter");
  await hands.key("p");
  await hands.click([32, 9], [33, 19], [25, 24], [16, 23], [21, 14]);
  await hands.key("u");
  await hands.click([7, 19]);
  await hands.key("v");
  await hands.click([8, 8]);
  await hands.key("Control+d");
  await hands.press("Scene");
  await hands.unfold("Storage");
  await hands.page.getByRole("switch", { name: "Use storage" }).check();
  await hands.type("cargo-capacity", 3);
  await hands.unfold("Goal");
  await hands.choose("evaluation-metric", "deliveries");
}

async function cargo(hands) {
  await hands.key("s");
  await hands.key("k");
  await hands.click([14, 20]);
  await hands.type("mass", 0.8);
  await hands.key("b");
  await hands.drag([36, 9], [41, 9]);
  await hands.key("w");
  await hands.click([27, 20]);
  await hands.key("t");
  await hands.click([8, 8], [8, 8]);
  await hands.press("Scene");
  await hands.unfold("Goal");
  await hands.choose("evaluation-metric", "deliveries");
}

async function kart(hands) {
  await hands.key("s");
  await hands.key("o");
  await hands.click([9, 2], [43, 2], [50, 9], [50, 25], [43, 32], [9, 32], [2, 25], [2, 9], [9, 2]);
  await hands.key("h");
  await hands.click([15, 12], [37, 12], [40, 17], [37, 22], [15, 22], [12, 17], [15, 12]);
  await hands.key("g");
  await hands.click([38, 7], [45, 17], [38, 27], [7, 17], [14, 7], [14, 27]);
  await hands.key("[");
  await hands.key("[");
  await hands.key("v");
  await hands.drag([20, 7], [22, 7]);
  for (let step = 0; step < 6; step++) await hands.key("Shift+R");
  await hands.press("Scene");
  await hands.unfold("Goal");
  await hands.choose("evaluation-metric", "gates");
}

async function cartpole(hands) {
  const { page } = hands;
  await page.getByLabel("Snap", { exact: true }).click();
  await page.keyboard.type("0.1");
  await hands.key("Enter");
  await hands.key("x");
  await hands.drag([-0.3, 1.8], [0.3, 2.2]);
  await hands.type("name", "cart");
  await hands.type("mass", 1);
  await hands.key("x");
  await hands.drag([0, 2], [0, 1]);
  await hands.type("name", "pole");
  await hands.type("mass", 0.1);
  await hands.key("j");
  await hands.click([0, 2]);
  await hands.key("j");
  await hands.drag([0, 2], [2, 2]);
  await page.getByRole("switch", { name: "Use motor" }).check();
  await hands.type("motor-gear", 10);

  await hands.press("Apply");
  await page.getByRole("tab", { name: "Problem" }).click();
  await hands.press("Add term");
  await page.keyboard.type("upright");
  await hands.key("Tab");
  await page.keyboard.type("1 + cos(hinge.q) + 0.1 * slider.q^2 + 0.01 * hinge.v^2");
  await hands.press("Add goal");
  await hands.key("Control+a");
  await page.keyboard.type("cos(hinge.q) < -0.98");
  for (const [label, seconds] of [
    ["Must hold for", "1"],
    ["Look ahead", "1.5"],
  ]) {
    await page.getByLabel(label).click({ clickCount: 3 });
    await page.keyboard.type(seconds);
    await hands.key("Enter");
  }
}

/** It ends in the lab, where its formulas are written. */
export const CART_POLE = { id: "cartpole", title: "Cart-pole", perform: cartpole };

export const EXERCISES = [
  { id: "foraging", title: "Foraging", perform: foraging },
  { id: "cargo", title: "Cargo delivery", perform: cargo },
  { id: "kart", title: "Kart course", perform: kart },
];
