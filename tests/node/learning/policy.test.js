// A policy's arithmetic, its file, and its place in a rollout.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Engine, generateScene, loadModule, Policy, resetVaried } from "../../../index.js";
import { inProject } from "../../paths.js";
import { madeUpPolicy } from "../controllers/made-up-policy.js";
import { homing, module } from "./support.js";

const read = (path) => readFileSync(inProject(path), "utf8");
const preset = (name) => JSON.parse(read(`scenarios/${name}.json`));
const FIXTURE = read("tests/fixtures/learning/policy-v1.json");
const hashes = (engine) => Array.from({ length: engine.worlds }, (_, world) => engine.hash(world));

function variedEngine(scene, worlds, options = {}, on = module) {
  const engine = new Engine(on, scene, { worlds, ...options });
  for (let world = 0; world < worlds; world++) resetVaried(engine, world, world);
  return engine;
}

const ACTIVATIONS = { linear: (x) => x, tanh: Math.tanh, relu: (x) => Math.max(x, 0) };

/** What the manual says that a file means, in double precision. */
function referee({ mean, deviation, clip = Number.POSITIVE_INFINITY }, layers, inputs) {
  const scale = (x, i) => (x - (mean?.[i] ?? 0)) / (deviation?.[i] ?? 1);
  return layers.reduce(
    (values, { weights, biases, activation }) =>
      weights.map((row, unit) =>
        ACTIVATIONS[activation](row.reduce((sum, w, i) => sum + w * values[i], biases[unit])),
      ),
    Array.from(inputs, (x, i) => Math.min(Math.max(scale(x, i), -clip), clip)),
  );
}

function assertFollowsReferee(file, engine, tolerance) {
  const policy = new Policy(module, file);
  const [inputs, actions] = [engine.inputs(), policy.act(engine)];
  const values = file.value && policy.values(engine);
  for (let world = 0; world < engine.worlds; world++) {
    const seen = inputs.subarray(world * file.inputs.length, (world + 1) * file.inputs.length);
    referee(file, file.layers, seen).forEach((output, channel) => {
      const { low, high } = engine.channels[channel];
      const error =
        actions[world * engine.actionDim + channel] - Math.min(Math.max(output, low), high);
      assert.ok(Math.abs(error) < tolerance, `world ${world}, channel ${channel}: ${error}`);
    });
    if (values) {
      assert.ok(Math.abs(values[world] - referee(file, file.value.layers, seen)[0]) < tolerance);
    }
  }
  policy.dispose();
}

test("a file of version 1 acts and values as the manual says", () => {
  assertFollowsReferee(JSON.parse(FIXTURE), variedEngine(homing(), 11), 1e-5);
});

test("tanh is within a millionth, from zero to far past saturation", () => {
  const scene = homing();
  scene.problem.start["drone.x"] = "uniform(8, 32)";
  const layer = { weights: [0.001, 1, 1e6].map((w) => [w, 0]), biases: [0, 0, 0] };
  const { inputs, channels, format } = JSON.parse(FIXTURE);
  const layers = [{ ...layer, activation: "tanh" }];
  const file = { format, version: 1, frames: 1, inputs, channels, layers };
  assertFollowsReferee(file, variedEngine(scene, 2000), 1e-6);
});

test("two layers of 64 fit, and every number survives a trip through the file", () => {
  const engine = variedEngine(preset("racing"), 5);
  const file = JSON.parse(madeUpPolicy(module, preset("racing")));
  let drawn = 0;
  const draw = () => Math.fround(Math.sin(++drawn) * 10 ** -(drawn % 24) * 0.7) + 0;
  const sizes = [file.inputs.length, 64, 64, engine.actionDim];
  file.layers = sizes.slice(1).map((length, i) => ({
    activation: i < 2 ? "tanh" : "linear",
    biases: Array.from({ length }, draw),
    weights: Array.from({ length }, () => Array.from({ length: sizes[i] }, draw)),
  }));
  assertFollowsReferee(file, engine, 1e-5);
  const text = new Policy(module, file).text();
  const single = (_, value) => (typeof value === "number" ? Math.fround(value) : value);
  assert.deepEqual(JSON.parse(text, single).layers, file.layers);
  assert.equal(new Policy(module, text).text(), text);
});

test("playing in closed loop is acting and stepping in turns, on any threads", async () => {
  const threaded = await loadModule({ threads: 3, timeoutMs: 120_000 });
  for (const scene of [preset("racing"), preset("gallery/runner"), preset("gallery/walker")]) {
    const file = madeUpPolicy(module, scene);
    const policy = new Policy(module, file);
    const stepped = variedEngine(scene, 43);
    for (let turn = 0; turn < 20; turn++) stepped.step(policy.act(stepped), policy.frames);
    const played = variedEngine(scene, 43, { threads: 3 }, threaded);
    new Policy(threaded, file).play(played, 20);
    assert.deepEqual(hashes(played), hashes(stepped), scene.name);
    played.dispose();
  }
});

test("an output that overflows leaves its channel at rest", () => {
  const { clip: _, ...file } = JSON.parse(FIXTURE);
  file.deviation = [1e-30, 1];
  file.layers = [{ activation: "linear", biases: [1, 1, 1], weights: Array(3).fill([1e30, 0]) }];
  const engine = new Engine(module, homing());
  assert.deepEqual(new Policy(module, file).act(engine), engine.neutralAction());
});

test("a mismatch with the scene is refused by name", () => {
  const policy = new Policy(module, FIXTURE);
  const seeing = (observe) => homing({ problem: { observe } });
  const cases = [
    [preset("racing"), /policy's channel 0 is "force_x", and the scene's is "throttle"/],
    [seeing({ speed: "0", offset: "0" }), /input 0 is "offset", and the scene's is "speed"/],
    [seeing({ offset: "0" }), /The policy has the input "speed", and the scene does not/],
    [seeing({ offset: "0", speed: "0", more: "0" }), /The scene has the input "more"/],
  ];
  for (const [scene, message] of cases) {
    for (const method of ["check", "act", "values", "play"]) {
      const engine = new Engine(module, scene);
      assert.throws(() => policy[method](engine), { code: "policy_mismatch", message });
    }
  }
});

test("a damaged file is refused with the place at fault", () => {
  const wide = { activation: "relu", biases: Array(512).fill(0), weights: Array(512).fill([0]) };
  const cases = [
    [(file) => delete file.format, /not a policy/],
    [(file) => Object.assign(file, { version: 2, novelty: 1 }), /version is 2/],
    [(file) => file.layers[0].weights[1].pop(), /layers\[0\].weights\[1\] must .* of 2, not 1/],
    [(file) => file.layers[0].biases.push(0), /layers\[0\].biases/],
    [(file) => file.channels.pop(), /layers\[1\].weights must .* of 2, not 3/],
    [(file) => Object.assign(file.layers[0], { activation: "gelu" }), /activation is "gelu"/],
    [(file) => file.deviation.fill(0), /deviation\[0\] is 0/],
    [(file) => file.mean.fill(null), /mean\[0\] is null/],
    [(file) => Object.assign(file, { deviations: [] }), /deviations .*"deviation"/],
    [(file) => file.value.layers.pop(), /value.layers\[0\].weights/],
    [(file) => file.layers.unshift(wide, wide), /the limit is 131072/],
    [(file) => Object.assign(file, { training: { notes: " ".repeat(9 << 20) } }), /over 8 MiB/],
  ];
  for (const [spoil, message] of cases) {
    const file = JSON.parse(FIXTURE);
    spoil(file);
    assert.throws(() => new Policy(module, file), { code: "bad_policy", message });
  }
  assert.throws(() => new Policy(module, FIXTURE.slice(0, 90)), /line \d+, column \d+/);
  assert.throws(() => new Policy(module, "[]"), /not a policy/);
  const windows = Buffer.from(`\ufeff${FIXTURE.replaceAll("\n", "\r\n")}`, "utf16le");
  assert.equal(new Policy(module, windows).text(), new Policy(module, FIXTURE).text());
});

test("varied starts are possible worlds in every preset, and repeat from their seeds", () => {
  const { presets, problems } = JSON.parse(read("scenarios/catalog.json"));
  for (const { file } of [...presets, ...problems]) {
    const scene = read(`scenarios/${file}`);
    const engine = variedEngine(scene, 16);
    engine.setRows(engine.getRows());
    const again = variedEngine(scene, 16);
    assert.deepEqual(hashes(again), hashes(engine), file);
    assert.ok(!engine.step(engine.neutralAction(), 1).dead.includes(1), file);
    for (const used of [engine, again]) used.dispose();
  }
});

test("a kart starts at any gate, facing the next; a scene's own starts are left alone", () => {
  const circuit = generateScene("circuit", 1);
  const engine = variedEngine(circuit, 400);
  const aims = new Set();
  for (let world = 0; world < engine.worlds; world++) {
    const passed = engine.getRow(world)[engine.description.layout.gates];
    const [x, y] = circuit.gates[passed].position;
    const [[kartX, kartY, , , angle]] = engine.world(world).bodies;
    assert.ok(Math.cos(Math.atan2(y - kartY, x - kartX) - angle) > 0, `world ${world}`);
    aims.add(passed);
  }
  assert.equal(aims.size, circuit.gates.length);
  const drone = variedEngine(homing(), 4);
  const varied = drone.hash(3);
  drone.reset(3, 3);
  assert.equal(drone.hash(3), varied);
});
