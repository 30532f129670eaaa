// fgc mcp, through the SDK's own client.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { matchesGlob } from "node:path";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { PNG } from "pngjs";
import { WebSocketServer } from "ws";
import { createEngine, loadModule } from "../../../index.js";
import { openLocal } from "../../../tools/cli/remote/local.js";
import { Conversation } from "../../../web/remote/json-rpc.js";
import { METHODS } from "../../../web/remote/methods.js";
import { inProject } from "../../paths.js";
import { madeUpPolicy } from "../controllers/made-up-policy.js";
import { field } from "../small-scenes.js";
import { workspace } from "./workspace.js";

const ACTION = [1, 0.25, -0.5];

async function agent(t, cwd, ...options) {
  const client = new Client({ name: "test", version: "1" });
  const args = [inProject("tools/cli/main.js"), "mcp", ...options];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd }));
  t.after(() => client.close());
  const attempt = (name, given, more) =>
    client.callTool({ name, arguments: given }, undefined, more);
  return {
    client,
    attempt,
    async call(name, given) {
      const { isError, content, structuredContent } = await attempt(name, given);
      assert.ok(!isError, content[0].text);
      return structuredContent ?? content[0];
    },
    async refuses(name, given, message) {
      const { isError, content } = await attempt(name, given);
      assert.ok(isError, `${name} ${JSON.stringify(given)}`);
      assert.match(content[0].text, message);
    },
  };
}

async function hashAfter(frames) {
  const engine = await createEngine(field(), { seed: 3 });
  engine.step(Float32Array.from(ACTION), frames);
  const hash = engine.hash(0);
  engine.dispose();
  return hash;
}

/** Stands in for `fgc lab --remote` and its page. It would read and write any file. */
async function standInPage(t) {
  const lab = await openLocal();
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) => {
    const conversation = new Conversation(lab, (reply) => socket.send(reply));
    socket.on("message", (data) => conversation.receive(String(data)));
  });
  await once(server, "listening");
  t.after(async () => {
    for (const socket of server.clients) socket.terminate();
    server.close();
    await lab.close();
  });
  return { lab, url: `ws://127.0.0.1:${server.address().port}/` };
}

test("an agent writes a problem, checks it, runs it and looks at it", async (t) => {
  const { path, fgc } = workspace(t);
  const { client, call, refuses } = await agent(t, path("."));
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map(({ name }) => name),
    ["reference", ...Object.keys(METHODS), "attach"],
  );
  assert.deepEqual(tools.find(({ name }) => name === "step").inputSchema, METHODS.step.parameters);

  const posed = (cost) => field({ problem: { terms: { low: { cost, weight: 0.01 } } } });
  const faulty = { ...posed("bodies[0].yy"), sise: 1 };
  assert.equal((await call("check", { scene: faulty })).valid, false);
  await refuses("open", { scene: faulty }, /^error: problem.terms.low.cost.*\nwarning: sise/);
  await call("save_scene", { scene: posed("bodies[0].y"), path: "problems/low.json" });
  await call("open", { scene: "problems/low.json" });
  const { stopped, hash } = await call("run", {});
  assert.deepEqual(
    [stopped, hash],
    ["goal", JSON.parse(fgc("run problems/low.json --json").stdout).hash],
  );

  const { type, mimeType, data } = await call("draw", { width: 300 });
  assert.deepEqual([type, mimeType], ["image", "image/png"]);
  assert.equal(PNG.sync.read(Buffer.from(data, "base64")).width, 300);
  assert.match((await call("draw", { format: "svg" })).text, /<svg/);
  await refuses("save", { format: "csv" }, /path is missing/);
  await call("save", { path: "low.fgcrec" });
  assert.match(fgc("verify low.fgcrec").stdout, new RegExp(hash));
});

test("steps give the hash of createEngine, and a bad or cancelled call spoils nothing", async (t) => {
  const { attempt, call, refuses } = await agent(t, workspace(t).path("."));
  await call("open", { scene: "field.json", seed: 3 });
  await refuses("step", { action: ACTION, frame: 9 }, /Did you mean "frames"/);
  await assert.rejects(attempt("stpe", {}), { code: -32602, message: /Did you mean "step"/ });
  const { content, structuredContent } = await attempt("step", { action: ACTION, frames: 45 });
  assert.equal(structuredContent.hash, await hashAfter(45));
  const [exact, brief] = [structuredContent, JSON.parse(content[0].text)].map(
    ({ bodies }) => Object.values(bodies)[0].x,
  );
  assert.ok(Math.fround(brief) === exact && String(brief).length <= 10, `${brief}`);

  const signal = AbortSignal.timeout(200);
  const calls = [
    attempt("run", { frames: 1e6 }, { signal }),
    attempt("open", { scene: "racing" }, { signal }),
  ];
  await Promise.all(calls.map((each) => assert.rejects(each)));
  assert.equal((await call("describe", {})).name, "Field");
  assert.equal((await call("verify", {})).status, "verified");
});

test("a policy is given by its path, and shown by its name", async (t) => {
  const policy = madeUpPolicy(await loadModule(), field(), { name: "Drifter" });
  const { path, run } = workspace(t, { "policy.json": policy });
  const { call } = await agent(t, path("."));
  await call("open", { scene: "field.json" });
  const choice = { controller: "policy", settings: { policy: "policy.json" } };
  const { hash } = await call("run", { frames: 30, ...choice });
  assert.equal(hash, run("field.json --policy policy.json --frames 30").hash);
  assert.match((await call("describe", {})).settings.policy, /^Drifter #\w+$/);
});

for (const isAttached of [false, true]) {
  test(`no path leaves the folder, ${isAttached ? "with" : "without"} a page`, async (t) => {
    const { path } = workspace(t);
    mkdirSync(path("inner"));
    symlinkSync(path("."), path("inner/door"));
    symlinkSync(path("field.json"), path("inner/alias.json"));
    symlinkSync(path("nowhere"), path("inner/dangling"));
    const page = isAttached ? ["--attach", (await standInPage(t)).url] : [];
    const { call, refuses } = await agent(t, path("."), "--folder", "inner", ...page);
    await call("open", { scene: field() });
    const ways = ["../field.json", path("field.json"), "door/field.json", "alias.json"];
    for (const way of [...ways, "door/new/file", "../inner-too/file"]) {
      for (const [name, { parameters }] of Object.entries(METHODS)) {
        if (parameters.properties.path) await refuses(name, { path: way }, /outside the folder/);
      }
      await refuses("open", { scene: way }, /outside the folder/);
      await refuses("plan", { settings: { policy: way } }, /outside the folder/);
    }
    await refuses("save", { path: "dangling/file" }, /Cannot write/);
    assert.deepEqual(readdirSync(path(".")), ["field.json", "inner"]);
    assert.deepEqual(JSON.parse(readFileSync(path("field.json"))), field());
    await call("save", { path: "run.fgcrec" });
    assert.equal((await call("verify", { path: path("inner/run.fgcrec") })).status, "verified");
  });
}

test("it attaches to a page, and goes back to its own run", async (t) => {
  const { lab, url } = await standInPage(t);
  const { call, refuses } = await agent(t, workspace(t).path("."));
  await call("open", { scene: "pendulum" });
  await call("attach", { url });
  await call("open", { scene: "field.json", seed: 3 });
  await call("step", { action: ACTION, frames: 20 });
  assert.equal((await lab.call("observe")).hash, await hashAfter(20));
  assert.equal((await call("draw", {})).type, "image");
  await refuses("attach", { url: "the page" }, /fgc lab --remote/);
  await call("attach", {});
  assert.equal((await call("describe", {})).name, "Pendulum");
});

test("every reference can be read, and is in the packed package", async (t) => {
  const { client, call } = await agent(t, workspace(t).path("."));
  const { files } = JSON.parse(readFileSync(inProject("package.json")));
  const isPacked = (uri) => files.some((each) => matchesGlob(uri, `fgc://lab/${each}{,/**}`));
  const { resources } = await client.listResources();
  assert.equal(new Set(resources.map(({ name }) => name)).size, resources.length);
  for (const { name, uri } of resources) {
    const [{ text }] = (await client.readResource({ uri })).contents;
    assert.equal((await call("reference", { name })).text, text);
    assert.ok(isPacked(uri), uri);
  }
  assert.match((await call("reference", { name: "formulas" })).text, /wall_distance/);
  assert.ok(!isPacked("fgc://lab/docs/architecture.md"));
  await assert.rejects(client.readResource({ uri: "fgc://lab/package.json" }), { code: -32002 });
});

test("it ends with its input, and refuses a folder that is missing", (t) => {
  const { fgc, refuses, path } = workspace(t);
  assert.equal(fgc("mcp", { input: "" }).status, 0);
  refuses("mcp --folder missing", 1, /missing: there is no such file or folder/);
  assert.ok(!existsSync(path("missing")));
});
