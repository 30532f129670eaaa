import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { History } from "../../../web/editor/history.js";
import { formatScene, parseScene } from "../../../web/scene/document.js";
import { setValue } from "../../../web/scene/edits/values.js";
import { entitiesOf, entityAt, pointsOf } from "../../../web/scene/entities.js";
import { frozen, openEditor, resolve, WORKSHOP } from "./support.js";

/** A place anywhere, even outside the arena, or one on the nth entity. */
const spot = fc.oneof(
  fc.tuple(fc.integer({ min: -3, max: 63 }), fc.integer({ min: -3, max: 43 })),
  fc.nat(40),
);
const KEYS = [
  ..."vvvakbpugwthorsxxjj[]",
  "Delete",
  "Delete",
  "Enter",
  "Escape",
  "ArrowUp",
  "ArrowLeft",
];

const action = fc.oneof(
  fc.record({ key: fc.constantFrom(...KEYS) }),
  fc.record({ key: fc.constantFrom("d", "d", "a", "z", "y"), command: fc.constant(true) }),
  {
    weight: 3,
    arbitrary: fc.record({
      spots: fc.array(spot, { minLength: 1, maxLength: 2 }),
      shift: fc.boolean(),
    }),
  },
  fc.record({ mass: fc.constantFrom(2, 0.5, 0, -1, Number.NaN, "3") }),
);

function perform({ draft, hand }, { key, command, spots, shift, mass }) {
  if (key) return hand.key(key, { command });
  if (!spots)
    return draft.edit("Mass", (document) => ({
      document: setValue(document, ["bodies", 0, "mass"], mass),
    }));
  const entities = entitiesOf(draft.document);
  const locate = (place) =>
    Array.isArray(place) ? place : pointsOf(draft.document, entities[place % entities.length])[0];
  return hand.drag(spots.map(locate), shift);
}

test("random edits keep the draft valid, undo to the start and redo to the end", () => {
  let steps = 0;
  const property = fc.property(fc.array(action, { minLength: 20, maxLength: 50 }), (actions) => {
    const session = openEditor();
    const { draft } = session;
    for (const next of actions) {
      perform(session, next);
      frozen(draft.document);
      assert.ok(
        draft.selection.every((path) => entityAt(draft.document, path)),
        "the selection exists",
      );
    }
    const visited = [];
    for (; draft.undoLabel !== undefined; draft.undo()) visited.push(draft.document);
    assert.equal(draft.document, WORKSHOP);
    for (const document of visited.reverse()) {
      draft.redo();
      assert.equal(draft.document, document);
      const reopened = parseScene(formatScene(document));
      assert.deepEqual(reopened, document);
      assert.deepEqual(reopened._notes, WORKSHOP._notes);
      resolve(reopened);
    }
    steps += visited.length;
  });
  fc.assert(property, { numRuns: 40, seed: 1 });
  assert.ok(steps > 150, `only ${steps} edits were accepted`);
});

test("an edit that changes nothing is not a step, and a new step ends redo", () => {
  const { draft } = openEditor();
  const rename = (name) => draft.edit(name, (document) => ({ document: { ...document, name } }));
  rename(WORKSHOP.name);
  assert.equal(draft.undoLabel, undefined);
  rename("First");
  draft.undo();
  assert.equal(draft.redoLabel, "First");
  rename("Second");
  assert.equal(draft.redoLabel, undefined);
});

test("history keeps the last 500 steps", () => {
  const history = new History(0);
  for (let document = 1; document <= 600; document++) history.record({ document, label: "Edit" });
  while (history.undoLabel) history.undo();
  assert.equal(history.present.document, 100);
});
