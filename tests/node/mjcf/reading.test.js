// What the importer makes of a model's text: its shapes and filters, its notes and its refusals.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { importMjcf } from "../../../web/scene/mjcf/model-file.js";
import { importText, readModel, rod } from "./support.js";

const shapesOf = (text) => importMjcf(text).document.bodies[0].shapes;
const FLOOR = '<geom type="plane" size="3 1 1"/>';

test("names, colours, sites and the floor are kept", () => {
  const { document, notes } = importText(readModel("strider.xml"));
  assert.deepEqual(notes, []);
  assert.equal(document.physics.dt, 0.004);
  assert.deepEqual(document.points, { flag: [8, 1] });
  const [trunk, tail, thigh, shin] = document.bodies;
  assert.equal(thigh.name, "near thigh");
  assert.deepEqual(Object.keys(trunk.points), ["nose"]);
  assert.deepEqual([trunk.shapes[0].color, tail.shapes[0].color], ["#cc6633", "#ff8000"]);
  const frictions = shin.shapes.map(({ friction }) => friction);
  assert.deepEqual(frictions, [0.9, 1.4]);
  const [xs, ys] = [0, 1].map((axis) => document.boundary.map((corner) => corner[axis]));
  assert.deepEqual([Math.min(...ys), Math.max(...xs)], [0, 55]);
  assert.ok(Math.max(...ys) > 6.2);
});

test("each solid is seen across the plane", () => {
  const body = `<geom type="cylinder" size="0.2 0.1" zaxis="0 1 0"/>
    <geom type="cylinder" size="0.2 0.1"/><geom type="box" size="0.1 0.2 0.3" euler="0 0 45"/>`;
  const [, disc, drum, tilted] = shapesOf(rod({ body }));
  assert.deepEqual([disc.kind, disc.radius], ["circle", 0.2]);
  assert.deepEqual([drum.kind, drum.size], ["box", [0.2, 0.4]]);
  assert.equal(tilted.vertices.length, 4);
  assert.ok(Math.abs(tilted.vertices[0][0] - 0.3 * Math.SQRT1_2) < 1e-6);
});

test("geoms touch by their masks, their pairs and their depths", () => {
  const meets = (attributes, end) => {
    const world = `<geom name="post" size="0.1" ${attributes}/>`;
    const [[a], [b]] = importMjcf(rod({ world, end })).document.bodies.map(({ shapes }) => shapes);
    return a.solid !== false && b.solid !== false && ((a.layers ?? 1) & (b.touches ?? 1)) !== 0;
  };
  assert.equal(meets(""), true);
  assert.equal(meets('contype="2" conaffinity="2"'), false);
  assert.equal(meets('contype="2" conaffinity="3"'), true);
  assert.equal(meets('pos="0 0.2 0"'), false);
  const pair = '<contact><pair geom1="post" geom2="shaft"/></contact>';
  assert.equal(meets('contype="0" conaffinity="0"', pair), true);
});

test("condim 1 is slippery only when the floor is too", () => {
  const top = '<default><geom condim="1"/></default>';
  assert.equal(shapesOf(rod({ top, world: FLOOR }))[0].friction, 0);
  const rough = FLOOR.replace("/>", ' condim="3"/>');
  assert.equal(shapesOf(rod({ top, world: rough }))[0].friction, 1);
});

test("flags switch contacts, limits and gravity off", () => {
  const top = '<option><flag contact="disable" limit="disable" gravity="disable"/></option>';
  const { document } = importMjcf(rod({ top, world: FLOOR, joint: 'range="-9 9"' }));
  assert.equal(document.bodies[0].shapes[0].solid, false);
  assert.equal(document.joints[0].limits, undefined);
  assert.equal(document.environment.downward_gravity, 0);
});

const ACTUATORS = (inner) => ({ end: `<actuator>${inner}</actuator>` });

for (const [parts, note] of [
  [{ joint: 'dampnig="3"' }, /^Line 4: dampnig of <joint> is left out/],
  [{ joint: 'solreflimit="0.1 1"' }, /^Line 4: .*solver/],
  [{ end: "<keyframe/>" }, /^Line 7: <keyframe> is left out/],
  [{ body: '<site name="rod"/>' }, /^Line 5: the site "rod" is called rod_site/],
  [{ world: '<geom mesh="m" contype="0" conaffinity="0"/>' }, /^Line 2: .*mesh, and is not drawn/],
  [ACTUATORS('<motor joint="pivot"/>'), /^Line 7: .*no bounds.*-1 to 1/],
]) {
  test(`a note says ${note.source}`, () => {
    assert.match(importMjcf(rod(parts)).notes.join("\n"), note);
  });
}

for (const [text, refusal] of [
  [rod({ joint: 'type="ball"' }), /^Line 4: the joint "pivot" is of the type ball/],
  [rod({ body: '<joint name="askew" axis="0 1 1"/>' }), /^Line 5: .*"askew".*x–z plane/],
  [rod({ world: '<geom type="mesh" mesh="m"/>' }), /^Line 2: .*mesh that collides/],
  [rod({ top: '<option viscosity="0.1"/>' }), /^Line 1: .*fluid drag/],
  [rod({ top: '<option gravity="3 0 -9"/>' }), /^Line 1: gravity/],
  [rod({ joint: 'damping="0,5"' }), /^Line 4: damping holds "0,5".*decimal point/],
  [rod({ body: '<geom size="1e-300"/>' }), /^Line 5: size of this <geom> needs 1 positive/],
  [rod({ joint: 'class="none"' }), /^Line 4: there is no default class "none"/],
  [rod({ top: '<default><geom mass="0"/></default>' }), /^Line 3: .*no mass/],
  [rod(ACTUATORS('<muscle joint="pivot"/>')), /^Line 7: this <muscle> cannot/],
  [rod(ACTUATORS('<motor joint="pivto"/>')), /^Line 7: .*"pivto"/],
  [rod({ end: '<equality><weld body1="rod"/></equality>' }), /^Line 7: this <weld> cannot/],
  [rod({ top: '<include file="gone.xml"/>' }), /^Line 1: .*gone.xml is missing/],
  [rod({ body: "<site>" }), /^Line \d: this is not well-formed XML/],
  [`<!DOCTYPE m [<!ENTITY big "1">]>${rod({ joint: 'damping="&big;"' })}`, /^Line 4: .*entity/i],
  [rod({ body: "<frame>".repeat(99) + "</frame>".repeat(99) }), /nested more than 96 deep/],
  ["<a>".repeat(200_000), /nested more than 96 deep/],
  [rod({ body: "<site/>".repeat(1100) }), /at most 1024/],
  [" ".repeat(3 << 20), /at most 2 MiB/],
  ["<robot/>", /URDF/],
]) {
  test(`a refusal says ${refusal.source}`, () => {
    assert.throws(() => importMjcf(text), { message: refusal });
  });
}

test("an include cannot include itself, and a fault in one names its file", () => {
  const text = rod({ top: '<include file="./a.xml"/>' });
  const including = (inner) => () =>
    importMjcf(text, { readInclude: () => `<mujoco>\n${inner}</mujoco>` });
  assert.throws(including('<include file="a.xml"/>'), /a.xml, line 2: a.xml is included twice/);
  assert.throws(including('<option timestep="x"/>'), /a.xml, line 2: timestep holds "x"/);
});

test("a model is read alike however it was saved", () => {
  const text = readModel("crane.xml");
  const expected = importMjcf(text);
  for (const saved of [
    Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`),
    Buffer.from(`\uFEFF${text}`, "utf16le"),
    `\n<?xml version="1.0"?><!-- ---- a rule ---- -->${text.replaceAll('"', "'")}`,
  ]) {
    assert.deepEqual(importMjcf(saved), expected);
  }
});

// FGC_FUZZ_RUNS=200000 makes this a fuzzer.
test("a damaged model gives finite numbers, or a refusal with its line", () => {
  const models = ["strider.xml", "crane.xml", "arm.xml"].map(readModel);
  const token = /"[^"]*"|\w+/g;
  const odd = ['""', '"0"', '"0 0 0"', '"-1"', '"1e11"', '"1e-300"', '"__proto__"', "constructor"];
  const words = [...new Set(models.flatMap((model) => model.match(token)))];
  const edit = fc.tuple(fc.nat(), fc.oneof(fc.constantFrom(...odd), fc.constantFrom(...words)));
  const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
  const holds = fc.property(fc.constantFrom(...models), edits, (model, changes) => {
    const text = changes.reduce((before, [choice, word]) => {
      const alike = [...before.matchAll(token)].filter(
        ([old]) => old.startsWith('"') === word.startsWith('"'),
      );
      const { index, 0: old } = alike[choice % alike.length];
      return before.slice(0, index) + word + before.slice(index + old.length);
    }, model);
    let scene;
    try {
      scene = importMjcf(text, { readInclude: () => "<mujoco/>" }).document;
    } catch (error) {
      assert.match(error.message, /^Line \d+: /);
      return;
    }
    assert.doesNotMatch(JSON.stringify(scene), /[:,[]null/);
  });
  fc.assert(holds, {
    seed: 1,
    includeErrorInReport: true,
    numRuns: Number(process.env.FGC_FUZZ_RUNS ?? 300),
  });
});
