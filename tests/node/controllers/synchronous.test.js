import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { registerController, runBenchmark } from "../../../index.js";
import { inProject } from "../../paths.js";

const METHODS = ["create", "begin", "advance", "result"];
const reject = () => Promise.reject(new Error("boom"));

test("an async method is refused by name, and no other variant pays for it", async () => {
  for (const method of METHODS) {
    const create = ({ engine }) => ({
      begin() {},
      advance: () => true,
      result: () => ({ action: engine.neutralAction() }),
      [method]: reject,
    });
    registerController(`async-${method}`, {
      label: method,
      create: method === "create" ? reject : create,
    });
  }
  const algorithm = [...METHODS.map((method) => `async-${method}`), "random"];
  const { results } = await runBenchmark({
    scene: readFileSync(inProject("scenarios/racing.json")),
    spec: { variants: [{ algorithm }], seeds: 1, maxFrames: 12 },
  });
  for (const [index, method] of METHODS.entries()) {
    assert.match(
      results[index].error,
      RegExp(`"async-${method}" returned a promise from ${method}`),
    );
  }
  assert.equal(results.at(-1).error, null);
});
