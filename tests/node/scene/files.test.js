import assert from "node:assert/strict";
import { test } from "node:test";
import { accepted, fault, refused, sceneWith } from "./compiling.js";

const utf16 = (text) => Buffer.from(text, "utf16le");

test("a file loads the same however it was saved", () => {
  const name = 'Ракета 火箭 صاروخ 🚀 "quoted" \\ \t';
  const text = JSON.stringify(sceneWith({ name }), null, "\t");
  const utf32 = Buffer.from(
    Uint32Array.from(`\uFEFF${text}`, (character) => character.codePointAt(0)).buffer,
  );
  const escaped = text.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const saved = [
    Buffer.from(`\uFEFF${text}`),
    Buffer.from(`\r\n${text.replaceAll("\n", "\r\n")}\r\n\r\n`),
    Buffer.from(text.replaceAll("\n", "\r")),
    Buffer.from(escaped),
    utf16(`\uFEFF${text}`),
    utf16(`\uFEFF${text}`).swap16(),
    utf16(text),
    utf16(text).swap16(),
    utf32,
    Buffer.from(utf32).swap32(),
  ];
  const expected = accepted(text);
  assert.equal(expected.scene.name, name);
  for (const bytes of saved) assert.deepEqual(accepted(bytes), expected);
});

test("bytes that are not Unicode text are refused, at their place", () => {
  const latin1 = Buffer.from('{\n"name": "Montréal"}', "latin1");
  assert.match(refused(latin1).message, /^line 2, column 15: this is not UTF-8/);
  const others = [
    [0x22, 0xc0, 0x80],
    [0x22, 0xed, 0xa0, 0x80],
    [0x22, 0xf0, 0x9f],
    [0x7b, 0x7d, 0],
    [0xff, 0xfe, 0x7b],
  ];
  for (const bytes of others) assert.equal(refused(Uint8Array.from(bytes)).code, "bad_encoding");
});

test("a syntax error gives its line and column, and names the usual slips", () => {
  const cases = [
    ['{\r\n  "name": "é",\r\n}', 2, 14, /remove this comma/],
    ["{\n  // note\n}", 2, 3, /comments/],
    ["{'name': 1}", 1, 2, /double quotes/],
    ["{name: 1}", 1, 2, /key in double quotes/],
    ['{"a" 1}', 1, 6, /colon/],
    ['{"a": 1\n "b": 2}', 2, 2, /comma or }/],
    ['{"a": [1}', 1, 9, /comma or ]/],
    ['{"dt": 1/60}', 1, 9, /formulas/],
    ['{"dt": 0,5}', 1, 10, /point, not a comma/],
    ['{"a": NaN}', 1, 7, /finite/],
    ['{"a": -Infinity}', 1, 8, /finite/],
    ['{"a": 007}', 1, 8, /leading zero/],
    ['{"a": 1.}', 1, 9, /digit/],
    ['{"a": True}', 1, 7, /expected a JSON value/],
    ['{"a": "open\n}', 1, 7, /closing quote/],
    ['{"a": "C:\\scenes"}', 1, 10, /escape/],
    ['{"a": "\\u0000"}', 1, 8, /u0000/],
    ['{"a": "\\ud800"}', 1, 8, /surrogate/],
    [`{"a": 0.${"1".repeat(62)}}`, 1, 7, /63 characters/],
    ['{"a": [', 1, 8, /ends too early/],
    ["{} {}", 1, 4, /more text/],
    [" \n", 2, 1, /empty/],
  ];
  for (const [text, line, column, reason] of cases) {
    const error = refused(text);
    assert.deepEqual([error.code, error.line, error.column], ["syntax", line, column], text);
    assert.ok(error.message.startsWith(`line ${line}, column ${column}: `));
    assert.match(error.message, reason);
  }
});

test("what counts as JSON is what JSON.parse takes, for every small change to a sample", () => {
  const sample = '{"a": [0, -1.5e+3, true, null], "b\\n\\u00e9": {"c": false}}';
  const parses = (text) => {
    try {
      return JSON.parse(text) !== undefined;
    } catch {
      return false;
    }
  };
  for (let at = 0; at < sample.length; at++) {
    for (const replacement of ["", ...'{}[]",:\\.e+-01 \t\u000bu']) {
      const text = sample.slice(0, at) + replacement + sample.slice(at + 1);
      assert.equal(refused(text).code !== "syntax", parses(text), text);
    }
  }
});

test("duplicate keys and non-finite numbers are refused, even under unknown keys", () => {
  assert.equal(fault('{"bodies": [{"mass": 1, "m\\u0061ss": 2}]}'), "duplicate_key bodies[0].mass");
  assert.equal(fault('{"x": [0, {"k": 1, "j": 2, "k": 1}]}'), "duplicate_key x[1].k");
  assert.equal(fault('{"x": {"y": -1e999}}'), "not_finite x.y");
});

test("numbers come back exactly as written", () => {
  const numbers = [
    0.1,
    1 / 3,
    -2.5e-7,
    5e-324,
    1.7976931348623157e308,
    2 ** 53 + 2,
    123456789012345.6,
    1e15,
    0,
  ];
  assert.deepEqual(accepted(sceneWith({ metadata: { numbers } })).scene.metadata, { numbers });
});
