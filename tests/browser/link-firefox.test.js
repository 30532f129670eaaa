// A link that Chromium copies is the same run in Firefox, on a host without isolation headers.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { showInFirefox } from "./firefox.js";
import { useLab } from "./harness.js";
import { enter, ready, restarting, send, step, withoutWebGL } from "./lab-page.js";

const STEPS = 2;

/** Runs in Firefox, which no driver reaches: presses Step in the framed lab, and posts the result. */
async function visit(steps) {
  const frame = document.querySelector("iframe");
  frame.src = `./${location.hash}`;
  const state = () => frame.contentWindow.fgcApp?.store.get();
  async function until(holds) {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve, 25));
  }
  await until(() => state()?.status?.backend && frame.contentDocument.getElementById("step"));
  for (let count = 1; count <= steps; count++) {
    frame.contentDocument.getElementById("step").click();
    await until(() => state().status.decisions === count && !state().status.stepping);
  }
  const end = await frame.contentWindow.fgcApp.send({ type: "hash" });
  const notices = state().notices.map(({ text }) => text);
  await fetch("report", { method: "POST", body: JSON.stringify({ end, notices }) });
}

let deliver;
const report = new Promise((resolve) => {
  deliver = resolve;
});

function intercept(request, response) {
  if (request.url === "/report") {
    deliver(json(request).finally(() => response.end()));
  } else if (request.url === "/visit") {
    response.setHeader("Content-Type", "text/html");
    response.end(`<iframe width="900" height="560"></iframe><script>(${visit})(${STEPS})</script>`);
  }
  return ["/report", "/visit"].includes(request.url);
}

const lab = useLab({ isolated: false, intercept });

test("a link from Chromium gives the same run in Firefox", { timeout: 300_000 }, async (t) => {
  const options = { path: "#preset=racing", prepare: withoutWebGL, allowErrors: /WebGL/ };
  const page = await ready(await lab.open(t, options));
  await page.click("#tab-planner");
  await restarting(page, () => enter(page, "#seed", 99));
  for (let count = 0; count < STEPS; count++) await step(page);
  await page.click("#copy-link");
  await page.waitForURL(/#run=/);
  const end = await send(page, { type: "hash" });
  const seen = await Promise.race([report, showInFirefox(t, page.url().replace("#", "visit#"))]);
  assert.deepEqual(seen, { end, notices: [] });

  await page.selectOption("#controller", "mppi");
  await page.waitForURL(({ hash }) => hash === "");
});
