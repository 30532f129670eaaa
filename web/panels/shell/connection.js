/** The simulation worker, and the mirror of its run in the store. */
import { decodeWorld } from "../../../wasm/world.js";
import { RunClient } from "../../live/client.js";
import { staleError } from "../../live/protocol.js";
import { parseScene } from "../../scene/document.js";

/** @import { World } from "../../../wasm/world.js" */
/** @import { Pose, RunEvent, SearchReport } from "../../live/protocol.js" */
/** @import { Notice, Store } from "../store.js" */

/** @typedef {{ pose: Pose, world: World, recorded: boolean }} Shown */

/** Figures that change faster than this cannot be read. */
const READOUT_INTERVAL_MS = 150;

export class Connection {
  /** @type {Shown | null} */
  shown = null;
  client = new RunClient((message) => this.#ensureWorker().postMessage(message));
  /** @type {(shown: Shown) => void} */
  onShown = () => {};
  /** Called when `search` changes. */
  onSearch = () => {};
  #store;
  #ports;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {SearchReport | null} */
  #liveSearch = null;
  /** @type {SearchReport | null} The one that led to the recorded frame on show. */
  #pastSearch = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #readoutTimer;

  /**
   * @param {Store} store
   * @param {{ plugins: string[], notify: (notice: Notice) => void,
   *   onCrash: (cause: string) => void }} ports
   */
  constructor(store, ports) {
    this.#store = store;
    this.#ports = ports;
    const { client } = this;
    client.on("started", (event) => this.#started(event));
    client.on("edited", (event) => this.#edited(event));
    client.on("status", ({ status }) => store.set({ status }));
    client.on("progress", ({ fraction }) => store.set({ progress: fraction }));
    client.on("notice", ({ level, text }) => ports.notify({ level, text }));
    client.on("pose", (event) => this.#show(event));
    client.on("search", ({ report }) => this.#takeSearch(report));
    client.on("no-search", () => this.#takeSearch(null));
    client.on("past-search", ({ report }) => {
      this.#pastSearch = report;
      this.#searchChanged();
    });
    this.#ensureWorker();
  }

  /** The search that belongs to the world on show. */
  get search() {
    return this.shown?.recorded ? this.#pastSearch : this.#liveSearch;
  }

  /** @param {SearchReport | null} report */
  #takeSearch(report) {
    this.#liveSearch = report;
    this.#searchChanged();
  }

  #searchChanged() {
    this.onSearch();
    this.#refreshReadouts();
  }

  get #cursor() {
    return this.shown?.recorded ? this.shown.pose.frame : null;
  }

  #ensureWorker() {
    if (this.#worker) {
      return this.#worker;
    }
    const worker = new Worker(new URL("../../live/simulation-worker.js", import.meta.url), {
      type: "module",
    });
    worker.onmessage = ({ data }) => this.client.receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      this.#worker = null;
      this.client.abandon(staleError());
      this.#store.set({ status: null });
      this.#ports.onCrash(event.message || "its script could not be loaded");
    };
    worker.postMessage({ plugins: this.#ports.plugins });
    this.#worker = worker;
    return worker;
  }

  /** @param {Extract<RunEvent, { type: "started" }>} event */
  #started({ info, status }) {
    const { run, selectedBody } = this.#store.get();
    const sameBodies = run?.description.identity === info.description.identity;
    this.shown = null;
    this.#liveSearch = null;
    this.#pastSearch = null;
    this.#store.set({
      run: info,
      status,
      document: parseScene(info.scene),
      world: null,
      readouts: null,
      frame: 0,
      cursor: null,
      search: null,
      progress: 0,
      selectedBody: sameBodies ? selectedBody : null,
    });
  }

  /** @param {Extract<RunEvent, { type: "edited" }>} event */
  #edited({ info, status }) {
    // The row on show is laid out for the old formulas. Its successor comes next.
    this.shown = null;
    this.#store.set({ run: info, status, document: parseScene(info.scene), search: null });
  }

  /** @param {Extract<RunEvent, { type: "pose" }>} event */
  #show({ pose, recorded }) {
    const { run } = this.#store.get();
    if (run) {
      const { search } = this;
      this.shown = { pose, recorded, world: decodeWorld(run.description, pose.row) };
      if (!recorded) {
        this.#pastSearch = null;
      }
      this.onShown(this.shown);
      if (search !== this.search) {
        this.onSearch();
      }
      this.#refreshReadouts();
    }
  }

  /** At once while the world is still, and a few times a second while it moves. */
  #refreshReadouts() {
    const { status, cursor, isRemote } = this.#store.get();
    if ((status?.running || isRemote) && cursor === null) {
      this.#readoutTimer ??= setTimeout(() => this.#writeReadouts(), READOUT_INTERVAL_MS);
    } else {
      this.#writeReadouts();
    }
  }

  #writeReadouts() {
    clearTimeout(this.#readoutTimer);
    this.#readoutTimer = undefined;
    if (this.shown) {
      const { pose, world } = this.shown;
      const { frame, reward, readouts } = pose;
      const { search } = this;
      const progress = search?.progress ?? 0;
      this.#store.set({ world, readouts, frame, reward, cursor: this.#cursor, search, progress });
    }
  }
}
