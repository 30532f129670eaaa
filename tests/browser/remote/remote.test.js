// `fgc lab --remote`, from the command line to the page's strip and back.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { connect } from "../../../tools/cli/remote/client.js";
import { workspace } from "../../node/cli/workspace.js";
import { assertStepsAsEngine, assertVerifies, gallery } from "../../node/remote/support.js";
import { launchChromium, openPage } from "../harness.js";
import { read, step, until, withoutWebGL } from "../lab-page.js";

test("a program drives the page's run, and its user takes over and hands back", async (t) => {
  const { start, fgc } = workspace(t);
  const server = start("lab --remote --port 0");
  const [output] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
  const [address, url] = String(output).match(/(http|ws):\S+/g) ?? assert.fail(String(output));
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await openPage(browser, address, { prepare: withoutWebGL });
  const says = (words) => page.waitForSelector(`#remote-holder:text("${words}")`);
  await says("You have control");
  assert.equal(new URL(page.url()).hash, "");
  await page.reload();
  await says("You have control");

  const remote = await connect(url);
  await assertStepsAsEngine(remote, gallery("cartpole"), 11);
  const { tick } = await remote.call("observe");
  await says("A program has control");
  await until(page, ({ world }, wanted) => world.tick === wanted, tick);
  assert.equal(await read(page, ({ presetId }) => presetId), "cartpole");
  assert.ok(await page.isDisabled("#run"));

  await page.click("#remote-control");
  await says("You have control");
  await assert.rejects(remote.call("step"), { code: -32002 });
  const waiting = remote.call("wait");
  await step(page);
  await page.click("#remote-control");
  const { control, tick: later } = await waiting;
  assert.ok(control && later > tick);
  await assertVerifies(remote);
  await remote.close();
  await says("You have control");

  const input = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "step" });
  assert.equal(JSON.parse(fgc(`serve --attach ${url}`, { input }).stdout).result.tick, later + 1);
  assert.deepEqual(page.errors, []);
});
