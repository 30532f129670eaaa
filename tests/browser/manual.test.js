import assert from "node:assert/strict";
import { test } from "node:test";
import { useLab } from "./harness.js";
import { accessibilityFaults } from "./lab-page.js";

const lab = useLab({ base: "/tools/lab/", isolated: false });

function imagesThatFailed(page) {
  return page.evaluate(() =>
    [...document.images].filter((image) => !image.naturalWidth).map((image) => image.src),
  );
}

test("each page of the manual opens under a sub-path, with its images, on a phone", async (t) => {
  const page = await lab.open(t, { path: "manual/", viewport: { width: 390, height: 800 } });
  const pages = await page.$$eval("nav > ul > li > a", (links) => links.map(({ href }) => href));
  assert.ok(pages.length >= 10);
  for (const address of pages) {
    await page.goto(address);
    assert.deepEqual(await imagesThatFailed(page), []);
    assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth), address);
  }
});

test("the manual is accessible in the lab's two styles", async (t) => {
  const page = await lab.open(t, { path: "manual/python.html" });
  const backgrounds = new Set();
  for (const style of ["dark", "light"]) {
    await page.evaluate((value) => localStorage.setItem("fgc-lab.style", value), style);
    await page.reload();
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    assert.deepEqual(await accessibilityFaults(page), []);
  }
  assert.equal(backgrounds.size, 2);
});
