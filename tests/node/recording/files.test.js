import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import Papa from "papaparse";
import { crc32, decodeRecord, encodeRecord, matrix } from "../../../wasm/formats.js";
import { decodeCheckpoint, encodeCheckpoint } from "../../../web/recording/checkpoint.js";
import { exportCsv } from "../../../web/recording/csv.js";
import { exportJson } from "../../../web/recording/json-file.js";
import { openRun } from "../../../web/recording/run-file.js";
import { blobSource } from "../../../web/recording/sources.js";
import { verifyRun } from "../../../web/recording/verify.js";
import { inProject } from "../../paths.js";
import { chunkAt, forge, patchHeader, recordsOf } from "./forge.js";
import { bytesOf, eventfulRun, fileOf, framesOf, module, startRun, step, YARD } from "./support.js";

const { engine, recording } = await eventfulRun();
const file = await fileOf(recording);
const json = await bytesOf(exportJson(recording));
const encode = (text) => new TextEncoder().encode(text);
const decode = (bytes) => new TextDecoder().decode(bytes);

/** Ends the text of a .fgclab with its checksum. */
function sealed(body) {
  return encode(`${body},"crc32":"${crc32(module, encode(body)).toString(16).padStart(8, "0")}"}`);
}

const tiny = startRun({ size: [9, 9], bodies: [{ controlled: true, position: [4, 4] }] });
tiny.recorder.apply(step([1, -0], 3));

const checkpoint = {
  scene: JSON.stringify(YARD),
  algorithm: "anything",
  settings: { depth: 2, style: "bold" },
  seed: 5,
  decision: 9,
  root: engine.snapshot(),
  weights: engine.weights,
  arrays: { scene: Float64Array.of(Number.NaN, -0, 0.1), empty: new Int32Array() },
};

test("any record comes back from its bytes", () => {
  const values = fc.oneof(fc.uint8Array(), fc.int16Array(), fc.uint32Array(), fc.float64Array());
  const array = fc.oneof(
    fc.string({ unit: "grapheme" }),
    values.map((each) => (each.length % 2 ? matrix(each) : matrix(each, 2, each.length / 2))),
  );
  const arrays = fc.array(fc.tuple(fc.string({ minLength: 1 }), array));
  const property = fc.property(arrays, fc.nat(), (entries, key) => {
    const record = { tag: "TEST", key, count: 3, arrays: new Map(entries) };
    assert.deepEqual(decodeRecord(module, encodeRecord(module, record)), record);
  });
  fc.assert(property, { seed: 1 });
});

for (const [name, bytes] of Object.entries({ fgcrec: file, fgclab: json })) {
  test(`a .${name} gives back the run, which verifies and exports to the same bytes`, async () => {
    const opened = await openRun(module, blobSource(new Blob([bytes])));
    assert.deepEqual(opened.head, recording.head);
    assert.deepEqual(opened.events, recording.events);
    assert.deepEqual(await framesOf(opened), await framesOf(recording));
    assert.equal((await verifyRun(opened)).hash, engine.hash());
    assert.deepEqual(await fileOf(opened), file);
  });
}

test("a checkpoint gives back its arrays, whatever they are called", () => {
  assert.deepEqual(decodeCheckpoint(module, encodeCheckpoint(module, checkpoint)), checkpoint);
});

const readers = {
  fgcrec: [await fileOf(tiny.recording), (bytes) => openRun(module, bytes)],
  fgclab: [await bytesOf(exportJson(tiny.recording)), (bytes) => openRun(module, bytes)],
  fgcp: [encodeCheckpoint(module, checkpoint), async (bytes) => decodeCheckpoint(module, bytes)],
};
for (const [name, [bytes, read]] of Object.entries(readers)) {
  test(`a .${name} with any byte changed, or cut at any length, or added to, is refused`, async () => {
    await read(bytes);
    for (let index = 0; index < bytes.length; index++) {
      const altered = bytes.with(index, bytes[index] ^ (1 << (index % 8)));
      await assert.rejects(read(altered), { name: "FgcError" }, `byte ${index}`);
      await assert.rejects(
        read(bytes.subarray(0, index)),
        { code: "truncated_file" },
        `${index} bytes`,
      );
    }
    await assert.rejects(read(Uint8Array.of(...bytes, 0)), { name: "FgcError" });
  });
}

test("a record that is removed, or two that change places, break the seal", async () => {
  const pieces = (await recordsOf(file)).map(({ offset, size }) =>
    file.slice(offset, offset + size),
  );
  const join = (list) => bytesOf([file.subarray(0, 16), ...list, file.subarray(-28)]);
  await openRun(module, await join(pieces));
  const refusal = { message: /removed, added or moved/ };
  await assert.rejects(openRun(module, await join(pieces.slice(0, -1))), refusal);
  await assert.rejects(openRun(module, await join(pieces.toSpliced(1, 1))), refusal);
  const swapped = pieces.with(1, pieces[2]).with(2, pieces[1]);
  await assert.rejects(openRun(module, await join(swapped)), refusal);
});

test("a truncated run offers its whole chunks, with their events and markers", async () => {
  const cut = file.subarray(0, file.length - 100);
  await assert.rejects(openRun(module, cut), { code: "truncated_file", lastFrame: 511 });
  const rest = await openRun(module, cut, { salvage: true });
  assert.deepEqual(await framesOf(rest), (await framesOf(recording)).slice(0, 512));
  assert.deepEqual(
    rest.events,
    recording.events.filter(({ frame }) => frame < 512),
  );
  assert.equal((await verifyRun(await openRun(module, await fileOf(rest)))).status, "verified");
});

test("a foreign file is refused, saying what it is", async () => {
  const foreign = [
    [encode("FGCR and then some more"), /a run saved by the fractal-control lab/],
    [encode("FGCS and then some more"), /a state saved by the fractal-control lab/],
    [encode('{ "version": 2, "engine": "fractal-control-1" }'), /saved by the fractal-control lab/],
    [encode(JSON.stringify(YARD)), /JSON of some other kind/],
    [engine.snapshot(), /is a saved state/],
    [encodeCheckpoint(module, checkpoint), /is a planner checkpoint/],
    [encode("frame,x,y\n0,1,2\n"), /is not a recorded run/],
  ];
  for (const [bytes, message] of foreign) {
    await assert.rejects(openRun(module, bytes), { code: "foreign_file", message });
  }
  assert.throws(() => decodeCheckpoint(module, file), /is a recorded run/);
  assert.throws(() => decodeCheckpoint(module, foreign[2][0]), /fractal-control lab/);
  assert.throws(() => engine.restore(foreign[1][0]), /fractal-control lab/);
});

test("a newer format is refused as newer, and a checkpoint of other physics as that", async () => {
  await assert.rejects(openRun(module, patchHeader(file, 0, 16, 4, 3)), { code: "newer_file" });
  const body = decode(json).slice(0, -20).replace('"version":2', '"version":3');
  await assert.rejects(openRun(module, sealed(body)), { code: "newer_file" });
  const other = patchHeader(encodeCheckpoint(module, checkpoint), 0, 16, 8, 0);
  assert.throws(() => decodeCheckpoint(module, other), { code: "physics_differs" });
});

test("a .fgclab survives a byte-order mark and a last newline, and says so if reformatted", async () => {
  assert.equal((await openRun(module, encode(`\ufeff${decode(json)}\r\n`))).length, 602);
  const pretty = JSON.stringify(JSON.parse(decode(json)), null, 1);
  await assert.rejects(openRun(module, encode(pretty)), /reformatted/);
});

test("a declared size is checked before anything is allocated for it", async () => {
  const before = module.memoryBytes;
  const declaring = (offset, size) => openRun(module, patchHeader(file, 16, 28, offset, size));
  await assert.rejects(declaring(12, 2 ** 31), { code: "file_too_large" });
  await assert.rejects(declaring(12, 2 ** 28), /impossible size/);
  await assert.rejects(declaring(16, 2 ** 28), { code: "truncated_file" });
  await assert.rejects(declaring(12, 10), /malformed/);
  assert.equal(module.memoryBytes, before);
});

test("a run whose parts do not fit each other is refused", async () => {
  const scene = (records, change) =>
    records[0].arrays.set("scene", JSON.stringify({ ...YARD, ...change }));
  const faults = [
    [(records) => scene(records, { pickups: [] }), /do not fit the scene/],
    [(records) => scene(records, { size: "big" }), /scene is not valid: size/],
    [(records) => records[0].arrays.set("info", "[]"), /no valid "info"/],
    [
      (records) => records.splice(records.indexOf(chunkAt(records, 256)), 1),
      /chunk of frames is missing/,
    ],
    [(records) => chunkAt(records, 0).arrays.delete("terms"), /no "terms"/],
    [(records) => chunkAt(records, 0).arrays.get("shoves").values.fill(999), /outside its chunk/],
    [(records) => records.shift(), /first record is missing/],
  ];
  for (const [change, message] of faults) {
    await assert.rejects(openRun(module, await forge(file, change)), message);
  }
});

test("a run with any one value replaced, under a true checksum, opens or is refused by name", async () => {
  const sample = readFileSync(inProject("tests/fixtures/formats/v1/run.fgclab"), "utf8");
  /** Follows `turns` down into a value, and into JSON that a string holds, and replaces what is there. */
  const replaced = (value, [turn, ...turns], junk) => {
    const isJson = typeof value === "string" && /^[[{]/.test(value);
    if (isJson) return JSON.stringify(replaced(JSON.parse(value), [turn, ...turns], junk));
    const keys = typeof value === "object" && value ? Object.keys(value) : [];
    if (turn === undefined || keys.length === 0) return junk;
    const key = keys[turn % keys.length];
    value[key] = replaced(value[key], turns, junk);
    return value;
  };
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer(), fc.nat(300));
  const turns = fc.array(fc.nat(), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(fc.nat(), turns, junk, async (index, path, value) => {
    const { crc32: _, ...run } = JSON.parse(sample);
    replaced(run.records[index % run.records.length].arrays, path, value);
    try {
      const opened = await openRun(module, sealed(JSON.stringify(run).slice(0, -1)));
      await Promise.all([opened.tree(0), opened.checkpoint(0), verifyRun(opened)]);
    } catch (error) {
      assert.equal(error.name, "FgcError", error.stack);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
});

test("a record of a kind that a later release may add is kept and passed over", async () => {
  const extra = { tag: "XTRA", key: 1, count: 0, arrays: new Map([["note", "later"]]) };
  const opened = await openRun(module, await forge(file, (records) => records.push(extra)));
  assert.equal((await verifyRun(opened)).status, "verified");
  assert.deepEqual(await opened.read(opened.shelf.entry("XTRA", 1)), extra);
});

test("the CSV has each frame's exact poses, actions and rewards, and notes stay text", async () => {
  const run = await eventfulRun();
  run.recording.setMarker(3, '=SUM(A1)\n"x", y');
  const text = decode(await bytesOf(exportCsv(run.recording)));
  const { data, errors } = Papa.parse(text, { header: true, skipEmptyLines: true });
  assert.deepEqual([errors, data.length], [[], 602]);
  const last = await run.recording.frame(601);
  const read = (...names) => names.map((name) => Math.fround(Number(data[601][name])));
  const pose = read("body2_x", "body2_y", "body2_vx", "body2_vy", "body2_angle", "body2_omega");
  assert.deepEqual(pose, run.engine.world().bodies[2]);
  assert.deepEqual(read("body1_force_y"), [last.action[4]]);
  assert.deepEqual(read("reward_distance_squared"), [last.terms[1]]);
  assert.deepEqual([data[401].cut, data[401].tick, data[401].decision], ["1", "50", ""]);
  assert.equal(data[3].events, `'=SUM(A1)\n"x", y`);
});
