import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { budgetSvg, reportHtml, reportLatex, reportSvg } from "../../../index.js";
import { budgetCurves } from "../../../web/experiments/report/budgets.js";
import { escapeLatex } from "../../../web/experiments/report/paper/latex.js";
import { workspace } from "../cli/workspace.js";
import { bench, DUEL, SEARCH } from "../experiments/support.js";
import { find, HOSTILE, runsOf, textsOf } from "./support.js";

const SWEEP = {
  ...DUEL,
  variants: [
    { ...SEARCH, horizon: [4, 6], budget: [400, 25, 50], fit: true },
    { algorithm: "random", name: HOSTILE },
  ],
};
const report = await bench(SWEEP);
const meanOf = (variant, key) => report.summary[variant].measures[key].mean;

/** Maps a place on a plot to its value, by the first and last of the ticks that have labels. */
function reader(ticks, coordinate, offset = 0) {
  const [[a, first], [b, last]] = [ticks[0], ticks.at(-1)].map(({ attributes, text }) => [
    attributes[coordinate] - offset,
    Number(text.replace("−", "-")),
  ]);
  return (place) => first + ((place - a) * (last - first)) / (b - a);
}

const near = (value, wanted) => assert.ok(Math.abs(value - wanted) < 0.01, `${value} ≠ ${wanted}`);

test("variants that differ only in budget make one curve, whatever was fitted", () => {
  const curves = budgetCurves(report).map(({ label, points }) => [
    label,
    points.map(({ variant }) => variant),
  ]);
  const expected = [
    ["cem horizon=4", [1, 2, 0]],
    ["cem horizon=6", [4, 5, 3]],
    [report.variants[6].name, [6]],
  ];
  assert.deepEqual(curves, expected);
});

test("a specification's list of budgets sweeps each variant that has none of its own", async () => {
  const variants = [SEARCH, { algorithm: "random", budget: null }];
  const swept = await bench({ variants, budget: [25, 50], seeds: 1, maxFrames: 6 });
  assert.deepEqual(
    swept.variants.map(({ name, budget }) => [name, budget]),
    [
      ["cem budget=25", 25],
      ["cem budget=50", 50],
      ["random", null],
    ],
  );
  assert.match(reportHtml(swept), /capped at a budget of 25 or 50/);
});

test("read against its axes, a budget plot gives the report's means", () => {
  const svg = budgetSvg(report, { measures: ["cappedSeconds"] });
  const ticks = find(svg, "text").filter(({ attributes }) => attributes["text-anchor"] === "end");
  const secondsAt = reader(ticks, "y", 3.6);
  const lines = find(svg, "path").filter(({ attributes }) => attributes["stroke-width"] === "1.6");
  const [points] = lines.flatMap(runsOf).filter((run) => run.length === 3);
  for (const [at, variant] of [1, 2, 0].entries()) {
    near(secondsAt(points[at][1]), meanOf(variant, "cappedSeconds"));
  }
  // 50 is a quarter of the way from 25 to 400, in logarithms.
  near((points[1][0] - points[0][0]) / (points[2][0] - points[0][0]), 0.25);
});

test("read against its axis, an interval plot gives the report's means", () => {
  const svg = reportSvg(report, { measures: ["completionSeconds"] });
  const ticks = find(svg, "text").filter(
    ({ attributes }) => attributes["text-anchor"] === "middle",
  );
  const means = [...report.summary.keys()].flatMap((at) => meanOf(at, "completionSeconds") ?? []);
  const dots = find(svg, "circle");
  assert.ok(means.length > 0 && dots.length === means.length);
  for (const [at, dot] of dots.entries()) near(reader(ticks, "x")(dot.attributes.cx), means[at]);
});

test("names stay text in plots and in the HTML file", () => {
  for (const svg of [reportSvg(report), budgetSvg(report)]) {
    assert.ok(textsOf(svg).some((text) => text.startsWith("<script>&\"'")));
    assert.doesNotMatch(svg, /NaN|Infinity|undefined/);
  }
  assert.match(reportHtml(report), /Against the budget.*<svg/s);
  assert.doesNotMatch(reportHtml(report), /<script/);
});

test("the LaTeX table has the means, and no name can act in it", () => {
  assert.equal(
    escapeLatex("[a] & 5% $x^2$ \\in{b}_#~\n<c> -- *"),
    "{[}a] \\& 5\\% \\$x\\textasciicircum{}2\\$ \\textbackslash{}in\\{b\\}\\_\\#\\textasciitilde{} " +
      "\\textless{}c\\textgreater{} -{}- {*}",
  );
  const table = reportLatex(report, { measures: ["success", "reward"] });
  const rows = table.split("\n").filter((line) => line.includes("\\\\"));
  const cells = rows.map((line) => line.split(/(?<!\\)&/).map((cell) => cell.trim()));
  assert.deepEqual(cells[0], ["Variant", "Success (\\%)", "Reward \\\\"]);
  assert.deepEqual(
    cells.map(({ length }) => length),
    Array(15).fill(3),
  );
  assert.equal(Number(cells[1][1]), Math.round(100 * meanOf(0, "success")));
  assert.doesNotMatch(table, /\\input/);
});

test("the command writes them, and refuses before any trial what it could not write", (t) => {
  const { fgc, path, refuses } = workspace(t, { "one.json": DUEL, "report.json": report });
  const { status } = fgc(
    "merge report.json --svg a.svg --budget-svg b.svg --latex c.tex --measure reward",
  );
  assert.equal(status, 0);
  for (const [name, write] of Object.entries({
    "a.svg": reportSvg,
    "b.svg": budgetSvg,
    "c.tex": reportLatex,
  })) {
    assert.equal(readFileSync(path(name), "utf8"), write(report, { measures: ["reward"] }));
  }
  const start = "bench field.json one.json new.json";
  refuses(`${start} --budget-svg d.svg`, 1, /needs two budgets or more/);
  refuses(`${start} --svg d.svg --measure rewad`, 1, /no measure "rewad". It has success/);
  refuses(`${start} --latex d.tex --scene moon`, 1, /no scene "moon"/);
  refuses(`${start} --measure reward`, 2, /--measure goes only with/);
  assert.ok(!existsSync(path("new.json")) && !existsSync(path("new.json.partial")));
});
