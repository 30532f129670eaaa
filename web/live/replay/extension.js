/** Joins recording and replay to the live run. */
import { recordChoice } from "../../recording/choice.js";
import { Library } from "../../recording/library.js";
import { FileRequests } from "./files.js";
import { RunKeeper } from "./keeper.js";
import { TimelineRequests } from "./timeline.js";

/** @import { RunExtension, RunPort } from "../extension.js" */

/**
 * @param {RunPort} port
 * @param {Library} [library]
 * @returns {RunExtension & { keeper: RunKeeper }}
 */
export function createReplayExtension(port, library = new Library()) {
  const keeper = new RunKeeper(port, library);
  const timeline = new TimelineRequests(port, keeper);
  const files = new FileRequests(port, keeper, library);
  /** Sliding a setting changes it many times, so only the one that a frame is played under counts. */
  let hasNewController = false;

  return {
    keeper,
    handlers: /** @type {RunExtension["handlers"]} */ ({ ...timeline.handlers, ...files.handlers }),

    onStart(origin) {
      // A run that is opened may be played on by another controller than it last had.
      hasNewController = true;
      timeline.leaveThePast();
      keeper.start(origin);
    },

    onFrame({ action, terms, decision }) {
      keeper.record((recorder) => {
        if (hasNewController) recordChoice(recorder.recording, port.setup());
        hasNewController = false;
        keeper.hasUnplayedChoice = false;
        recorder.add({ kind: "step", action, frames: 1, decision }, { terms });
      });
    },

    onCommand(command) {
      timeline.leaveThePast();
      keeper.record((recorder) => recorder.add(command));
      if (command.kind === "cut") keeper.announce();
    },

    onEdit() {
      timeline.leaveThePast();
      keeper.record((recorder) => recorder.edit(port.engine(), port.setup().scene));
      keeper.announce();
    },

    onDecision({ decision }, { tree }) {
      if (tree) keeper.record(({ recording }) => recording.addTree(decision, tree));
    },

    onController() {
      hasNewController = true;
      keeper.hasUnplayedChoice = true;
      keeper.announceSoon();
    },

    onPause: () => keeper.flush(),

    onResume: () => timeline.leaveThePast(),
  };
}
