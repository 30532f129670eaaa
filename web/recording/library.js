/**
 * The Saved runs library, in IndexedDB. Only the tab that began a run adds frames to it, every
 * write is one transaction, and a run that any tab has open cannot be deleted.
 */
import { openDB } from "idb";
import { FgcError } from "../../wasm/native.js";
import { Recording } from "./recording.js";

/** @import { IDBPDatabase } from "idb" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { RecordEntry, RecordStore, RunSummary, StoredRecord } from "./types.js" */

/**
 * Records and their entries share the key [run id, tag, key].
 * @typedef {{
 *   runs: { key: string, value: RunSummary },
 *   entries: { key: [string, string, number], value: RecordEntry },
 *   records: { key: [string, string, number], value: Uint8Array },
 * }} Schema
 */

const DATABASE = "fgc-lab";
const DATABASE_VERSION = 1;
const STORES = /** @type {const} */ (["runs", "entries", "records"]);

/** @param {string} id */
function rangeOf(id) {
  // An array sorts after every tag.
  return IDBKeyRange.bound([id], [id, []]);
}

/** @param {string} id */
function lockOf(id) {
  return `${DATABASE}/${id}`;
}

/** @param {unknown} error */
function storageError(error) {
  if (error instanceof FgcError) return error;
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  if (name === "QuotaExceededError") {
    return new FgcError("storage_full", "This device's storage for the lab is full.");
  }
  return new FgcError("storage_unavailable", `This device's storage is unavailable: ${message}`);
}

function missingRun() {
  return new FgcError("missing_run", "That run is no longer in the library.");
}

export class Library {
  /** @type {Promise<IDBPDatabase<Schema>> | null} */
  #opening = null;

  /** @returns {Promise<RunSummary[]>} The newest first. */
  async list() {
    const runs = await this.#use((database) => database.getAll("runs"));
    return runs.sort((a, b) => b.created.localeCompare(a.created));
  }

  /**
   * Opens a run for reading and for markers. To add frames, fork it.
   * @param {FgcModule} module
   * @param {string} id
   */
  async open(module, id) {
    const summary = await this.#use((database) => database.get("runs", id));
    if (!summary) throw missingRun();
    const entries = await this.#use((database) => database.getAll("entries", rangeOf(id)));
    const source = this.store(id);
    const recording = await Recording.open(module, { entries, source, physics: summary.physics });
    recording.id = id;
    recording.attach(source, { complete: true });
    if (recording.head.name !== summary.name) recording.amend({ name: summary.name });
    return recording;
  }

  /**
   * @param {string} id
   * @returns {RecordStore}
   */
  store(id) {
    return {
      get: async ({ tag, key }) => {
        const bytes = await this.#use((database) => database.get("records", [id, tag, key]));
        if (!bytes) throw missingRun();
        return bytes;
      },
      put: (records, summary) => this.#use((database) => putRecords(database, records, summary)),
    };
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  rename(id, name) {
    return this.#use(async (database) => {
      const { store, done } = database.transaction("runs", "readwrite");
      const summary = await store.get(id);
      if (!summary) throw missingRun();
      await Promise.all([store.put({ ...summary, name }), done]);
    });
  }

  /** @param {string} id */
  async delete(id) {
    const remove = () => this.#use((database) => deleteRun(database, id));
    const locks = globalThis.navigator?.locks;
    if (!locks) return remove();
    await locks.request(lockOf(id), { ifAvailable: true }, (lock) => {
      if (lock) return remove();
      throw new FgcError("run_in_use", "That run is open, here or in another tab. Close it first.");
    });
  }

  /**
   * Keeps every tab from deleting a run. A tab that dies lets go by itself.
   * @param {string} id
   * @returns {() => void} Lets go.
   */
  hold(id) {
    let release = () => {};
    const released = new Promise((resolve) => {
      release = () => resolve(null);
    });
    // Where locks are denied so is storage, and that is reported when it is used.
    globalThis.navigator?.locks
      ?.request(lockOf(id), { mode: "shared" }, () => released)
      .catch(() => {});
    return release;
  }

  /**
   * @template T
   * @param {(database: IDBPDatabase<Schema>) => Promise<T>} work
   */
  async #use(work) {
    try {
      this.#opening ??= this.#connect();
      return await work(await this.#opening);
    } catch (error) {
      throw storageError(error);
    }
  }

  async #connect() {
    const forget = () => {
      this.#opening = null;
    };
    /** @type {Promise<IDBPDatabase<Schema>>} */
    const opening = openDB(DATABASE, DATABASE_VERSION, {
      upgrade(database) {
        database.createObjectStore("runs", { keyPath: "id" });
        database.createObjectStore("entries");
        database.createObjectStore("records");
      },
      blocking() {
        opening.then((database) => database.close());
        forget();
      },
      terminated: forget,
    });
    opening.catch(forget);
    return opening;
  }
}

/**
 * @param {IDBPDatabase<Schema>} database
 * @param {StoredRecord[]} records
 * @param {RunSummary} summary
 */
async function putRecords(database, records, summary) {
  const transaction = database.transaction(STORES, "readwrite");
  const runs = transaction.objectStore("runs");
  const write = async () => {
    // Another tab may have renamed the run, or be further on with it than this one knows.
    const stored = (await runs.get(summary.id)) ?? summary;
    if (stored === summary && !records.some(({ entry }) => entry.tag === "HEAD")) {
      throw missingRun();
    }
    const latest = stored.frames > summary.frames ? stored : { ...summary, name: stored.name };
    const puts = records.flatMap(({ entry, bytes }) => [
      transaction.objectStore("entries").put(entry, [summary.id, entry.tag, entry.key]),
      transaction.objectStore("records").put(bytes, [summary.id, entry.tag, entry.key]),
    ]);
    await Promise.all([...puts, runs.put(latest)]);
  };
  try {
    await Promise.all([write(), transaction.done]);
  } catch (error) {
    // The requests of a transaction that ran out of room say only that it was aborted.
    throw transaction.error ?? error;
  }
}

/**
 * @param {IDBPDatabase<Schema>} database
 * @param {string} id
 */
async function deleteRun(database, id) {
  const transaction = database.transaction(STORES, "readwrite");
  await Promise.all([
    transaction.objectStore("runs").delete(id),
    transaction.objectStore("entries").delete(rangeOf(id)),
    transaction.objectStore("records").delete(rangeOf(id)),
    transaction.done,
  ]);
}
