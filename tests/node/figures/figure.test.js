import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { drawRun, drawWorlds, Engine } from "../../../index.js";
import catalog from "../../../scenarios/catalog.json" with { type: "json" };
import { svgToPng } from "../../../tools/cli/png.js";
import { videoSchedule } from "../../../web/figures/schedule.js";
import { inProject } from "../../paths.js";
import { workspace } from "../cli/workspace.js";
import { editedRun } from "../recording/edited-run.js";
import { module, startRun, step } from "../recording/support.js";
import { find, HOSTILE, runsOf, textsOf } from "./support.js";

/** A puck that coasts to the right, at a twentieth of the arena's width each second. */
const coasting = (unit = 1, more = {}) => ({
  size: [20 * unit, 10 * unit],
  bodies: [
    {
      ...{ controlled: true, actuator: { kind: "holonomic" }, drag: 0, radius: 0.5 * unit },
      ...{ position: [2 * unit, 7 * unit], velocity: [unit, 0], ...more },
    },
  ],
});

function figureOf(scene, options, { steps = 60, frames = 10 } = {}) {
  const engine = new Engine(module, scene);
  const worlds = [engine.world()];
  for (let count = 0; count < steps; count++) {
    engine.step(engine.neutralAction(), frames);
    worlds.push(engine.world());
  }
  engine.dispose();
  return drawWorlds(engine.description, worlds, options);
}

const placesOf = (svg) =>
  find(svg, "g", "pose").map(({ attributes }) =>
    attributes.transform.match(/[-\d.]+/g).map(Number),
  );

const near = (value, wanted) =>
  assert.ok(Math.abs(value / wanted - 1) < 0.01, `${value} ≠ ${wanted}`);

test("by its own scale bar, a figure has each pose where it was, at any size of scene", () => {
  for (const [unit, words, metres] of [
    [0.4, "1 m", 1],
    [1, "2 m", 2],
    [40, "100 m", 100],
  ]) {
    const svg = figureOf(coasting(unit), { poses: 6 });
    assert.equal(textsOf(svg)[0], words);
    const [[[start], [end]]] = runsOf(find(svg, "path", "footer")[0]);
    const [corners] = runsOf(find(svg, "path", "walls")[0]);
    const [left, bottom] = corners[0];
    const scale = (end - start) / metres;
    const places = placesOf(svg);
    assert.equal(places.length, 6);
    for (const [pose, [x, y]] of places.entries()) {
      near((x - left) / scale, (2 + 2 * pose) * unit);
      near((bottom - y) / scale, 7 * unit);
    }
  }
});

test("an anticlockwise turn is anticlockwise on the page", () => {
  assert.equal(placesOf(figureOf(coasting(1, { angle: Math.PI / 2 }), { poses: 1 }))[0][2], -90);
});

test("every preset draws, with every number finite", () => {
  const presets = [...catalog.presets, ...catalog.problems, ...catalog.circuits];
  for (const { file } of presets) {
    const scene = readFileSync(inProject("scenarios", file), "utf8");
    for (const view of ["auto", "arena", "action"]) {
      const svg = figureOf(scene, { view, poses: 2 }, { steps: 3 });
      assert.doesNotMatch(svg, /NaN|Infinity|undefined|null/, `${file}, ${view}`);
      assert.ok(placesOf(svg).length > 0, file);
    }
  }
});

test("a long, low view is folded into rows, and a given size is kept", () => {
  const strip = { ...coasting(), size: [400, 10] };
  assert.ok(find(figureOf(strip), "use").length >= 2);
  assert.equal(find(figureOf(coasting()), "use").length, 0);
  const { width, height } = find(figureOf(strip, { width: 300, height: 200 }), "svg")[0].attributes;
  assert.deepEqual([width, height], ["300", "200"]);
});

test("each row of a folded figure reaches the PNG, however far off its poses are", async () => {
  const strip = { ...coasting(1, { velocity: [30, 0] }), size: [400, 10] };
  const { data, width, height } = PNG.sync.read(Buffer.from(await svgToPng(figureOf(strip))));
  const isOrange = (pixel) => data[4 * pixel] > data[4 * pixel + 2] + 30;
  const hasPath = Array.from({ length: height }, (_, y) => isOrange(y * width + width / 4));
  assert.ok(hasPath.filter((is, y) => is && !hasPath[y - 1]).length >= 3);
});

test("a scene's words stay text, and its colours only colour", () => {
  const scene = coasting(1, { visual: { color: "url(#elsewhere)" } });
  const svg = figureOf({ ...scene, name: HOSTILE });
  assert.equal(find(svg, "title")[0].text, HOSTILE.replace("\u0001", "\ufffd"));
  assert.doesNotMatch(svg, /<script|elsewhere/);
  for (const color of ["teal", "#008080", "rgb(0, 128, 128)", "hsl(180, 100%, 25.1%)"]) {
    assert.match(figureOf(coasting(1, { visual: { color } })), /fill="#008080"/, color);
  }
});

test("no path joins the two sides of a cut, however near they are", async () => {
  const { recorder, recording } = startRun(coasting(1, { radius: 1.5 }));
  recorder.apply(step([0, 0, 0], 120));
  recorder.apply({ kind: "cut", row: (await recording.frame(0)).row, label: "Again" });
  recorder.apply(step([0, 0, 0], 120));
  const runs = find(await drawRun(recording), "path", "paths").flatMap(runsOf);
  assert.ok(runs.length > 10);
  assert.ok(runs.every((run) => run.every(([x], at) => at === 0 || x >= run[at - 1][0])));
});

test("a run whose formulas were edited draws from end to end", async () => {
  const { recording } = await editedRun();
  assert.ok(recording.editions.list.length > 1);
  assert.equal(placesOf(await drawRun(recording, { poses: 9 })).length, 9);
});

test("bad options are refused by name", async () => {
  const { recorder, recording, engine } = startRun(coasting());
  recorder.apply(step([0, 0, 0], 10));
  const bad = [
    { from: 11 },
    { to: 11 },
    { poses: 0 },
    { width: 1e6 },
    { height: 1.5 },
    { view: "x" },
  ];
  for (const options of bad) {
    const message = new RegExp(`^${Object.keys(options)} must be`);
    await assert.rejects(drawRun(recording, options), { code: "bad_argument", message });
  }
  assert.throws(() => drawWorlds(engine.description, []), /one or more worlds/);
});

test("a PNG has its text, in Latin, Greek and Cyrillic", async () => {
  const inkOf = async (text) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><text y="15" font-family="Inter">${text}</text></svg>`;
    return PNG.sync.read(Buffer.from(await svgToPng(svg))).data.reduce((sum, byte) => sum + byte);
  };
  const [blank, ...inks] = await Promise.all(["", "m", "ω", "ж", "ő", "中"].map(inkOf));
  assert.equal(blank, 0);
  // A letter that the font lacked would look as the last does, which it lacks.
  assert.equal(new Set(inks).size, 5);
});

test("fgc export draws a stretch as SVG or PNG, and refuses options that do not fit", (t) => {
  const { fgc, run, path, refuses } = workspace(t);
  run("field.json --controller random --frames 60 --record a.fgcrec");
  const svg = fgc("export a.fgcrec --format svg --from 30 --to 45 --poses 4").stdout;
  assert.deepEqual(textsOf(svg).slice(-2), ["t = 0.5 s", "0.75 s"]);
  assert.equal(fgc("export a.fgcrec --output a.png --width 300 --height 200").status, 0);
  const { width, height } = PNG.sync.read(readFileSync(path("a.png")));
  assert.deepEqual([width, height], [600, 400]);
  refuses("export a.fgcrec --output b.svg --from 50 --to 40", 2, /--from takes .* 0 to 40/);
  refuses("export a.fgcrec --poses 4", 2, /--poses goes only with the svg and png formats/);
});

test("a video's pictures are evenly spaced frames, end on the last, and last as the run did", () => {
  for (const [dt, speed] of [
    [1 / 60, 1],
    [0.02, 1],
    [0.002, 4],
    [0.1, 0.25],
  ]) {
    const { frames, seconds } = videoSchedule({ from: 7, to: 1000, dt, speed });
    assert.deepEqual([frames[0], frames.at(-1)], [7, 1000]);
    assert.equal(new Set(frames.slice(1, -1).map((frame, at) => frame - frames[at])).size, 1);
    assert.ok(Math.abs((frames.length - 1) * seconds - (993 * dt) / speed) < seconds);
  }
  assert.throws(() => videoSchedule({ from: 0, to: 0, dt: 1, speed: 1 }), /two frames/);
  assert.throws(() => videoSchedule({ from: 0, to: 601, dt: 1, speed: 1 }), /limit of 10 minutes/);
});

test("a point of the arena gets a crosshair", () => {
  const svg = figureOf({ ...coasting(), points: { dock: [12, 7] } }, { poses: 2 });
  const [{ attributes }, ...others] = find(svg, "circle", "marks");
  const [x, y] = placesOf(svg).at(-1);
  near(attributes.cx, x);
  near(attributes.cy, y);
  assert.equal(others.length, 0);
});
