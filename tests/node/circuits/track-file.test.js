import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importTrack, readTrack } from "../../../web/scene/circuit/track-file.js";
import { inProject } from "../../paths.js";
import { assertDrivable, KIDNEY, toCsv } from "./support.js";

const HEADER = ["x_m", "y_m", "w_tr_right_m", "w_tr_left_m"];
const PLAIN = toCsv(KIDNEY);
const HEADED = toCsv([HEADER, ...KIDNEY]);
const withCommas = (text) => text.replaceAll(".", ",");
const read = (source, options) =>
  readTrack(source, options).map(({ point, halfWidth }) => [...point, halfWidth]);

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

test("right and left are as the driver sees them", () => {
  const square = [
    [30, 0],
    [60, 0],
    [60, 60],
    [0, 60],
    [0, 0],
  ];
  assert.deepEqual(read(toCsv(square.map((point) => [...point, 1, 5])))[0], [30, 2, 3]);
  assert.deepEqual(
    read(toCsv([["x", "y", "width"], ...square.map((point) => [...point, 6])]))[0],
    [30, 0, 3],
  );
  assert.deepEqual(read(toCsv(square), { width: 6 })[0], [30, 0, 3]);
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
});

test("the manual's example imports", () => {
  const [, example] = readFileSync(inProject("docs/circuits.md"), "utf8").match(
    /```csv\n(.*?)```/s,
  );
  assertDrivable(importTrack(example).document);
});
