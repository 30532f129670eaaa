// Untrained policies for any scene, for tests that need one. It runs in browsers too.
import { needsPolicy } from "../../../controllers/index.js";
import { decisionSeed, Engine } from "../../../index.js";

/** A dense layer whose numbers lie within ±size, and depend only on the seed. */
function layer(seed, inputs, outputs, activation, size) {
  const numbers = (length, stream) =>
    Array.from({ length }, (_, i) => size * (decisionSeed(seed, stream * 1024 + i) / 2 ** 31 - 1));
  const weights = Array.from({ length: outputs }, (_, unit) => numbers(inputs, unit + 1));
  return { activation, weights, biases: numbers(outputs, 0) };
}

/** The text of a policy file with a value. `changes` replace its members. */
export function madeUpPolicy(module, scene, { seed = 1, ...changes } = {}) {
  const engine = new Engine(module, scene);
  const inputs = engine.inputNames;
  const channels = engine.channels.map(({ name }) => name);
  engine.dispose();
  const network = (first, outputs) => [
    layer(first, inputs.length, 6, "tanh", 0.3),
    layer(first + 1, 6, outputs, "linear", 0.8),
  ];
  return JSON.stringify({
    ...{ format: "fgc-policy", version: 1, name: "made up", frames: 4, inputs, channels },
    layers: network(4 * seed, channels.length),
    value: { layers: network(4 * seed + 2, 1) },
    ...changes,
  });
}

/** What a controller cannot do without, for tests that go through all of them. */
export function neededSettings(module, scene, id) {
  return needsPolicy(id) ? { policy: madeUpPolicy(module, scene) } : {};
}
