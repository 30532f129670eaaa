// `fgc lab --remote`: the real server and sockets, with the page's worker played by this thread.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { serveLab } from "../../../tools/cli/lab/server.js";
import { connect } from "../../../tools/cli/remote/client.js";
import { MOST_MESSAGES_A_SECOND } from "../../../tools/cli/remote/gate.js";
import { openLocal } from "../../../tools/cli/remote/local.js";
import { createRelay, MOST_WAITING } from "../../../tools/cli/remote/relay.js";
import { createReplayExtension } from "../../../web/live/replay/extension.js";
import { MOST_MESSAGE_BYTES } from "../../../web/remote/json-rpc.js";
import { createLinkExtension } from "../../../web/remote/lab/lazy-link.js";
import { scratchFolder } from "../../paths.js";
import { openRig, setupOf } from "../live/rig.js";
import { field } from "../small-scenes.js";
import { assertStepsAsEngine, assertVerifies, CHANGES, SMALL, yard } from "./support.js";

globalThis.WebSocket = WebSocket;

async function openServer(t) {
  const folder = scratchFolder(t);
  const { server, url } = await serveLab({ site: folder, port: 0 });
  t.after(() => server.close());
  return (await createRelay(folder)).listenTo(server, url).program;
}

async function openProgram(t, url) {
  const remote = await connect(url);
  t.after(() => remote.close());
  return remote;
}

async function eventually(holds) {
  for (let turn = 0; !holds(); turn++) {
    assert.ok(turn < 5000, `Never came true: ${holds}`);
    await sleep(2);
  }
}

/** A page that has linked to the server, and whose clock runs by itself. */
async function openPage(t, url) {
  let replay;
  const extensions = [(port) => (replay = createReplayExtension(port))];
  const rig = await openRig(t, setupOf(field()), { extensions });
  rig.session.extend(createLinkExtension(rig.session, replay.keeper, []));
  const page = { rig, ask: (type, rest) => rig.client.send({ type, ...rest }) };
  rig.client.on("remote", ({ state }) => Object.assign(page, state));
  const ticking = setInterval(() => rig.clock.pass(200), 2);
  const sockets = [];
  globalThis.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      sockets.push(this);
    }
  };
  page.close = () => sockets[0].terminate();
  t.after(() => [clearInterval(ticking), page.close()]);
  await page.ask("remote-link", { url: url.replace("/remote", "/remote/page") });
  await eventually(() => "problem" in page);
  return page;
}

async function openAll(t) {
  const url = await openServer(t);
  return { url, page: await openPage(t, url), remote: await openProgram(t, url) };
}

/** Resolves to the HTTP status of a handshake. */
function handshake(url, options) {
  return new Promise((resolve) => {
    const socket = new WebSocket(url, options).on("error", () => {});
    socket.on("open", () => socket.close()).on("close", () => resolve(101));
    socket.on("unexpected-response", (_, response) => resolve(response.resume().statusCode));
  });
}

test("a wrong token, Origin or Host is refused, for a program and for a page", async (t) => {
  const url = await openServer(t);
  const { host, port, searchParams } = new URL(url);
  const token = searchParams.get("token");
  for (const bare of [`ws://${host}/remote`, `ws://${host}/remote/page`]) {
    const right = `${bare}?token=${token}`;
    const cases = [
      [right, {}, 101],
      [right, { origin: `http://${host}` }, 101],
      [bare, { headers: { authorization: `Bearer ${token}` } }, 101],
      [bare, {}, 401],
      [`${bare}?token=`, {}, 401],
      [`${right}0`, {}, 401],
      [right, { origin: "http://elsewhere.invalid" }, 403],
      [right, { origin: "null" }, 403],
      [right, { origin: `http://${host}0` }, 403],
      [right, { headers: { host: `elsewhere.invalid:${port}` } }, 403],
    ];
    for (const [address, options, status] of cases) {
      assert.equal(await handshake(address, options), status, JSON.stringify([address, options]));
    }
  }
  await assert.rejects(connect(`${url}0`), /token is not the one/);
  await openProgram(t, url);
  await assert.rejects(connect(url), /Another program is connected/);
});

test("an oversized message or a flood ends the connection, and the rate is kept", async (t) => {
  const url = await openServer(t);
  async function closeCodeAfter(messages) {
    const socket = new WebSocket(url).on("error", () => {});
    await once(socket, "open");
    for (const message of messages) socket.send(message);
    return (await once(socket, "close"))[0];
  }
  assert.equal(await closeCodeAfter([" ".repeat(MOST_MESSAGE_BYTES + 1)]), 1009);
  assert.equal(await closeCodeAfter(Array(20 * MOST_WAITING.messages).fill("{}")), 1008);

  const remote = await openProgram(t, url);
  const began = performance.now();
  const calls = Array.from({ length: MOST_MESSAGES_A_SECOND / 2 }, () => remote.call("fly"));
  for (const { reason } of await Promise.allSettled(calls)) assert.equal(reason.code, -32601);
  assert.ok(performance.now() - began >= 440);
});

test("the page's run has the hash of createEngine, and of fgc serve after every call", async (t) => {
  const { page, remote } = await openAll(t);
  const hash = await assertStepsAsEngine(remote, field(), 3);
  assert.equal((await page.ask("hash")).hash, hash);

  const local = await openLocal();
  t.after(() => local.close());
  for (const [method, given] of [["open", { scene: yard() }], ...CHANGES]) {
    const expected = JSON.parse(JSON.stringify(await local.call(method, given)));
    assert.deepEqual(await remote.call(method, given), expected, method);
    await Promise.all([assertVerifies(remote, method), assertVerifies(local, method)]);
  }
  await remote.call("save", { path: "live.fgcrec" });
  assert.equal((await remote.call("verify", { path: "live.fgcrec" })).status, "verified");
  await assert.rejects(remote.call("save", { path: "../live.fgcrec" }), /outside the folder/);
  await assert.rejects(remote.call("step", { action: [] }), { code: -32602 });
});

test("one party has control, and the user can take over and hand back", async (t) => {
  const { page, remote, url } = await openAll(t);
  const running = remote.call("run", { frames: 1e6, ...SMALL });
  await eventually(() => page.rig.frames.length > 10);
  const shove = { body: 0, x: 1, y: 0 };
  for (const [type, rest] of [["run"], ["seek", { frame: 0 }], ["shove", shove]]) {
    await assert.rejects(page.ask(type, rest), /A program has control/);
  }
  await page.ask("remote-hold", { isHeld: true });
  assert.equal((await running).stopped, "interrupted");

  await remote.close();
  const again = await openProgram(t, url);
  for (const [method, given] of CHANGES) {
    await assert.rejects(again.call(method, given), { code: -32002 });
  }
  const waiting = again.call("wait");
  await page.ask("shove", shove);
  await page.ask("remote-hold", { isHeld: false });
  const { control, events } = await waiting;
  assert.deepEqual([control, events.at(-1).kind], [true, "shove"]);
  assert.equal((await again.call("step")).stopped, "frames");
  await assertVerifies(again);
});

test("a program that vanishes pauses the run, and the next finds all of it", async (t) => {
  const url = await openServer(t);
  const page = await openPage(t, url);
  const socket = new WebSocket(url);
  await once(socket, "open");
  for (const method of ["run", "step"]) {
    socket.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { frames: 1e6 } }));
  }
  await eventually(() => page.rig.frames.length > 10);
  socket.terminate();
  await eventually(() => !page.hasProgram);
  const left = await page.ask("hash");
  await sleep(50);
  const remote = await openProgram(t, url);
  const { status, frames, hash } = await remote.call("verify");
  assert.deepEqual([status, frames, hash], ["verified", left.frame, left.hash]);
});

test("a program is told when there is no page, and may wait for one", async (t) => {
  const url = await openServer(t);
  const remote = await openProgram(t, url);
  await assert.rejects(remote.call("observe"), { code: -32003 });
  const waiting = remote.call("wait");
  const page = await openPage(t, url);
  assert.equal((await waiting).control, true);
  assert.match((await openPage(t, url)).problem, /Another tab/);

  const running = remote.call("step", { frames: 1e6 });
  await eventually(() => page.rig.frames.length > 0);
  page.close();
  await assert.rejects(running, { code: -32003 });
});

test("a program cannot replace a run that its user would be asked about", async (t) => {
  const { page, remote } = await openAll(t);
  await remote.call("step");
  await page.ask("mark", { frame: 1, label: "Mine" });
  await assert.rejects(remote.call("open", { scene: yard() }), /unsaved work/);
  await page.ask("mark", { frame: 1, label: "" });
  await page.ask("remote-hold", { isHeld: true });
  await page.ask("export-run", { format: "fgcrec" });
  await page.ask("remote-hold", { isHeld: false });
  assert.equal((await remote.call("open", { scene: yard() })).tick, 0);
});
