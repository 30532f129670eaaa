import assert from "node:assert/strict";
import { test } from "node:test";
import { SceneLibrary } from "../../../web/editor/scene-library.js";
import { sceneText } from "../../../web/scene/document.js";
import { openEditor, WORKSHOP } from "./support.js";

const PRESET = { name: "Preset", bodies: [{ position: [5, 5], controlled: true }] };

function createStorage(entries = []) {
  const items = new Map(entries);
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  };
}

/** An editor whose every change is offered to a library. */
function openTab(storage = createStorage()) {
  const library = new SceneLibrary(() => storage);
  const { draft, hand } = openEditor();
  draft.onChange = () => library.keep(draft.origin, draft.document);
  return {
    library,
    draft,
    hand,
    names: () => library.list().map(({ name }) => name),
    rename: (name) => draft.edit("Rename", (document) => ({ document: { ...document, name } })),
    open: (document, origin) => draft.edit("Open", () => ({ document, selection: [] }), { origin }),
  };
}

test("a scene is kept from its first edit, and no other scene replaces it", () => {
  const { library, draft, names, rename, open } = openTab();
  draft.select([]);
  assert.deepEqual(names(), []);
  rename("First");
  rename("Mine");
  open(PRESET, { text: sceneText(PRESET) });
  assert.deepEqual([names(), library.toResume().name], [["Mine"], "Mine"]);
  rename("Changed preset");
  assert.deepEqual(names(), ["Changed preset", "Mine"]);
  draft.undo();
  draft.undo();
  rename("Mine again");
  assert.deepEqual(names(), ["Preset", "Mine again"]);
  library.putAside();
  assert.deepEqual([library.toResume(), names().length], [undefined, 2]);
});

test("a drawn circuit is another scene", () => {
  const { hand, names, rename } = openTab();
  rename("Mine");
  hand.key("c");
  hand.click([10, 10]);
  hand.click([120, 10]);
  hand.click([60, 110]);
  hand.key("Enter");
  assert.deepEqual(names().slice(1), ["Mine"]);
});

test("one file imported twice is kept once, and can be deleted", () => {
  const { library, names, open } = openTab();
  open(PRESET, {});
  open(PRESET, {});
  assert.deepEqual(names(), ["Preset"]);
  library.remove(library.list()[0].key);
  assert.deepEqual([names(), library.toResume()], [[], undefined]);
});

test("two tabs that edit the first release's draft both keep their work", () => {
  const storage = createStorage([["fgc-lab.editor-draft", JSON.stringify(WORKSHOP)]]);
  const tabs = [openTab(storage), openTab(storage)];
  for (const { library, open } of tabs) {
    const { key, text } = library.toResume();
    assert.deepEqual(JSON.parse(text), WORKSHOP);
    open(JSON.parse(text), { key, text });
  }
  tabs[0].rename("Left");
  tabs[1].rename("Right");
  assert.deepEqual(tabs[0].names(), ["Right", "Left"]);
});

test("storage that is withheld is reported, and a damaged entry is still listed", () => {
  const withheld = new SceneLibrary(() => assert.fail("withheld"));
  assert.deepEqual([withheld.keep({}, PRESET), withheld.list()], [false, []]);
  assert.deepEqual(openTab(createStorage([["fgc-lab.editor-draft", "{"]])).names(), [
    "Damaged scene",
  ]);
});
