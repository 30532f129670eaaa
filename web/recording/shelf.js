/**
 * Holds a run's encoded records, each in one of three places: memory, the store, or the source that
 * the run was opened from. A record leaves memory only once the store has it, so a run whose store
 * fails goes on in memory and can still be exported.
 */

/** @import { RecordEntry, RecordSource, RecordStore, RunSummary, StoredRecord } from "./types.js" */

/** How much of a source is copied into the store in one transaction. */
const COPY_BATCH_BYTES = 4 << 20;

/** @param {{ tag: string, key: number }} entry */
function nameOf({ tag, key }) {
  return `${tag}${key}`;
}

export class Shelf {
  /** Compressed bytes in all. */
  bytes = 0;
  /** Rises with every record that is added or replaced. */
  revision = 0;
  /** @type {Error | null} Why the store stopped taking records. */
  failure = null;
  /** Called when a write has ended, well or badly. */
  onWritten = () => {};
  /** @type {Map<string, RecordEntry>} */
  #entries = new Map();
  /** @type {Map<string, StoredRecord>} Not yet in the store. */
  #held = new Map();
  /** @type {Map<string, number>} */
  #heldBytes = new Map();
  /** @type {Map<string, RecordSource>} Not yet in the store either, but not in memory. */
  #borrowed = new Map();
  /** @type {{ store: RecordStore, summarize: () => RunSummary } | null} */
  #target = null;
  /** @type {Promise<void> | null} */
  #writing = null;

  /**
   * @param {RecordEntry[]} entries
   * @param {RecordSource} source
   */
  static borrowing(entries, source) {
    const shelf = new Shelf();
    for (const entry of entries) {
      shelf.#list(entry);
      shelf.#borrowed.set(nameOf(entry), source);
    }
    return shelf;
  }

  /** Whether new records reach a store. */
  get storing() {
    return this.#target !== null && this.failure === null;
  }

  /** Whether the store has every record. */
  get settled() {
    return this.#target !== null && this.#held.size + this.#borrowed.size === 0;
  }

  /** Whether some record is still read from the source that the run was opened or forked from. */
  get borrows() {
    return this.#borrowed.size > 0;
  }

  /** @param {string} [tag] All tags when omitted. */
  heldBytes(tag) {
    if (tag) return this.#heldBytes.get(tag) ?? 0;
    return [...this.#heldBytes.values()].reduce((sum, bytes) => sum + bytes, 0);
  }

  /** @param {string} tag Its records that are in memory, oldest first. */
  heldEntries(tag) {
    return [...this.#held.values()].map(({ entry }) => entry).filter((each) => each.tag === tag);
  }

  /** @param {string} [tag] In order of key; all tags when omitted. */
  entries(tag) {
    const all = [...this.#entries.values()];
    return all.filter((entry) => entry.tag === (tag ?? entry.tag)).sort((a, b) => a.key - b.key);
  }

  /**
   * @param {string} tag
   * @param {number} key
   */
  entry(tag, key) {
    return this.#entries.get(nameOf({ tag, key }));
  }

  /** @param {RecordEntry} entry */
  async get(entry) {
    const name = nameOf(entry);
    const source = this.#borrowed.get(name) ?? this.#target?.store;
    const bytes = this.#held.get(name)?.bytes ?? (await source?.get(entry));
    if (!bytes) throw new Error(`The run no longer has its ${entry.tag} record ${entry.key}.`);
    return bytes;
  }

  /** @param {StoredRecord} record Replaces any with the same tag and key. */
  put(record) {
    this.revision++;
    this.#list(record.entry);
    this.#release(nameOf(record.entry));
    this.#held.set(nameOf(record.entry), record);
    this.#countHeld(record.entry, 1);
  }

  /** @param {RecordEntry} entry One that the store does not have, or that it may keep. */
  drop(entry) {
    this.#release(nameOf(entry));
    this.#entries.delete(nameOf(entry));
    this.bytes -= entry.size;
  }

  /**
   * @param {RecordStore} store
   * @param {() => RunSummary} summarize
   * @param {{ complete?: boolean }} [options] The store is the source, so nothing needs copying.
   */
  attach(store, summarize, { complete = false } = {}) {
    this.#target = { store, summarize };
    if (complete) this.#borrowed.clear();
  }

  /** Starts giving the store what it lacks, unless that is under way or the store has failed. */
  write() {
    if (!this.#writing && this.storing && !this.settled) {
      const done = this.#drain();
      // A store that works at once has left nothing to wait for.
      this.#writing = this.storing && !this.settled ? done : null;
    }
    return this.#writing;
  }

  /** Waits until the store has every record, trying again after an earlier failure. */
  async flush() {
    await this.#writing;
    this.failure = null;
    await this.write();
    if (this.failure) throw this.failure;
  }

  async #drain() {
    try {
      while (this.#target && !this.settled) {
        const { store, summarize } = this.#target;
        const batch = this.#borrowed.size > 0 ? await this.#readBorrowed() : this.#held.values();
        const records = [...batch];
        const pending = store.put(records, summarize());
        if (pending) await pending;
        this.#forget(records);
      }
    } catch (error) {
      this.failure = error instanceof Error ? error : new Error(String(error));
    }
    this.#writing = null;
    this.onWritten();
  }

  /** The head goes first, so that a copy that is cut short still opens. */
  async #readBorrowed() {
    const records = [...this.#held.values()].filter(({ entry }) => entry.tag === "HEAD");
    let size = 0;
    for (const [name, source] of this.#borrowed) {
      const entry = /** @type {RecordEntry} */ (this.#entries.get(name));
      records.push({ entry, bytes: await source.get(entry) });
      size += entry.size;
      if (size >= COPY_BATCH_BYTES) break;
    }
    return records;
  }

  /** @param {StoredRecord[]} records Now in the store. One replaced meanwhile is still owed. */
  #forget(records) {
    for (const { entry } of records) {
      if (this.#entries.get(nameOf(entry)) === entry) this.#release(nameOf(entry));
    }
  }

  /** @param {string} name */
  #release(name) {
    const held = this.#held.get(name);
    if (held) this.#countHeld(held.entry, -1);
    this.#held.delete(name);
    this.#borrowed.delete(name);
  }

  /**
   * @param {RecordEntry} entry
   * @param {1 | -1} sign
   */
  #countHeld({ tag, size }, sign) {
    this.#heldBytes.set(tag, this.heldBytes(tag) + sign * size);
  }

  /** @param {RecordEntry} entry */
  #list(entry) {
    this.bytes += entry.size - (this.#entries.get(nameOf(entry))?.size ?? 0);
    this.#entries.set(nameOf(entry), entry);
  }
}
