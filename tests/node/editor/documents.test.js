import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { checkText } from "../../../web/editor/json-text.js";
import { checkScene } from "../../../web/scene/checks.js";
import { fileStem, formatScene, parseScene, sceneText } from "../../../web/scene/document.js";
import { formatPath, parsePath, setAt } from "../../../web/scene/paths.js";
import { readSceneFile } from "../../../web/scene/scene-file.js";
import { check, module, openEditor, WORKSHOP } from "./support.js";

const PLAIN = { name: "Café", bodies: [{ position: [5, 5], controlled: true }] };
const findings = (document) =>
  check(document).diagnostics.map(({ severity, path }) => `${severity} ${path}`);

test("export writes any JSON value so that it reads back the same", () => {
  const readsBack = (value) =>
    assert.equal(JSON.stringify(parseScene(formatScene(value))), JSON.stringify(value));
  fc.assert(fc.property(fc.jsonValue(), readsBack), { numRuns: 300, seed: 1 });
  readsBack(JSON.parse('{"__proto__": {"a": 1}}'));
});

test("a scene's compact text is what JSON.stringify gives", () => {
  const agrees = (value) => assert.equal(sceneText(value), JSON.stringify(value));
  fc.assert(fc.property(fc.jsonValue(), agrees), { numRuns: 300, seed: 1 });
});

test("long numbers and the order of numeric keys outlive edits around them", () => {
  const metadata =
    '{"id":9007199254740993,"10":[[0.10000000000000000001]],"2":{"b":1e-999,"1":-0}}';
  const tagged = '{"position":[9,9],"_id":12345678901234567890}';
  const text = `{"metadata":${metadata},"bodies":[{"position":[5,5]},${tagged}]}`;
  const { draft, hand } = openEditor(check(text).document);
  hand.click([5, 5]);
  hand.key("Delete");
  const { document } = checkText(check, draft.document, ["size"], "[30, 30]");
  const expected = `{"metadata":${metadata},"bodies":[${tagged}],"size":[30,30]}`;
  assert.equal(sceneText(document), expected);
  assert.equal(formatScene(document).replace(/\s/g, ""), expected);
  assert.match(sceneText(setAt(document, ["metadata", "id"], 4)), /{"id":4,"10"/);
});

test("a path reads back from the way that diagnostics write it", () => {
  const property = fc.property(fc.array(fc.oneof(fc.nat(), fc.string())), (path) =>
    assert.deepEqual(parsePath(formatPath(path)), path),
  );
  fc.assert(property, { seed: 1 });
});

test("a scene opens with a byte order mark, Windows line ends or as UTF-16", async () => {
  const text = formatScene({ ...WORKSHOP, ...PLAIN, tethers: [], formation_pairs: [] });
  const wide = Buffer.from(`\uFEFF${text}`, "utf16le");
  const files = [
    Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`),
    wide,
    Buffer.from(wide).swap16(),
  ];
  for (const bytes of files) {
    assert.equal(formatScene((await readSceneFile(module, "scene.JSON", bytes)).document), text);
  }
  await assert.rejects(
    readSceneFile(module, "scene.json", Buffer.from('{"bodies": [], "bodies": []}')),
    /bodies/,
  );
});

test("unregistered models and environments are errors where they are named", () => {
  assert.deepEqual(findings(PLAIN), []);
  const body = { ...PLAIN.bodies[0], agent_type: "odd one" };
  const typed = {
    bodies: [body, { ...body, position: [9, 9] }],
    agent_types: { "odd one": { visual: { model: "rockit" } } },
  };
  assert.deepEqual(findings(typed), ['error agent_types["odd one"].visual.model']);
  assert.match(check(typed).diagnostics[0].message, /Did you mean "rocket"/);
  assert.deepEqual(findings({ ...PLAIN, environment: { kind: "lagoon" } }), [
    "error environment.kind",
  ]);
});

test("controller_defaults are checked against the registry", () => {
  const advised = (controller_defaults) => findings({ ...PLAIN, controller_defaults });
  assert.deepEqual(advised({ algorithm: "icem", horizon: 32, icem: { walkers: 64 } }), []);
  assert.deepEqual(advised({ algorithm: "icme" }), ["error controller_defaults.algorithm"]);
  assert.deepEqual(advised({ mppi: { walkers: 0 } }), ["error controller_defaults.mppi.walkers"]);
  assert.deepEqual(advised({ horizon: 5000 }), ["error controller_defaults.horizon"]);
  assert.deepEqual(advised({ coast: { speed: 1 } }), ["warning controller_defaults.coast"]);
});

test("a goal's metric is checked when the known ones are given", () => {
  const document = { ...PLAIN, evaluation: { metric: "laps", target: 1 } };
  assert.ok(checkScene(module, document, { goalMetrics: ["laps"] }).valid);
  assert.equal(
    checkScene(module, document, { goalMetrics: ["gates"] }).diagnostics[0].path,
    "evaluation.metric",
  );
});

test("a read-out of an unknown metric is a warning", () => {
  const presentation = { score: { metric: "gate" } };
  assert.deepEqual(findings({ ...PLAIN, presentation }), ["warning presentation.score.metric"]);
});

test("a file's name holds only the letters and digits of the scene's", () => {
  assert.deepEqual([{ name: "../Café: nº 2" }, { name: "***" }, {}].map(fileStem), [
    "café-nº-2",
    "scene",
    "scene",
  ]);
});
