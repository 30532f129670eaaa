// What `fgc validate` and the page add to the compiler's checks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkScene } from "../../../web/scene/checks.js";
import { bodyWith, module, sceneWith, VEHICLE } from "./compiling.js";

const findings = (scene) =>
  checkScene(module, scene).diagnostics.map(({ severity, path }) => `${severity} ${path}`);

test("a colour that the view cannot read is a warning, where it is written", () => {
  for (const color of ["#6ffff1", "#FA0", "Teal", "rgb(1, 2, 3)", "hsla(200, 50%, 40%, 0.5)"]) {
    assert.deepEqual(findings(bodyWith({ visual: { color } })), [], color);
  }
  for (const color of ["6ffff1", "#6ffff", "tael", "", "constructor", "rgb(1, 2)"]) {
    const expected = ["warning bodies[0].visual.color"];
    assert.deepEqual(findings(bodyWith({ visual: { color } })), expected, color);
  }
  const visual = { model: "kit", parts: [{ shape: "box" }, { shape: "box", color: "rde" }] };
  assert.deepEqual(findings(sceneWith({ agent_types: { crate: { visual } } })), [
    "warning agent_types.crate.visual.parts[1].color",
  ]);
});

test("a goal on something that the scene does not have is a warning", () => {
  const zones = [{ position: [20, 20] }, { position: [30, 20] }];
  const hauling = { bodies: [VEHICLE, { position: [5, 5], cargo: true }], bases: zones };
  const storing = { pickups: zones, refineries: zones, cargo: {} };
  const judged = (metric, fields) =>
    findings(sceneWith({ ...fields, evaluation: { metric, target: 1 } }));
  const flagged = ["warning evaluation.metric"];
  assert.deepEqual([judged("gates", storing), judged("gates", { gates: zones })], [flagged, []]);
  assert.deepEqual([judged("pickups", hauling), judged("pickups", storing)], [flagged, []]);
  assert.deepEqual([judged("deliveries", hauling), judged("deliveries", storing)], [[], []]);
  assert.deepEqual(judged("deliveries", { bases: zones, pickups: zones }), flagged);
  assert.deepEqual(judged("survival", {}), []);
});

test("a controller's settings are an object under its id", () => {
  const advised = (controller_defaults) => findings(sceneWith({ controller_defaults }));
  assert.deepEqual(advised({ fmc: 3 }), ["error controller_defaults.fmc"]);
  assert.deepEqual(advised({ fmc: [1] }), ["error controller_defaults.fmc"]);
  assert.deepEqual(advised({ fmc: null }), ["error controller_defaults.fmc"]);
  assert.deepEqual(advised({ walkers: 64 }), ["warning controller_defaults.walkers"]);
});

test("a flood of faulty colours or advice gives a short list", () => {
  const keys = Array.from({ length: 5000 }, (_, i) => [`controller ${i}`, {}]);
  const bodies = Array(500).fill({ ...VEHICLE, visual: { color: "none" } });
  assert.equal(findings({ bodies, controller_defaults: Object.fromEntries(keys) }).length, 100);
});
