// `fgc serve`, as another program meets it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { MOST_MESSAGE_BYTES } from "../../../web/remote/json-rpc.js";
import { inProject } from "../../paths.js";
import { workspace } from "../cli/workspace.js";
import { field } from "../small-scenes.js";
import { assertStepsAsEngine, gallery } from "./support.js";

const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });

test("a run over standard input has the hash that createEngine gives, and verifies", async (t) => {
  const { start, fgc } = workspace(t);
  const child = start("serve");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function call(method, params) {
    child.stdin.write(`${request(1, method, params)}\n`);
    const { result, error } = JSON.parse((await lines.next()).value);
    return result ?? assert.fail(error.message);
  }
  await assertStepsAsEngine({ call }, field(), 3);
  const hash = await assertStepsAsEngine({ call }, gallery("cartpole"), 11);
  await call("save", { path: "run.fgcrec" });
  child.stdin.end();
  assert.deepEqual(await once(child, "exit"), [0, null]);
  assert.equal(JSON.parse(fgc("verify run.fgcrec --json").stdout).hash, hash);
});

test("each line gets one reply, in order, and a notification gets none", (t) => {
  const { fgc } = workspace(t, { "noisy.mjs": 'console.log("hello");' });
  const notification = request(undefined, "step", { frames: 2 });
  const cases = [
    [request("a", "open", { scene: "field.json" }), "a"],
    [request(2, "run", { frames: 6 }), 2],
    ["{", -32700],
    ["7", -32600],
    ["[]", -32600],
    ['{"id":3,"method":"observe"}', -32600],
    ['{"jsonrpc":"2.0","id":{},"method":"observe"}', -32600],
    [request(4, 5), -32600],
    [request(5, "observe", 1), -32600],
    [request(6, "fly"), -32601],
    [request(7, "step", { frames: -1 }), -32602],
    [request(8, "save", { path: "/dev/null" }), -32602],
    [request(9, "step", { until: "x".repeat(MOST_MESSAGE_BYTES) }), -32600],
    [notification],
    [request(undefined, "fly")],
    [`[${notification}]`],
    [" \r"],
    [`[${request(10, "step")},${notification},1]\r`, [10, -32600]],
    [request(0, "observe"), 0],
  ];
  const input = cases.map(([line]) => line).join("\n");
  const { status, stdout, stderr } = fgc("serve --plugin noisy.mjs", { input });
  const replies = stdout.trimEnd().split("\n").map(JSON.parse);
  const gist = (reply) =>
    Array.isArray(reply) ? reply.map(gist) : (reply.error?.code ?? reply.id);
  const expected = cases.filter((each) => each.length > 1).map(([, answer]) => answer);
  assert.deepEqual(replies.map(gist), expected);
  assert.equal(replies.at(-1).result.tick, 6 + 2 + 2 + 1 + 2);
  assert.deepEqual([status, stderr], [0, "hello\n"]);
});

test("a controller that throws fails its call, and the run goes on", (t) => {
  const plugin = `export default (fgc) => fgc.registerController("faulty", { label: "Faulty",
    create: () => ({ begin() {}, advance() { throw new Error("no idea"); }, result() {} }) });`;
  const input = [
    request(1, "open", { scene: "field.json" }),
    request(2, "run", { controller: "faulty" }),
    request(3, "step"),
  ].join("\n");
  const { stdout } = workspace(t, { "faulty.mjs": plugin }).fgc("serve --plugin faulty.mjs", {
    input,
  });
  const [, failed, stepped] = stdout.trimEnd().split("\n").map(JSON.parse);
  assert.deepEqual(failed.error, { code: -32000, message: "no idea" });
  assert.equal(stepped.result.tick, 1);
});

test("the manual's outside controller balances the cart-pole", (t) => {
  const script = inProject("tools/examples/balance.py");
  const source = readFileSync(script, "utf8");
  assert.ok(source.trimEnd().split("\n").length <= 30);
  assert.ok(readFileSync(inProject("docs/do/remote.md"), "utf8").includes(source));

  const { shell, fgc } = workspace(t);
  // -I and -S leave it nothing to import but the standard library.
  const { stdout, stderr } = shell(`python3 -I -S "${script}" "$FGC_NODE" "$FGC_MAIN" serve`);
  const [, hash] = stdout.match(/^Balanced at tick \d+ hash (\w+)/) ?? assert.fail(stdout + stderr);
  assert.equal(JSON.parse(fgc("verify balance.fgcrec --json").stdout).hash, hash);
});
