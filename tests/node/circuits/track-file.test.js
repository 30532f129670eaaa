import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importTrack, readTrack } from "../../../web/scene/circuit/track-file.js";
import {
  between,
  distance,
  distanceToSegment,
  edgesOf,
  signedArea,
} from "../../../web/scene/geometry.js";
import { inProject } from "../../paths.js";
import { assertDrivable, KIDNEY, toCsv } from "./support.js";

const HEADER = ["x_m", "y_m", "w_tr_right_m", "w_tr_left_m"];
const PLAIN = toCsv(KIDNEY);
const HEADED = toCsv([HEADER, ...KIDNEY]);
const withCommas = (text) => text.replaceAll(".", ",");
const read = (source, options) =>
  readTrack(source, options).map(({ point, halfWidth, leftward }) => [
    ...point,
    halfWidth,
    leftward,
  ]);

const SAME_TRACK = {
  "a header": HEADED,
  "a comment header": `# ${HEADED.replaceAll(",", ", ")}`,
  "a title line": `Harbour circuit, surveyed 2024\n\n${HEADED}`,
  "a title and no header": `Harbour circuit,,,\n${PLAIN}`,
  "headings in another language": `Ost,Nord,rechts,links\n${PLAIN}`,
  "semicolons and decimal commas": `sep=;\n${withCommas(toCsv([HEADER, ...KIDNEY], ";"))}`,
  "quoted decimal commas": toCsv(
    KIDNEY.map((row) => row.map((value) => `"${withCommas(String(value))}"`)),
  ),
  tabs: toCsv([HEADER, ...KIDNEY], "\t"),
  "aligned spaces": `# ${toCsv([HEADER, ...KIDNEY], "   ")}`,
  "blank rows and comments": HEADED.replaceAll("\n", "\n\n,,,\n# checked\n"),
  "a byte order mark and Windows line ends": Buffer.from(`\uFEFF${PLAIN.replaceAll("\n", "\r\n")}`),
  "UTF-16": Buffer.from(`\uFEFF${HEADED}`, "utf16le"),
  "a repeated last point": toCsv([...KIDNEY, KIDNEY[0]]),
  "repeated rows": toCsv(KIDNEY.flatMap((row) => [row, row])),
  "other columns, in another order": toCsv([
    ["Left", "note", "Y (m)", "X (m)", "widthRight"],
    ...KIDNEY.map(([x, y, right, left]) => [left, "dry", y, x, right]),
  ]),
  "the sides in the other order, and strange names for x and y": toCsv([
    ["u", "v", "w_left", "w_right"],
    ...KIDNEY.map(([x, y, right, left]) => [x, y, left, right]),
  ]),
  "columns whose names resemble ours": toCsv([
    ["x_normal", "y_normal", ...HEADER, "kerb_left", "s_km"],
    ...KIDNEY.map((row) => [1, 0, ...row, 0.5, 2]),
  ]),
  "more words than numbers": toCsv([
    [...HEADER, ..."abcde"],
    ...KIDNEY.map((row) => [...row, ...Array(5).fill("dry")]),
  ]),
  "a row of units": `${HEADER}\nm,m,m,m\n${PLAIN}`,
  exponents: toCsv(KIDNEY.map((row) => row.map((value) => value.toExponential()))),
};

for (const [form, source] of Object.entries(SAME_TRACK)) {
  test(`a file with ${form} gives the same track`, () =>
    assert.deepEqual(read(source), read(PLAIN)));
}

test("a logger's jitter while it stands still is not a crossing", () => {
  const [x, y, ...widths] = KIDNEY[9];
  const jitter = [
    [0.1, 0.1],
    [0.1, -0.1],
    [-0.1, 0.1],
    [0, -0.1],
  ].map(([dx, dy]) => [x + dx, y + dy, ...widths]);
  assert.deepEqual(read(toCsv(KIDNEY.toSpliced(10, 0, ...jitter))), read(PLAIN));
});

test("an extra column can show which mark is the decimal one", () => {
  const rows = "x;y;width;slope\n0;0;8;0.25\n27.716;0;8;0\n0;30;8;0";
  assert.deepEqual(read(rows)[1], [27.716, 0, 4, 0]);
});

test("right and left are as the driver sees them", () => {
  const square = [
    [30, 0],
    [60, 0],
    [60, 60],
    [0, 60],
    [0, 0],
  ];
  assert.deepEqual(read(toCsv(square.map((point) => [...point, 1, 5])))[0], [30, 0, 3, 2]);
  assert.deepEqual(
    read(toCsv([["x", "y", "width"], ...square.map((point) => [...point, 6])]))[0],
    [30, 0, 3, 0],
  );
  const halves = [["x", "y", "half_width"], ...square.map((point) => [...point, 3])];
  assert.deepEqual(read(toCsv(halves))[0], [30, 0, 3, 0]);
  assert.deepEqual(read(toCsv(square), { width: 6 })[0], [30, 0, 3, 0]);
});

test("what is wrong or ambiguous is refused by its row", () => {
  const withRow = (index, row) => toCsv([HEADER, ...KIDNEY.with(index, row)]);
  const refusals = [
    [withRow(4, [1, "2O", 3, 3]), /^Row 6: the y "2O" is not a number/],
    [withRow(0, ["l2", 2, 3, 3]), /^Row 2: the x "l2"/],
    [withRow(0, ["n/a", "n/a", "n/a", 3]), /^Row 2: the x "n\/a"/],
    [withRow(4, ["#DIV/0!", 2, 3, 3]), /^Row 6: the x "#DIV\/0!" is not a number/],
    [withRow(4, [1, 2, 3]), /^Row 6 has no left width/],
    [withRow(4, [1, 2, -3, 4]), /^Row 6: a width cannot be negative/],
    [withRow(4, [1, "1e999", 3, 3]), /^Row 6: .* too large/],
    [withRow(4, ['"1,234"', 2, 3, 3]), /^Row 6: the x "1,234" is ambiguous/],
    [withRow(4, ['"1', 2, 3, 3]), /^Row 6 opens a quotation/],
    [withCommas(HEADED), /^Row 2 has \d values .* semicolons/],
    ["0\t0\t4\t4\n1,200\t0\t4\t4\n0\t900\t4\t4", /^Row 2: the x "1,200" is ambiguous/],
    [toCsv(KIDNEY.map((row) => row.slice(0, 3))), /^Row 1 has 3 values, and no header/],
    [toCsv(KIDNEY.map((row) => row.slice(0, 2))), /^Row 1 has x and y but no width/],
    [`lat,lon,right,left\n${PLAIN}`, /^Row 1 names latitude/],
    [`x_ft,y_ft,right,left\n${PLAIN}`, /^Row 1: "x_ft" is not in metres/],
    [`x,y,right,left\n[ft],[ft],[ft],[ft]\n${PLAIN}`, /^Row 2: "\[ft\]" is not in metres/],
    [`# Units: feet\n${HEADED}`, /^Row 1: .* is not in metres/],
    [`a,b,port,starboard\n${PLAIN}`, /^Row 1: these headings do not say which width/],
    ["0,0,2,2\n0,20,2,2\n0,40,2,2\n0,60,2,2", /not closed: it ends at row 4, 60 m/],
    ["0,0,2,2\n20,30,2,2\n50,10,2,2\n70,-30,2,2\n100,-20,2,2\n120,5,2,2", /not closed/],
    [`x,y,x,left\n${PLAIN}`, /^Row 1: both/],
    ["0,0,4,4\n90,90,4,4\n90,0,4,4\n0,90,4,4", /at \(45\.0, 45\.0\), after row 1 and after row 3/],
    ["", /no rows of numbers/],
    [Buffer.from("PK\x03\x04\0\0"), /not text/],
    ["1,2,3,4\n".repeat(20_001), /the limit is 20000/],
  ];
  for (const [source, message] of refusals) assert.throws(() => importTrack(source), { message });
});

test("an import is drivable, scales, and remarks on a file that stops short", () => {
  const { document, notes } = importTrack(HEADED, { name: "Kidney" });
  assertDrivable(document);
  assert.deepEqual(notes, []);
  assert.equal(
    importTrack(HEADED, { scale: 2 }).document.environment.width,
    2 * document.environment.width,
  );
  assert.match(importTrack(toCsv(KIDNEY.slice(0, 31))).notes[0], /ends at row 31/);
  assert.match(importTrack(toCsv(KIDNEY.slice(0, 56))).notes[0], /not closed/);
});

test("an import can be for a car, and names the choices for any other vehicle", () => {
  const { document, notes } = importTrack(HEADED, { vehicle: "car", width: 1.5 });
  const { actuator, inertia } = document.agent_types[document.bodies[0].agent_type].physics;
  assert.deepEqual([actuator.kind, actuator.wheelbase, actuator.top_speed], ["car", 0.625, 30]);
  assert.deepEqual([inertia, document.problem.look_ahead], [62.5, 2.5]);
  assert.match(notes[0], /the car is scaled down/);
  assert.throws(() => importTrack(HEADED, { vehicle: "bus" }), /no vehicle "bus".*kart or car/);
});

/** A polygon's outline, with a point about every `step` metres. */
const sampled = (corners, step) =>
  edgesOf(corners).flatMap(([from, to]) => {
    const count = Math.ceil(distance(from, to) / step);
    return Array.from({ length: count }, (_, at) => between(from, to, at / count));
  });

test("each wall stands at its own width from the line, however sharp the corners", () => {
  const triangle = [
    [0, 0],
    [120, 0],
    [0, 70],
  ];
  const ell = [
    [0, 0],
    [0, 80],
    [40, 80],
    [40, 40],
    [80, 40],
    [80, 0],
  ];
  for (const corners of [triangle, ell]) {
    for (const step of [0.7, 1000]) {
      for (const [right, left] of [
        [1, 7],
        [6.5, 0.5],
      ]) {
        const rows = sampled(corners, step).map((point) => [...point, right, left]);
        const { document } = importTrack(toCsv(rows));
        assertDrivable(document);
        const [outer, inner] = signedArea(corners) > 0 ? [right, left] : [left, right];
        // The scene has a margin of 4 m.
        const line = edgesOf(corners.map((point) => point.map((value) => value + 4 + outer)));
        const strays = (wall, width) =>
          wall.some((point) => {
            const away = Math.min(...line.map((edge) => distanceToSegment(point, ...edge)));
            return Math.abs(away - width) > 0.25;
          });
        const setting = `${corners.length} corners, step ${step}, right ${right}`;
        assert.ok(!strays(document.boundary, outer) && !strays(document.holes[0], inner), setting);
      }
    }
  }
});

test("the manual's example imports", () => {
  const [, example] = readFileSync(inProject("docs/do/circuits.md"), "utf8").match(
    /```csv\n(.*?)```/s,
  );
  assertDrivable(importTrack(example).document);
});
