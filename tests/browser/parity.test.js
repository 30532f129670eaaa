// One seed gives one run in V8 and in SpiderMonkey, on both modules, for every controller.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { showInFirefox } from "./firefox.js";
import { launchChromium, openPage, serveSources } from "./harness.js";
import { planEpisodes } from "./parity/episodes.js";

const { hashes } = await planEpisodes(1);
const expected = [
  { backend: "serial", hashes },
  { backend: "threaded", hashes },
];
const options = { timeout: 300_000 };

/** Serves the parity page. `report` is what the page posts back. */
async function servePage(t) {
  let deliver;
  const report = new Promise((resolve) => {
    deliver = resolve;
  });
  function intercept(request, response) {
    if (request.url !== "/report") return false;
    deliver(json(request).finally(() => response.end()));
    return true;
  }
  const server = await serveSources({ root: "tests/browser/parity", intercept });
  t.after(() => server.close());
  return { url: server.url, report };
}

test("the controllers take different paths, so that equal hashes mean something", () => {
  const all = Object.values(hashes);
  assert.ok(all.length >= 7 * 4);
  assert.equal(new Set(all).size, all.length);
});

test("Chromium plans the same episodes as Node", options, async (t) => {
  const { url, report } = await servePage(t);
  const browser = await launchChromium();
  t.after(() => browser.close());
  await openPage(browser, url);
  assert.deepEqual(await report, expected);
});

test("Firefox plans the same episodes as Node", options, async (t) => {
  const { url, report } = await servePage(t);
  assert.deepEqual(await Promise.race([report, showInFirefox(t, url)]), expected);
});
