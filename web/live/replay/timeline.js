/** Requests that move along the recording, or branch from it. */
import { branchActions } from "../../../controllers/tree.js";
import { Engine } from "../../../wasm/engine.js";
import { readTuning } from "../../../wasm/tuning.js";
import { verifyRun } from "../../recording/verify.js";
import { staleError } from "../protocol.js";
import { presentParameters, presentRoot, presentRow, presentTerms } from "./past.js";

/** @import { SearchTree } from "../../../controllers/types.js" */
/** @import { Recording } from "../../recording/recording.js" */
/** @import { RunPort } from "../extension.js" */
/** @import { Samples, SearchReport } from "../protocol.js" */
/** @import { RunKeeper } from "./keeper.js" */
/** @import { ReplayHandlers } from "./protocol.js" */

const MAX_SAMPLES = 8192;
const MAX_LABEL_LENGTH = 200;
/** How long verification works before it lets the live run and other requests have a turn. */
const VERIFY_TURN_MS = 20;

/**
 * @param {Recording} recording
 * @param {readonly string[]} terms The present ones.
 * @param {number} from
 * @param {number} wanted
 * @returns {Promise<Samples>}
 */
async function readSamples(recording, terms, from, wanted) {
  const { channels } = recording.head;
  const first = Math.max(0, from);
  const count = Math.max(0, Math.min(from + wanted, first + MAX_SAMPLES, recording.length) - first);
  const samples = {
    first,
    count,
    actions: new Float32Array(count * channels.length),
    terms: new Float32Array(count * terms.length),
  };
  for (let offset = 0; offset < count; ) {
    const chunk = await recording.chunk(first + offset);
    for (; offset < count && first + offset < chunk.end; offset++) {
      const frame = chunk.frame(first + offset);
      samples.actions.set(frame.action, offset * channels.length);
      samples.terms.set(presentTerms(terms, recording, frame), offset * terms.length);
    }
  }
  return samples;
}

/**
 * All that a recording knows of a past search.
 * @param {number} decision
 * @param {SearchTree} tree
 * @returns {SearchReport}
 */
function reportOfTree(decision, tree) {
  const plan = branchActions(tree, tree.best);
  return {
    decision,
    done: true,
    actions: [],
    thinking: { paths: null, tree, cloud: new Float32Array(), plan, round: null, metrics: {} },
    forecast: null,
    risk: null,
    metrics: {},
    warnings: [],
    planningMs: 0,
    simulatedFrames: 0,
    trackedBytes: 0,
  };
}

export class TimelineRequests {
  #port;
  #keeper;
  /** Counts requests for what to show, so that a slow read cannot overtake a later one. */
  #latest = 0;
  /** @type {number | null} The frame that the past search on show began at. */
  #searchFrame = null;

  /**
   * @param {RunPort} port
   * @param {RunKeeper} keeper
   */
  constructor(port, keeper) {
    this.#port = port;
    this.#keeper = keeper;
  }

  /** @returns {ReplayHandlers} */
  get handlers() {
    return {
      seek: ({ frame, playback }) =>
        !(playback && this.#keeper.cursor === null) && this.seek(frame),
      "back-to-live": () => {
        this.leaveThePast();
        this.#port.showLive();
      },
      samples: ({ first, count }) =>
        readSamples(this.#keeper.recording, this.#port.engine().termNames, first, count),
      continue: ({ frame }) => this.#continueFrom(frame),
      mark: ({ frame, label }) => this.#mark(frame, label),
      "show-tree": ({ index }) => this.#showTree(index),
      "replay-branch": ({ tree, node }) => this.#replayBranch(tree, node),
      verify: () => this.#verify(),
    };
  }

  /** The live world is about to be shown: drop every seek that is still being read. */
  leaveThePast() {
    this.#latest++;
    this.#keeper.cursor = null;
    this.#searchFrame = null;
  }

  /**
   * @param {number} wanted Brought within the run.
   * @returns {Promise<boolean>} False when a later request won.
   */
  async seek(wanted) {
    const { recording } = this.#keeper;
    const request = ++this.#latest;
    const frame = Math.min(Math.max(0, Math.round(wanted)), recording.length - 1);
    const past = await recording.frame(frame);
    if (request !== this.#latest) return false;
    const { action, terms, decision } = past;
    const row = presentRow(this.#port, recording, past);
    const parameters = presentParameters(this.#port, recording, past);
    const reward = terms.reduce((sum, term) => Math.fround(sum + term), 0);
    const wasLive = this.#keeper.cursor === null;
    this.#keeper.cursor = frame;
    // Live poses have been telling the page how long the run is, and now they stop.
    if (wasLive) this.#keeper.announce();
    const pose = { frame, row, action: action.slice(), reward, decision, parameters };
    this.#port.show(pose);
    this.#keeper.announceSoon();
    await this.#showSearchAt(frame, request);
    return true;
  }

  /**
   * Shows what the planner was thinking at a recorded frame, so that a replay has its trees.
   * @param {number} frame
   * @param {number} request
   */
  async #showSearchAt(frame, request) {
    const { recording } = this.#keeper;
    const kept = await recording.decisionAt(frame);
    const searchFrame = kept?.frame ?? null;
    if (searchFrame === this.#searchFrame) return;
    const report = kept && reportOfTree(kept.decision, await recording.tree(kept.frame));
    if (request !== this.#latest) return;
    this.#searchFrame = searchFrame;
    this.#port.post({ type: "past-search", report });
  }

  /** @param {number} frame */
  async #continueFrom(frame) {
    const { recording } = this.#keeper;
    const past = await recording.frame(frame);
    if (recording !== this.#keeper.recording) throw staleError();
    const row = presentRow(this.#port, recording, past);
    this.#port.pause();
    if (recording.full || recording.head.physics !== this.#port.engine().physics) {
      // This recording can take no more frames that would verify, so they begin a run of their own.
      const parent = { id: recording.id, name: recording.head.name, frame };
      const tuning = readTuning(this.#port.engine());
      this.#port.start(this.#port.setup(), { row, ...tuning, origin: { parent } });
      return;
    }
    this.#keeper.fork(frame);
    this.#port.apply({ kind: "cut", row, label: `Continued from frame ${frame}` });
  }

  /**
   * @param {number} frame
   * @param {string} label
   */
  #mark(frame, label) {
    this.#keeper.recording.setMarker(frame, label.trim().slice(0, MAX_LABEL_LENGTH));
    this.#keeper.announce();
    return this.#keeper.flush();
  }

  /** @param {number} index Among the decisions whose trees are kept. */
  async #showTree(index) {
    this.#port.pause();
    const kept = this.#keeper.recording.decisions.at(index);
    if (!kept) throw new Error("That decision's search tree is not kept.");
    if (await this.seek(kept.frame)) this.#keeper.announce();
  }

  /**
   * Plays a searched future as a segment of its own, and leaves the live world at its end.
   * @param {SearchTree} tree
   * @param {number} node
   * @returns {number} The segment's first frame.
   */
  #replayBranch(tree, node) {
    const port = this.#port;
    const actions = branchActions(tree, node);
    const scratch = new Engine(port.module, port.setup().scene);
    try {
      // A dry run, so that a tree which does not fit the scene changes nothing.
      const row = presentRoot(port, this.#keeper.recording, tree.root);
      for (const { action } of actions) scratch.step(action, 0);
      port.pause();
      port.apply({ kind: "cut", row, label: `Search branch to node ${node}` });
    } finally {
      scratch.dispose();
    }
    const first = port.frame();
    port.play(actions);
    this.#keeper.announce();
    return first;
  }

  #verify() {
    const { recording } = this.#keeper;
    let turnBegan = performance.now();
    return verifyRun(recording, {
      onProgress: async (frame) => {
        if (performance.now() - turnBegan < VERIFY_TURN_MS) return;
        this.#port.post({ type: "verifying", fraction: frame / recording.length });
        await new Promise((resolve) => setTimeout(resolve));
        if (recording !== this.#keeper.recording) throw staleError();
        turnBegan = performance.now();
      },
    });
  }
}
