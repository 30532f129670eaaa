// A notice stays only for as long as it is true.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ENDED } from "../../../web/live/protocol.js";
import { createMessages } from "../../../web/panels/shell/messages.js";
import { createStore, initialState } from "../../../web/panels/store.js";

function openMessages(state) {
  const store = createStore({ ...initialState(), ...state });
  const shown = () => store.get().notices.map(({ text }) => text);
  return { store, shown, ...createMessages(store) };
}

const failing = (message, code) => () =>
  Promise.reject(Object.assign(new Error(message), { code }));

test("an error outlasts the start of the first run, and not that of the next", async () => {
  const { store, shown, attempt } = openMessages();
  await attempt(failing("This link cannot be opened."));
  store.set({ run: {} });
  assert.equal(shown().length, 1);
  store.set({ run: {} });
  assert.deepEqual(shown(), []);
});

test("that the world has ended is withdrawn when it goes on from an earlier frame", async () => {
  const { store, shown, attempt } = openMessages({ run: {}, status: { dead: true } });
  await attempt(failing("The world has ended.", ENDED));
  await attempt(failing("Storage is full."));
  store.set({ status: { dead: false } });
  assert.deepEqual(shown(), ["Storage is full."]);
});

test("an import's error goes when a later one succeeds", async () => {
  const { shown, attemptAnew, notify } = openMessages();
  await attemptAnew(failing("Line 3 is no number."));
  await attemptAnew(failing("Line 4 is no number."));
  assert.equal(shown().length, 2);
  await attemptAnew(() => notify({ level: "warning", text: "A body starts in a wall." }));
  assert.deepEqual(shown(), ["A body starts in a wall."]);
});
