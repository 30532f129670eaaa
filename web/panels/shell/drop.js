/** Files dropped anywhere on the page go to the panel that reads their kind. */

/** @import { App } from "../panel.js" */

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
    const [file, ...others] = event.dataTransfer?.files ?? [];
    classList.remove("dropping");
    if (!file || event.defaultPrevented) {
      return;
    }
    event.preventDefault();
    if (document.querySelector("dialog[open]")) {
      app.notify({ text: `Close the dialog first, and then drop ${file.name} again.` });
      return;
    }
    if (others.length > 0) {
      app.notify({ text: `The lab opens one file at a time, so only ${file.name} is read.` });
    }
    app.openFile(file);
  });
}
