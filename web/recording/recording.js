/**
 * A run's frames, events, trees and checkpoints. Appending is immediate; reading may have to wait
 * for a store. Memory holds the chunk being written, eight cached ones and the shelf's backlog.
 */
import { CHUNK_FRAMES, decodeRecord, encodeRecord } from "../../wasm/formats.js";
import { checkpointFromRecord, checkpointToRecord } from "./checkpoint.js";
import { Chunk } from "./chunk.js";
import { describeEdition, Editions } from "./editions.js";
import { EventLog } from "./event-log.js";
import { damaged } from "./fields.js";
import { headFromRecord, headToRecord } from "./head.js";
import { Shelf } from "./shelf.js";
import { decisionAt, lastWeights, nextDecision } from "./standing.js";
import { treeFromRecord, treeToRecord } from "./trees.js";

/** @import { SearchTree } from "../../controllers/types.js" */
/** @import { FileRecord } from "../../wasm/formats.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Checkpoint } from "./checkpoint.js" */
/** @import { Edition, Frame, RecordEntry, RecordSource, RecordStore } from "./types.js" */
/** @import { RunEvent, RunHead, RunSummary } from "./types.js" */

/** What may be held in memory, in compressed bytes, and how many trees are kept by default. */
export const BUDGETS = { motionBytes: 64 << 20, treeBytes: 64 << 20, latestTrees: 32 };

const CACHED_CHUNKS = 8;

/** `crypto.randomUUID` is missing from pages that are not served securely. */
function newId() {
  const words = [...crypto.getRandomValues(new Uint32Array(4))];
  return words.map((word) => word.toString(16).padStart(8, "0")).join("");
}

export class Recording {
  /** Its key in the library. A file has none, so opening one twice gives two runs. */
  id = newId();
  budgets = BUDGETS;
  /** Without a store: keep every tree until their budget is spent, rather than the latest. */
  keepAllTrees = false;
  /** The motion budget was reached, and nothing more is recorded. */
  full = false;
  /** The last tree was left out for lack of budget. */
  treesFull = false;
  #tail;
  /** @type {Map<number, Chunk>} By first frame, the least recently used first. */
  #cache = new Map();
  #log = new EventLog();
  /** How many frames are on the shelf. */
  #shelved = 0;

  /**
   * Use `Recorder`, `openRun` or the library.
   * @param {FgcModule} module
   * @param {RunHead} head
   * @param {Shelf} [shelf] One that already has the head.
   */
  constructor(module, head, shelf) {
    this.module = module;
    this.head = head;
    this.shelf = shelf ?? new Shelf();
    this.editions = new Editions([{ ...head, frame: 0 }], head.channels.length);
    this.#tail = new Chunk(this.editions, 0);
    if (!shelf) this.#shelve(headToRecord(head));
  }

  /**
   * Opens records that were written earlier.
   * @param {FgcModule} module
   * @param {{ entries: RecordEntry[], source: RecordSource, physics: number }} stored
   */
  static async open(module, { entries, source, physics }) {
    const shelf = Shelf.borrowing(entries, source);
    const [first] = shelf.entries("HEAD");
    const last = shelf.entries("CHNK").at(-1);
    if (!first || !last) throw damaged("it holds no frames");
    const head = headFromRecord(decodeRecord(module, await shelf.get(first)), physics);
    describeEdition(module, head, head.channels.length);
    const recording = new Recording(module, head, shelf);
    await recording.#load(last);
    return recording;
  }

  /** @param {RecordEntry} lastChunk */
  async #load(lastChunk) {
    for (const entry of this.shelf.entries("EDIT")) {
      // A run that was cut short may hold an edit whose frames it has lost.
      if (entry.key >= lastChunk.key + lastChunk.count) this.shelf.drop(entry);
      else this.editions.load(this.module, await this.read(entry));
    }
    this.#tail = Chunk.fromRecord(this.editions, await this.read(lastChunk));
    this.#shelved = this.length;
    for (const entry of [...this.shelf.entries("EVTS"), ...this.shelf.entries("MARK")]) {
      this.#log.load(await this.read(entry), this.#tail);
    }
    if (this.#tail.count === CHUNK_FRAMES) this.#beginChunk();
  }

  /** The number of frames, the root included. */
  get length() {
    return this.#tail.end;
  }

  /** Whether a store has every frame. */
  get saved() {
    return this.shelf.settled && this.#shelved === this.length;
  }

  /** Compressed bytes of everything but trees that only memory has. */
  get heldMotionBytes() {
    return this.shelf.heldBytes() - this.shelf.heldBytes("TREE");
  }

  /** @returns {RunEvent[]} In order of frame. */
  get events() {
    /** @type {RunEvent[]} */
    const checkpoints = this.shelf
      .entries("PLAN")
      .map(({ key }) => ({ frame: key, kind: "checkpoint", label: "Planner checkpoint" }));
    const all = [...this.#log.events, ...checkpoints];
    return all.filter(({ frame }) => frame < this.length).sort((a, b) => a.frame - b.frame);
  }

  /** The decisions whose trees are kept, each with the frame that it was made at. */
  get decisions() {
    const trees = this.shelf.entries("TREE").filter(({ key }) => key < this.length);
    return trees.map(({ key, count }) => ({ frame: key, decision: count }));
  }

  /** @returns {RunSummary} Of the frames that are on the shelf. */
  summary() {
    const { name, created, info, physics, dt, parent } = this.head;
    const frames = Math.max(0, this.#shelved - 1);
    const sizes = { frames, seconds: frames * dt, bytes: this.shelf.bytes };
    return { id: this.id, name, created, controller: info.controller, physics, parent, ...sizes };
  }

  /** @param {Partial<Pick<RunHead, "name" | "created" | "info" | "parent">>} changes */
  amend(changes) {
    this.head = { ...this.head, ...changes };
    this.#shelve(headToRecord(this.head));
  }

  /**
   * A new run that begins with all of this one, which stays as it is. Write only to the fork.
   * @param {number} frame Where it leaves its parent.
   */
  fork(frame) {
    this.shelveTail();
    const shelf = Shelf.borrowing(this.shelf.entries(), this.shelf);
    const fork = new Recording(this.module, this.head, shelf);
    const { name } = this.head;
    fork.amend({
      name: `${name.replace(/ \(fork\)$/, "")} (fork)`,
      created: new Date().toISOString(),
      parent: { id: this.id, name, frame },
    });
    fork.budgets = this.budgets;
    fork.editions = this.editions.copy();
    fork.#tail = Chunk.fromRecord(fork.editions, this.#tail.toRecord());
    fork.#shelved = this.#shelved;
    fork.#log = this.#log.copy();
    return fork;
  }

  /**
   * Keeps the run in `store`, from its first frame.
   * @param {RecordStore} store
   * @param {{ complete?: boolean }} [options] The run was opened from this store.
   */
  attach(store, options) {
    this.shelf.attach(store, () => this.summary(), options);
  }

  /** @param {Pick<Frame, "row"> & Partial<Frame>} frame */
  append(frame) {
    if (this.full) return;
    this.#tail.push(frame);
    if (this.#tail.count < CHUNK_FRAMES) return;
    this.shelveTail();
    this.#beginChunk();
    this.shelf.write();
    this.full = this.heldMotionBytes >= this.budgets.motionBytes;
  }

  /** @param {{ body: number, x: number, y: number }} shove Before the next frame. */
  addShove({ body, x, y }) {
    if (!this.full) this.#tail.shoves.push([this.length, body, x, y]);
  }

  /** @param {Record<string, number>} weights All of them, from the next frame on. */
  addWeights(weights) {
    const log = this.#tail.weights;
    if (log.at(-1)?.[0] === this.length) log.pop();
    log.push([this.length, ...this.editions.last.terms.map((term) => weights[term] ?? 0)]);
  }

  /** @param {Edition} edition The scene from the next frame on, which must be a cut. */
  addEdition(edition) {
    if (this.full) return;
    this.#shelve(this.editions.add(this.length, edition));
    this.#tail = this.#tail.widened();
  }

  /** @param {Omit<RunEvent, "frame">} event In the next frame. */
  addEvent(event) {
    if (!this.full) this.#log.add({ ...event, frame: this.length });
  }

  /**
   * @param {number} frame
   * @param {string} label Empty removes it.
   */
  setMarker(frame, label) {
    this.#checkFrame(frame);
    this.#shelve(this.#log.setMarker(frame, label));
  }

  /**
   * @param {number} decision Made at the last frame.
   * @param {SearchTree} tree
   */
  addTree(decision, tree) {
    if (this.full) return;
    const { shelf, budgets } = this;
    const entry = this.#shelve(treeToRecord(this.length - 1, decision, tree));
    const isOverBudget = () => shelf.heldBytes("TREE") > budgets.treeBytes;
    const keepsAll = this.keepAllTrees || shelf.storing;
    const held = keepsAll ? [] : shelf.heldEntries("TREE");
    while (held.length > budgets.latestTrees || (held.length > 1 && isOverBudget())) {
      shelf.drop(/** @type {RecordEntry} */ (held.shift()));
    }
    this.treesFull = isOverBudget();
    if (this.treesFull) shelf.drop(entry);
  }

  /** @param {Checkpoint} checkpoint Taken at the last frame. */
  addCheckpoint(checkpoint) {
    if (!this.full) this.#shelve(checkpointToRecord(checkpoint, this.length - 1));
  }

  /**
   * The chunk that holds a frame.
   * @param {number} index
   */
  async chunk(index) {
    this.#checkFrame(index);
    const first = index - (index % CHUNK_FRAMES);
    if (first === this.#tail.first) return this.#tail;
    const chunk =
      this.#cache.get(first) ?? Chunk.fromRecord(this.editions, await this.#readAt("CHNK", first));
    this.#remember(chunk);
    return chunk;
  }

  /** @param {number} index */
  async frame(index) {
    return (await this.chunk(index)).frame(index);
  }

  /** Every chunk that there was when this was called, in order. */
  async *chunks() {
    for (let first = 0, end = this.length; first < end; first += CHUNK_FRAMES) {
      yield await this.chunk(first);
    }
  }

  nextDecision() {
    return nextDecision(this);
  }

  lastWeights() {
    return lastWeights(this);
  }

  /** @param {number} index */
  decisionAt(index) {
    return decisionAt(this, index);
  }

  /** @param {number} frame One of those in `decisions`. */
  async tree(frame) {
    return treeFromRecord(await this.#readAt("TREE", frame));
  }

  /** @param {number} frame That of a "checkpoint" event. */
  async checkpoint(frame) {
    return checkpointFromRecord(await this.#readAt("PLAN", frame));
  }

  /** @param {RecordEntry} entry */
  async read(entry) {
    return decodeRecord(this.module, await this.shelf.get(entry));
  }

  /** Encodes the frames of the unfinished chunk, so that the shelf has the whole run. */
  shelveTail() {
    if (this.#shelved === this.length) return;
    this.#shelve(this.#tail.toRecord());
    const events = this.#log.recordOf(this.#tail);
    if (events) this.#shelve(events);
    this.#shelved = this.length;
  }

  /** Every record, in the order of a file: one that is cut short keeps its markers and events. */
  fileOrder() {
    this.shelveTail();
    /** @param {RecordEntry} entry */
    const rank = ({ tag, key }) => {
      const beforeChunk = key - (key % CHUNK_FRAMES) - 0.5;
      return { HEAD: -2, MARK: -1, EVTS: beforeChunk, EDIT: beforeChunk }[tag] ?? key;
    };
    return this.shelf.entries().sort((a, b) => rank(a) - rank(b) || a.key - b.key);
  }

  /** Waits until the store, if there is one, has every frame so far. */
  flush() {
    this.shelveTail();
    return this.shelf.flush();
  }

  /**
   * @param {string} tag
   * @param {number} frame
   */
  #readAt(tag, frame) {
    const entry = this.shelf.entry(tag, frame);
    if (!entry) throw new Error(`The run has no ${tag} record at frame ${frame}.`);
    return this.read(entry);
  }

  /** @param {number} index */
  #checkFrame(index) {
    if (!Number.isInteger(index) || index < 0 || index >= this.length) {
      throw new RangeError(`The run has frames 0 to ${this.length - 1}, and no frame ${index}.`);
    }
  }

  /** @param {FileRecord} record */
  #shelve(record) {
    const bytes = encodeRecord(this.module, record);
    const entry = { tag: record.tag, key: record.key, count: record.count, size: bytes.length };
    this.shelf.put({ entry, bytes });
    return entry;
  }

  #beginChunk() {
    this.#remember(this.#tail);
    this.#tail = new Chunk(this.editions, this.length);
    this.#log.beginChunk();
  }

  /** @param {Chunk} chunk */
  #remember(chunk) {
    this.#cache.delete(chunk.first);
    this.#cache.set(chunk.first, chunk);
    const [oldest] = this.#cache.keys();
    if (this.#cache.size > CACHED_CHUNKS) this.#cache.delete(oldest);
  }
}
