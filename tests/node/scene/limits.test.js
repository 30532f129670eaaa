// How long these take is measured by tools/bench/scenes.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  AT_THE_LIMITS,
  bodies,
  densest,
  pickups,
  ring,
  typeChain,
  unknownKeys,
} from "../../../tools/bench/scenes.js";
import { Engine } from "../../../wasm/index.js";
import { accepted, fault, module, refused, sceneWith } from "./compiling.js";

const MEBIBYTE = 1 << 20;

test("4,096 bodies step without memory for all pairs", () => {
  const engine = new Engine(module, bodies(4096, { controlled: true }));
  engine.step(engine.neutralAction(), 1);
  assert.ok(engine.profile().bufferBytes < 64 * MEBIBYTE, `${engine.profile().bufferBytes} bytes`);
  engine.dispose();
});

for (const [name, make] of Object.entries(AT_THE_LIMITS)) {
  test(`a scene of ${name} compiles`, () => {
    accepted(make());
  });
}

test("one past each count is refused", () => {
  assert.equal(fault(bodies(4097)), "wrong_count bodies");
  assert.equal(fault(pickups(4097)), "wrong_count pickups");
  assert.equal(fault(ring(10001)), "wrong_count boundary");
  assert.equal(fault(typeChain(257)), "wrong_count agent_types");
  assert.equal(
    fault(sceneWith({ extensions: Array(65).fill({ kind: "gusting_wind" }) })),
    "wrong_count extensions",
  );
});

test("the combined limits are enforced", () => {
  assert.equal(
    fault(bodies(2731, { controlled: true, actuator: { kind: "kart" } })),
    "too_many bodies[2730]",
  );
  assert.match(
    refused({ ...bodies(4096), tethers: Array(36000).fill({}) }).message,
    /100680 words/,
  );
  assert.equal(
    fault({ ...bodies(4096, { controlled: true }), task: "harvest", tethers: [{}] }),
    "too_many bodies",
  );
});

test("a small file cannot grow without bound through its agent types", () => {
  const parts = Array(128).fill({ shape: "box", color: "火".repeat(200) });
  const agent_types = { ornate: { visual: { model: "kit", parts } } };
  assert.equal(
    refused({ ...bodies(4096, { agent_type: "ornate" }), agent_types }).code,
    "too_large",
  );
});

test("nesting stops at 64 levels", () => {
  const nested = (levels) =>
    `{"bodies": [{"position": [5, 5]}], "_": ${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}`;
  accepted(nested(64));
  assert.equal(refused(nested(65)).code, "too_deep");
  assert.equal(refused("[".repeat(MEBIBYTE)).code, "too_deep");
});

test("a flood of faults gives a short list", () => {
  const hidden = 950 + accepted(unknownKeys(0)).diagnostics.length;
  const { diagnostics } = accepted(unknownKeys(1000));
  assert.equal(diagnostics.length, 51);
  assert.equal(diagnostics.at(-1).message, `${hidden} more warnings are not shown`);
  assert.equal(module.describe(bodies(4096, { mass: 0 })).diagnostics.length, 50);
});

test("the densest file of 8 MiB loads within 512 MiB, and one byte more is refused", () => {
  const text = densest("_");
  accepted(text);
  assert.equal(refused(`${text} `).code, "too_large");
  assert.ok(module.memoryBytes < 512 * MEBIBYTE, `${module.memoryBytes} bytes`);
});
