/** The Runs tab, and the timeline under the view. */
import { html } from "lit-html";
import { DecisionSection } from "./decisions.js";
import { RunFiles } from "./files.js";
import { LibrarySection } from "./library.js";
import { PictureSection } from "./pictures.js";
import { Player } from "./player.js";
import { RunSection } from "./run.js";
import { TimelineDock } from "./timeline.js";
import "./replay.css";

/** @import { Timeline } from "../../live/replay/protocol.js" */
/** @import { App, Panel } from "../panel.js" */

/** @typedef {() => Timeline | null} CurrentTimeline */

const LEAVING = {
  title: "Leave this run?",
  text: "It is not saved or exported. The Runs tab keeps it only until you leave the next one.",
  confirm: "Leave it",
  cancel: "Stay",
};

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  const slice = app.store.slice({ timeline: /** @type {Timeline | null} */ (null) });
  const timeline = () => slice.get().timeline;
  app.on("timeline", (event) => slice.set({ timeline: event.timeline }));

  const files = new RunFiles(app, timeline);
  const player = new Player(app, timeline);
  const dock = new TimelineDock(app, timeline, player);
  const run = new RunSection(app, timeline, files);
  const decisions = new DecisionSection(app, timeline);
  const pictures = new PictureSection(app, timeline, player);
  const library = new LibrarySection(app, timeline, files);

  app.guardRun(async () => {
    // The editor hides the run, so it is easily forgotten there: even a short one gets the question.
    const isHidden = app.store.get().mode === "editor";
    const isAtStake = isHidden ? timeline()?.unsaved && player.last > 0 : timeline()?.precious;
    return !isAtStake || app.confirm(LEAVING);
  });
  addEventListener("beforeunload", (event) => {
    const isSaving = timeline()?.place === "saving";
    // The question gives the last frames the time to be written.
    if (isSaving) app.command({ type: "flush" });
    if (isSaving || timeline()?.precious) event.preventDefault();
  });
  document.addEventListener("visibilitychange", () => {
    // Whatever the timeline says of where the run is kept: that news may still be on its way.
    if (document.hidden && timeline()) app.command({ type: "flush" });
  });

  return {
    render: (state) =>
      html`${run.render()} ${decisions.render(state)} ${library.render()} ${pictures.render()}
      ${files.render(state)}`,
    renderDock: (state) => dock.render(state),
    show: () => library.watch(true),
    hide: () => library.watch(false),
    openFile: (file) => files.open(file),
    onKey: (event) => dock.onKey(event),
  };
}
