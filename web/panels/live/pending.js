/** Edits that wait for a button, and the bar that holds it. */
import { html, nothing } from "lit-html";
import { button } from "../forms.js";

/** @import { ResolvedScene } from "../../../wasm/description.js" */
/** @import { App } from "../panel.js" */

/**
 * @template T
 * @typedef {object} Pending
 * @property {() => Partial<T>} changes The staged values that differ from those in force.
 * @property {(values: Partial<T>) => void} stage
 * @property {() => void} discard
 * @property {<K extends keyof T>(key: K) => { value: T[K], pending: boolean,
 *   onChange(value: T[K]): void }} bind What a field needs to show and edit one value.
 */

/**
 * Staged values are dropped when another scene starts. An edit of the same scene, such as another
 * tab applies, drops only those that it has overtaken.
 * @template {object} T
 * @param {App} app
 * @param {(scene: ResolvedScene) => T} inForce
 * @returns {Pending<T>}
 */
export function createPending({ store }, inForce) {
  const staged = store.slice({ values: /** @type {Partial<T>} */ ({}) });
  const discard = () => staged.set({ values: {} });
  /** What was in force when each value was staged. @type {Map<string, unknown>} */
  const stagedOver = new Map();

  /** @param {Partial<T>} values */
  function stage(values) {
    const applied = current();
    for (const key of Object.keys(values)) {
      stagedOver.set(key, Reflect.get(applied, key));
    }
    staged.set({ values: { ...staged.get().values, ...values } });
  }

  store.subscribe(({ run }, previous) => {
    if (run?.scene === previous.run?.scene) {
      return;
    }
    const isSameScene = run?.description.scene.name === previous.run?.description.scene.name;
    const applied = current();
    const standing = Object.entries(staged.get().values).filter(
      ([key]) => isSameScene && Reflect.get(applied, key) === stagedOver.get(key),
    );
    staged.set({ values: /** @type {Partial<T>} */ (Object.fromEntries(standing)) });
  });

  function current() {
    const { run } = store.get();
    return run ? inForce(run.description.scene) : /** @type {T} */ ({});
  }

  function changes() {
    const values = current();
    const differing = Object.entries(staged.get().values).filter(
      ([key, value]) => value !== Reflect.get(values, key),
    );
    return /** @type {Partial<T>} */ (Object.fromEntries(differing));
  }

  return {
    changes,
    stage,
    discard,
    bind(key) {
      const applied = current()[key];
      const value = staged.get().values[key] ?? applied;
      return {
        value,
        pending: value !== applied,
        onChange: (next) => stage(Object({ [key]: next })),
      };
    },
  };
}

/**
 * Appears, and stays in reach, while there is something to apply.
 * @template T
 * @param {Pending<T>} pending
 * @param {unknown[]} buttons
 */
export function applyBar(pending, buttons) {
  const count = Object.keys(pending.changes()).length;
  if (count === 0) {
    return nothing;
  }
  return html`<div class="section apply-bar">
    <div class="buttons">
      ${buttons} ${button({ label: "Discard", kind: "quiet", onClick: pending.discard })}
      <span class="pending-count" role="status">${count} pending</span>
    </div>
  </div>`;
}
