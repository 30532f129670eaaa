import assert from "node:assert/strict";
import { loadModule } from "../../../wasm/index.js";
import { pressKey } from "../../../web/editor/commands.js";
import { Editor } from "../../../web/editor/editor.js";
import { BUILT_IN_TYPES } from "../../../web/scene/agent-types.js";
import { checkScene } from "../../../web/scene/checks.js";

export const module = await loadModule();
export const check = (source) => checkScene(module, source);

export function resolve(document) {
  const checked = check(document);
  assert.ok(checked.valid, checked.diagnostics[0]?.message);
  return checked.description.scene;
}

/** A frozen document makes any edit that is not pure throw. */
export function frozen(value) {
  if (typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** One of everything, with keys that the format does not know. */
export const WORKSHOP = frozen({
  name: "Workshop",
  task: "tandem",
  _notes: { reviewed: [1, 2] },
  size: [60, 40],
  environment: { flight: false },
  holes: [
    [
      [40, 10],
      [46, 10],
      [46, 16],
      [40, 16],
    ],
  ],
  agent_types: { kart: structuredClone(BUILT_IN_TYPES.kart) },
  bodies: [
    { agent_type: "kart", position: [10, 10], _tag: "first" },
    { position: [16, 10], cargo: true },
    { agent_type: "kart", position: [10, 20], velocity: [2, 0], mass: 3 },
    { agent_type: "kart", position: [16, 20] },
  ],
  tethers: [
    { b: 1, _tag: "tow" },
    { a: 2, b: 3, stiffness: 9 },
    { a: 3, automatic: true },
  ],
  formation_pairs: [
    { a: 0, b: 2, distance: 5 },
    { a: 3, b: 2, distance: 6 },
  ],
  gates: [10, 30, 50].map((x) => ({ position: [x, 32], radius: 2 })),
  bases: [{ position: [30, 20], radius: 4 }],
  pickups: [{ position: [31, 21] }],
  gravity: [{ position: [54, 22] }],
  evaluation: { metric: "gates", target: 3 },
  presentation: { progress: { metric: "gates", cycle: 3 } },
});

/** An editor, and a hand to work it with. */
export function openEditor(document = WORKSHOP, reach = 0.3) {
  const editor = new Editor(document, check);
  const at = (point, shift) => ({ point, reach, shift });
  const hand = {
    key: (key, modifiers) => pressKey(editor, { key, ...modifiers }),
    press: (point, shift) => editor.press(at(point, shift)),
    move: (point) => editor.move(at(point)),
    doubleClick: (point) => editor.tool.doubleClick?.(editor, at(point)),
    drag(points, shift) {
      hand.press(points[0], shift);
      points.slice(1).forEach(hand.move);
      editor.release(at(points.at(-1), shift));
    },
    click: (point, shift) => hand.drag([point], shift),
  };
  return { editor, draft: editor.draft, hand };
}
