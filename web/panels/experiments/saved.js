/** What the panel keeps in the browser, so that a reload loses neither the form nor a report. */
import { openDB } from "idb";
import { readReport } from "../../experiments/report/file.js";
import { reportJson } from "../../experiments/report/report.js";
import { countText, titleOf } from "../../experiments/wording.js";
import { parseScene, sceneText } from "../../scene/document.js";

/**
 * @import { Report } from "../../experiments/types.js"
 * @typedef {object} Kept
 * @property {string} label
 * @property {Blob} file As Export experiment writes it. It is read only when the report is shown.
 * @property {number} [key] In the database. A report without one is in this tab alone.
 */

const FORM_KEY = "fgc-lab.experiment-form";
const REPORTS = "reports";

/** A tab gets its own form back, and a new tab the one that was edited last. */
const FORM_STORES = [() => sessionStorage, () => localStorage];

/**
 * @param {unknown} form
 * @returns {boolean} Whether every store took it.
 */
export function saveForm(form) {
  const text = sceneText(form);
  try {
    for (const store of FORM_STORES) store().setItem(FORM_KEY, text);
    return true;
  } catch {
    return false;
  }
}

/** @returns {unknown} Null when there is none. */
export function loadForm() {
  try {
    return parseScene(
      FORM_STORES.map((store) => store().getItem(FORM_KEY)).find(Boolean) ?? "null",
    );
  } catch {
    return null;
  }
}

/**
 * @template T
 * @param {(database: import("idb").IDBPDatabase) => Promise<T>} work
 */
async function inDatabase(work) {
  const database = await openDB("fgc-lab-experiments", 1, {
    upgrade: (made) =>
      void made.createObjectStore(REPORTS, { keyPath: "key", autoIncrement: true }),
  });
  return work(database).finally(() => database.close());
}

/** @returns {Promise<Kept[]>} Newest first. */
export async function listReports() {
  return (await inDatabase((database) => database.getAll(REPORTS))).reverse();
}

/**
 * @param {Report} report
 * @returns {Kept}
 */
export function packReport(report) {
  const size = report.scenes[0].fork ? "a fork" : countText(report.results.length, "trial");
  return { label: `${titleOf(report)}: ${size}`, file: new Blob([...reportJson(report)]) };
}

/** @param {Kept} kept */
export async function unpackReport({ file }) {
  return readReport(await file.text());
}

/**
 * Gives it its key. A report that is there already is not stored twice.
 * @param {Kept} kept
 */
export async function storeReport(kept) {
  for (const { file, key } of await listReports()) {
    const isSame = file.size === kept.file.size && (await file.text()) === (await kept.file.text());
    if (isSame) kept.key = key;
  }
  kept.key ??= Number(await inDatabase((database) => database.add(REPORTS, kept)));
}

/** @param {Kept} kept */
export async function deleteReport({ key }) {
  if (key !== undefined) await inDatabase((database) => database.delete(REPORTS, key));
}
