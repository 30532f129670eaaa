// Works the editor as a person does: by the mouse, the keyboard and the labels on the page.
import { readFileSync } from "node:fs";

/**
 * Opens the editor in a page that is loading the lab. Low quality spares the software renderer. A
 * page without WebGL has no quality, and cannot `locate` a place to click.
 */
export async function openEditor(page, { quality = "low" } = {}) {
  await page.waitForFunction(() => globalThis.fgcApp?.store.get().status);
  if (quality) {
    await page.waitForFunction(() => globalThis.fgcApp.view());
    await page.evaluate((name) => globalThis.fgcApp.view().setQuality(name), quality);
  }
  await page.getByRole("button", { name: "Edit scene" }).click();
  await page.locator(".editor-tools").waitFor();

  const button = (name, within = page) => within.getByRole("button", { name, exact: true });

  /** Where a place in the world is on the page, once the camera has come to rest. */
  const locate = (points) =>
    page.evaluate(async (places) => {
      const view = globalThis.fgcApp.view();
      await view.whenIdle();
      const { left, top } = view.canvas.getBoundingClientRect();
      return places.map((place) => view.worldToScreen(place)).map(([x, y]) => [left + x, top + y]);
    }, points);

  const hands = {
    page,
    button,
    locate,
    press: (name) => button(name).click(),
    key: (key) => page.keyboard.press(key),
    unfold: (title) => page.locator("summary").getByText(title, { exact: true }).click(),

    /** Playwright alone would choose without the click that leaves the focus in the list. */
    async choose(id, value) {
      const list = page.locator(`#edit-${id}`);
      await list.click();
      await list.selectOption(value);
    },

    async type(id, text) {
      const input = page.locator(`#edit-${id}`);
      await input.click({ clickCount: 3 });
      await page.keyboard.type(String(text));
      await page.keyboard.press("Enter");
    },

    async click(...points) {
      for (const pixel of await locate(points)) await page.mouse.click(...pixel);
    },

    async drag(from, to, { release = true } = {}) {
      const [start, end] = await locate([from, to]);
      await page.mouse.move(...start);
      await page.mouse.down();
      await page.mouse.move(...end, { steps: 2 });
      if (release) await page.mouse.up();
    },

    async openExercise(title, stage) {
      await hands.press("File");
      await button(stage, page.getByRole("group", { name: title })).click();
    },

    /** The text of the file that Export gives. */
    async exportText() {
      await hands.press("File");
      const [download] = await Promise.all([page.waitForEvent("download"), hands.press("Export")]);
      return readFileSync(await download.path(), "utf8");
    },

    exported: async () => JSON.parse(await hands.exportText()),
  };
  return hands;
}
