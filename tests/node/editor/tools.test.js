import assert from "node:assert/strict";
import { test } from "node:test";
import { handleOf } from "../../../web/editor/selection.js";
import { openEditor, resolve, WORKSHOP } from "./support.js";

const COMMAND = { command: true };

test("a click picks the small thing before the large one under it", () => {
  const { draft, hand } = openEditor();
  const picks = [
    [
      [31, 21],
      ["pickups", 0],
    ],
    [
      [28, 19],
      ["bases", 0],
    ],
    [
      [13, 10.1],
      ["tethers", 0],
    ],
    [
      [46.1, 16],
      ["holes", 0, 2],
    ],
    [
      [43, 13],
      ["holes", 0],
    ],
    [[30, 0.1], ["boundary"]],
    [[24, 5], undefined],
  ];
  for (const [point, path] of picks) {
    hand.click(point);
    assert.deepEqual(draft.selection[0], path);
  }
});

test("shift toggles, and a box takes vertices only when it holds nothing else", () => {
  const { draft, hand } = openEditor();
  hand.drag([
    [8, 8],
    [18, 12],
  ]);
  hand.click([10, 20], true);
  hand.click([10, 10], true);
  assert.deepEqual(draft.selection, [
    ["bodies", 1],
    ["bodies", 2],
  ]);
  hand.drag([
    [38, 8],
    [48, 12],
  ]);
  assert.deepEqual(draft.selection, [
    ["holes", 0, 0],
    ["holes", 0, 1],
  ]);
  hand.drag(
    [
      [44, 18],
      [58, 24],
    ],
    true,
  );
  assert.deepEqual(draft.selection.slice(2), [["gravity", 0]]);
  assert.equal(draft.undoLabel, undefined);
});

test("a drag is one step, snaps, and may pass through a wall on its way", () => {
  const { draft, hand } = openEditor();
  hand.key("s");
  hand.drag([
    [10.2, 10.1],
    [30, 10],
    [43, 13],
    [52.4, 5.3],
  ]);
  assert.deepEqual(draft.document.bodies[0], { ...WORKSHOP.bodies[0], position: [52, 5] });
  const moved = draft.document;
  hand.key("z", COMMAND);
  assert.equal(draft.document, WORKSHOP);
  hand.key("Z", { ...COMMAND, shift: true });
  assert.equal(draft.document, moved);
});

test("a bad place is shown during the drag, refused at the drop, and Escape calls a drag off", () => {
  const { draft, hand } = openEditor();
  hand.press([10, 10]);
  hand.move([43, 13]);
  assert.equal(draft.problem.path, "bodies[0].position");
  assert.deepEqual(draft.shown.bodies[0].position, [43, 13]);
  assert.match(draft.problem.message, /^Body 0's position /);
  hand.key("Escape");
  assert.deepEqual([draft.shown, draft.problem], [WORKSHOP, null]);
  hand.drag([
    [10, 10],
    [43, 13],
  ]);
  assert.deepEqual(draft.problem.at, [43, 13]);
  assert.deepEqual([draft.shown, draft.undoLabel], [WORKSHOP, undefined]);
});

test("a vertex dragged onto its neighbour, or across its ring, is refused", () => {
  const { draft, hand } = openEditor();
  for (const target of [
    [46.05, 10.05],
    [40, 16],
    [50, 13],
  ]) {
    hand.drag([[40, 10], target]);
    assert.match(draft.problem?.path ?? "accepted", /^holes\[0\]/, `to ${target}`);
    assert.equal(draft.document, WORKSHOP);
  }
});

test("a double click on an edge adds a vertex there", () => {
  const { draft, hand } = openEditor();
  hand.doubleClick([43, 9.9]);
  assert.deepEqual(draft.document.holes[0], WORKSHOP.holes[0].toSpliced(1, 0, [43, 10]));
});

test("the handle turns a body and resizes a zone", () => {
  const { draft, hand } = openEditor();
  hand.click([10, 10]);
  hand.drag([handleOf(draft, 0.3).point, [10, 15]]);
  assert.equal(draft.document.bodies[0].angle, 1.571);
  hand.click([10, 32]);
  hand.drag([handleOf(draft, 0.3).point, [13.5, 32]]);
  assert.equal(draft.document.gates[0].radius, 3.5);
});

test("a run of arrow keys is one step", () => {
  const { draft, hand } = openEditor();
  hand.click([10, 10]);
  hand.key("ArrowUp");
  hand.key("ArrowUp");
  hand.key("ArrowRight", { shift: true });
  assert.deepEqual(draft.document.bodies[0].position, [11, 10.2]);
  draft.undo();
  assert.equal(draft.document, WORKSHOP);
});

test("each placing tool adds to its own list, and a drag sets the size", () => {
  const lists = {
    a: "bodies",
    k: "bodies",
    b: "bases",
    p: "pickups",
    u: "refineries",
    g: "gates",
    w: "gravity",
  };
  for (const [key, list] of Object.entries(lists)) {
    const { draft, hand } = openEditor();
    hand.key(key);
    hand.click([24, 5]);
    assert.deepEqual(draft.document[list].at(-1).position, [24, 5]);
    assert.deepEqual(draft.selection, [[list, WORKSHOP[list]?.length ?? 0]]);
  }
  const { draft, hand } = openEditor();
  hand.key("b");
  hand.drag([
    [24, 5],
    [24, 6.5],
  ]);
  assert.deepEqual(draft.document.bases[1], { position: [24, 5], radius: 1.5 });
});

test("the tether tool joins by two clicks or a drag, and makes a hook from one body twice", () => {
  const { draft, hand } = openEditor();
  hand.key("t");
  hand.click([10, 10]);
  hand.click([10, 20]);
  hand.drag([
    [16, 20],
    [16, 10],
  ]);
  hand.click([10, 20]);
  hand.click([10, 20]);
  assert.deepEqual(draft.document.tethers.slice(3), [
    { a: 0, b: 2 },
    { a: 3, b: 1 },
    { a: 2, automatic: true },
  ]);
});

test("a refused outline stays to be mended", () => {
  const { editor, draft, hand } = openEditor();
  hand.key("h");
  for (const corner of [
    [22, 2],
    [28, 2],
    [22, 8],
    [28, 8],
  ])
    hand.click(corner);
  hand.key("Enter");
  assert.match(draft.problem.message, /crosses itself/);
  hand.key("Backspace");
  hand.click([22, 2]);
  assert.deepEqual(draft.document.holes[1], [
    [22, 2],
    [28, 2],
    [22, 8],
  ]);
  assert.equal(editor.tool.id, "select");
});

test("a drawn centre line becomes a circuit, and undo brings the scene back", () => {
  const { editor, draft, hand } = openEditor();
  hand.key("c");
  editor.setOptions({ roadWidth: 7 });
  for (const corner of [
    [5, 5],
    [55, 5],
    [55, 35],
    [30, 22],
    [5, 35],
  ])
    hand.click(corner);
  hand.key("Enter");
  const { environment, holes } = resolve(draft.document);
  assert.deepEqual(
    [environment.kind, environment.width, holes.length, draft.warnings],
    ["circuit", 7, 1, []],
  );
  draft.undo();
  assert.equal(draft.document, WORKSHOP);
});

test("a duplicate goes to a side that has room", () => {
  const { draft, hand } = openEditor({
    size: [20, 20],
    bodies: [{ position: [19, 5], controlled: true }],
  });
  hand.key("a", COMMAND);
  hand.key("d", COMMAND);
  assert.deepEqual(draft.document.bodies[1].position, [19, 7]);
});

test("an unfinished outline waits while another tool is used", () => {
  const { editor, draft, hand } = openEditor();
  hand.key("h");
  hand.click([20, 3]);
  hand.click([26, 3]);
  hand.key("g");
  assert.deepEqual(editor.sketch, []);
  hand.key("h");
  hand.key("h");
  hand.click([23, 7]);
  hand.key("Enter");
  assert.deepEqual(draft.document.holes[1].flat(), [20, 3, 26, 3, 23, 7]);
  hand.key("h");
  assert.deepEqual(editor.sketch, []);
});
