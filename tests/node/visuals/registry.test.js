import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { checkScene, loadModule, registerAgentModel, registerEnvironment } from "../../../index.js";
import { ENVIRONMENT_NAMES, loadBuiltIns, MODEL_NAMES } from "../../../visuals/index.js";
import { environments, models } from "../../../visuals/registry.js";
import { inProject } from "../../paths.js";

test("each listed name has its file, and each file is listed", async () => {
  assert.throws(() => models.factory("kart"), /needs loadBuiltIns/);
  await loadBuiltIns();
  const kinds = [
    ["models", MODEL_NAMES, models],
    ["environments", ENVIRONMENT_NAMES, environments],
  ];
  for (const [folder, names, registry] of kinds) {
    const files = readdirSync(inProject("visuals", folder, "named"));
    assert.deepEqual(names.map((name) => `${name}.js`).sort(), files.sort());
    for (const name of names) assert.equal(typeof registry.factory(name), "function");
  }
  assert.throws(() => models.factory("boat"), /no model "boat". The models are rocket, kart/);
});

test("a name cannot be registered twice, or without a factory", () => {
  assert.throws(() => registerAgentModel("kart", () => []), /already registered/);
  assert.throws(() => registerEnvironment("arena", () => ({})), /already registered/);
  assert.throws(() => registerAgentModel("boat"), /needs a name and a factory/);
});

test("scene checks accept a model and an environment once they are registered", async () => {
  const module = await loadModule();
  const scene = {
    environment: { kind: "sea" },
    bodies: [{ controlled: true, position: [9, 9], visual: { model: "boat" } }],
  };
  const faults = () => checkScene(module, scene).diagnostics.map(({ code }) => code);
  assert.deepEqual(faults(), ["unknown_model", "unknown_environment"]);
  registerAgentModel("boat", () => []);
  registerEnvironment("sea", () => ({}));
  assert.deepEqual(faults(), []);
});
