/** Past decisions' search trees, and replaying a branch of the tree that is drawn. */
import { html } from "lit-html";
import { button, buttonRow, field, section } from "../forms.js";
import { figure } from "../numbers.js";
import { scrubber } from "./scrubber.js";

/** @import { SearchTree } from "../../../controllers/types.js" */
/** @import { App } from "../panel.js" */
/** @import { State } from "../store.js" */
/** @import { CurrentTimeline } from "./index.js" */

/** A press that moves further than this turned the camera, and was no click. */
const CLICK_PIXELS = 6;

/**
 * @param {SearchTree} tree
 * @param {number} node
 */
function describeNode(tree, node) {
  const fate = tree.dead[node] ? ", and it dies" : "";
  return `Node ${node} of the search tree: its return is ${figure(tree.returns[node])}${fate}.`;
}

export class DecisionSection {
  #app;
  #timeline;
  #choice;
  /** @type {SearchTree | null} */
  #clickedTree = null;

  /**
   * @param {App} app
   * @param {CurrentTimeline} timeline
   */
  constructor(app, timeline) {
    this.#app = app;
    this.#timeline = timeline;
    this.#choice = app.store.slice({
      /** Where the slider has been put, until that decision is on show. */
      index: /** @type {number | null} */ (null),
      /** The clicked node of the drawn tree; null is its best. */
      node: /** @type {number | null} */ (null),
    });
    app.store.subscribe(({ search }) => {
      if (search?.thinking?.tree !== this.#clickedTree) this.#forgetNode();
    });
    this.#listenForClicks();
  }

  #forgetNode() {
    if (this.#choice.get().node === null) return;
    this.#app.view()?.setMarks({});
    this.#choice.set({ node: null });
  }

  /** @param {number} index */
  async #showDecision(index) {
    this.#choice.set({ index });
    await this.#app.command({ type: "show-tree", index });
    if (this.#choice.get().index === index) this.#choice.set({ index: null });
  }

  #listenForClicks() {
    const { viewHost } = this.#app;
    let pressedAt = [0, 0];
    viewHost.addEventListener("pointerdown", ({ clientX, clientY }) => {
      pressedAt = [clientX, clientY];
    });
    viewHost.addEventListener("click", ({ clientX, clientY }) => {
      const moved = Math.hypot(clientX - pressedAt[0], clientY - pressedAt[1]);
      if (moved < CLICK_PIXELS) this.#pick(clientX, clientY);
    });
  }

  /**
   * Choosing and replaying are two steps, so that a stray click never moves the live world.
   * @param {number} x
   * @param {number} y
   */
  #pick(x, y) {
    const { mode, search, status } = this.#app.store.get();
    const view = this.#app.view();
    const tree = search?.thinking?.tree;
    if (!view || !tree || mode !== "lab" || status?.running || view.pickBody(x, y) !== null) return;
    const node = view.pickNode(x, y);
    this.#clickedTree = tree;
    this.#choice.set({ node });
    view.setMarks(node === null ? {} : { node });
    if (node === null) return;
    const { run } = this.#app.store.get();
    const replay = () => run === this.#app.store.get().run && this.#replay(tree, node);
    const action = { label: "Replay branch", run: replay };
    this.#app.notify({ key: "node", text: describeNode(tree, node), action });
  }

  /**
   * @param {SearchTree} tree
   * @param {number} node
   */
  #replay(tree, node) {
    return this.#app.command({ type: "replay-branch", tree, node });
  }

  /** @param {State} state */
  render({ search }) {
    const kept = this.#timeline()?.trees ?? 0;
    const tree = search?.thinking?.tree;
    if (kept === 0 && !tree) {
      const help = "With FMC or Wave Jump, each decision's search tree can be shown again here.";
      return section("Searched futures", html`<p class="help">${help}</p>`);
    }
    const { node } = this.#choice.get();
    const replay = button({
      id: "replay-branch",
      label: "Replay branch",
      icon: "branch",
      help: "Play this future from the root of its search, as a new segment of the timeline.",
      disabled: !tree,
      onClick: () => tree && this.#replay(tree, node ?? tree.best),
    });
    const help =
      tree && node !== null
        ? describeNode(tree, node)
        : "Replays the best branch. Pause and click a node in the view to choose another.";
    return section("Searched futures", [
      this.#renderSlider(kept, search?.decision),
      buttonRow([replay], help),
    ]);
  }

  /**
   * @param {number} kept
   * @param {number} [decision] The one whose tree is drawn, from 0.
   */
  #renderSlider(kept, decision) {
    const last = Math.max(0, kept - 1);
    const index = Math.min(this.#choice.get().index ?? this.#timeline()?.tree ?? 0, last);
    const number = decision ?? "–";
    const slider = scrubber({
      id: "decision",
      label: "Decision",
      text: `Decision ${number}`,
      value: index,
      last,
      disabled: kept === 0,
      onInput: (chosen) => this.#showDecision(chosen),
    });
    const help = `Goes to where a past search began. Trees kept: ${kept}.`;
    const shown = html`<b id="decision-number">${number}</b>`;
    return field({ id: "decision", label: "Decision", help }, shown, slider);
  }
}
