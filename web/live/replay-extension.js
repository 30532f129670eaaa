/** Joins recording and replay to the live run. */
import { Library } from "../recording/library.js";
import { FileRequests } from "./replay-files.js";
import { RunKeeper } from "./replay-keeper.js";
import { TimelineRequests } from "./replay-timeline.js";

/** @import { Recording } from "../recording/recording.js" */
/** @import { RunExtension, RunPort } from "./extension.js" */

/**
 * @param {RunPort} port
 * @param {Library} [library]
 * @returns {RunExtension}
 */
export function createReplayExtension(port, library = new Library()) {
  const keeper = new RunKeeper(port, library);
  const timeline = new TimelineRequests(port, keeper);
  const files = new FileRequests(port, keeper, library);
  /** The controller and settings that the recording last heard of. */
  let known = { algorithm: "", settings: "" };
  let hasNewController = false;

  /**
   * Sliding a setting changes it many times, so only the one that a frame is played under counts.
   * @param {Recording} recording
   */
  function noteController(recording) {
    const { seed, algorithm, settings } = port.setup();
    const now = { algorithm, settings: JSON.stringify(settings) };
    if (recording.length === 1) {
      recording.amend({ info: { seed, controller: algorithm, settings } });
    } else if (now.algorithm !== known.algorithm) {
      recording.addEvent({ kind: "segment", label: `Controller changed: ${algorithm}` });
    } else if (now.settings !== known.settings) {
      recording.addEvent({ kind: "segment", label: "Planner settings changed" });
    }
    known = now;
  }

  return {
    handlers: /** @type {RunExtension["handlers"]} */ ({ ...timeline.handlers, ...files.handlers }),

    onStart(origin) {
      const { algorithm, settings } = port.setup();
      known = { algorithm, settings: JSON.stringify(settings) };
      hasNewController = false;
      timeline.leaveThePast();
      keeper.start(origin);
    },

    onFrame({ action, terms, decision }) {
      keeper.record((recorder) => {
        if (hasNewController) noteController(recorder.recording);
        hasNewController = false;
        recorder.add({ kind: "step", action, frames: 1, decision }, { terms });
      });
    },

    onCommand(command) {
      timeline.leaveThePast();
      keeper.record((recorder) => recorder.add(command));
      if (command.kind === "cut") keeper.announce();
    },

    onDecision({ decision }, { tree }) {
      if (tree) keeper.record(({ recording }) => recording.addTree(decision, tree));
    },

    onController() {
      hasNewController = true;
    },

    onResume: () => timeline.leaveThePast(),
  };
}
