/** The trainings that this browser keeps, in a database apart from the saved runs'. */
import { openDB } from "idb";

/**
 * @import { IDBPDatabase } from "idb"
 * @import { Job, Standing } from "./learner.js"
 */

/**
 * A job with how far it has come, which is all that it needs to go on.
 * @typedef {Job & Standing & { id: string, sceneName: string, updated: number, seconds: number }} Kept
 *   `updated` is in milliseconds since 1970, and `seconds` is the time spent training.
 */

const DATABASE = "fgc-lab-learning";
const DATABASE_VERSION = 1;
const STORE = "trainings";

/**
 * Closes the database after each use, so that a newer page in another tab can upgrade it.
 * @template T
 * @param {(database: IDBPDatabase<{ trainings: { key: string, value: Kept } }>) => Promise<T>} work
 */
async function withDatabase(work) {
  /** @type {Parameters<typeof work>[0]} */
  const database = await openDB(DATABASE, DATABASE_VERSION, {
    upgrade: (fresh) => void fresh.createObjectStore(STORE, { keyPath: "id" }),
  });
  try {
    return await work(database);
  } finally {
    database.close();
  }
}

/** @returns {Promise<Kept[]>} The latest first. */
export async function listTrainings() {
  const all = await withDatabase((database) => database.getAll(STORE));
  return all.sort((a, b) => b.updated - a.updated);
}

/**
 * Leaves it as it is if another tab has taken it further.
 * @param {Kept} training
 */
export function keepTraining(training) {
  return withDatabase(async (database) => {
    const { store, done } = database.transaction(STORE, "readwrite");
    const stored = await store.get(training.id);
    const isBehind = stored && stored.progress.frames > training.progress.frames;
    await Promise.all([isBehind || store.put(training), done]);
  });
}

/** @param {string} id */
export function deleteTraining(id) {
  return withDatabase((database) => database.delete(STORE, id));
}
