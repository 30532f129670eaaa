/** Files dropped anywhere on the page go to the panel that reads their kind. */
import { endsAs, MODEL_EXTENSIONS } from "../../scene/scene-file.js";

/** @import { App } from "../panel.js" */

/** A folder is searched for a model's files, but not without end. */
const MOST_ENTRIES = 2000;

/**
 * The XML files in some folders and below them, each named by its path.
 * @param {FileSystemEntry[]} folders
 */
async function modelFilesIn(folders) {
  const entries = [...folders];
  const files = [];
  for (let next = 0; next < Math.min(entries.length, MOST_ENTRIES); next++) {
    const entry = entries[next];
    if (entry.isDirectory) {
      entries.push(...(await listFolder(/** @type {FileSystemDirectoryEntry} */ (entry))));
    } else if (endsAs(entry.name, MODEL_EXTENSIONS)) {
      /** @type {File} */
      const file = await new Promise((resolve, reject) => {
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject);
      });
      files.push(new File([file], entry.fullPath.slice(1)));
    }
  }
  return files;
}

/** The browser lists a folder a batch at a time. @param {FileSystemDirectoryEntry} folder */
async function listFolder(folder) {
  const reader = folder.createReader();
  const entries = [];
  while (entries.length < MOST_ENTRIES) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    entries.push(...batch);
  }
  return entries;
}

/**
 * @param {App} app
 * @param {DataTransfer} transfer It can be read only until the first wait.
 */
async function openDropped(app, transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  const folders = entries.flatMap((entry) => (entry?.isDirectory ? [entry] : []));
  const loose = [...transfer.files].filter(
    (file) => !folders.some(({ name }) => name === file.name),
  );
  const files = [...loose, ...(await modelFilesIn(folders))];
  if (files.length === 0) {
    throw new Error(`The folder ${folders[0].name} holds no MuJoCo model. Drop a file instead.`);
  }
  await app.openFile(...files);
}

/** @param {App} app */
export function acceptDrops(app) {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      classList.add("dropping");
    }
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    const transfer = event.dataTransfer;
    const file = transfer?.files[0];
    classList.remove("dropping");
    if (!file || event.defaultPrevented) {
      return;
    }
    event.preventDefault();
    if (document.querySelector("dialog[open]")) {
      app.notify({ text: `Close the dialog first, and then drop ${file.name} again.` });
      return;
    }
    app.attempt(() => openDropped(app, transfer));
  });
}
