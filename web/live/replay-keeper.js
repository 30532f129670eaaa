/** Keeps the live run's recording: what goes into it, where it is stored, and what the page hears. */
import { isMinor } from "../recording/event-log.js";
import { Recorder } from "../recording/recorder.js";
import { Recording } from "../recording/recording.js";

/** @import { Library } from "../recording/library.js" */
/** @import { RunEvent } from "../recording/types.js" */
/** @import { RunPort } from "./extension.js" */
/** @import { StorageOptions, Timeline } from "./replay-protocol.js" */

/** Under five seconds, so that the write too has ended within five. */
const FLUSH_MS = 4000;
const ANNOUNCE_MS = 400;
const EVENTS_SHOWN = 150;
/** A shorter run with no markers is quicker to make again than to be asked about. */
const PRECIOUS_SECONDS = 300;

/**
 * @param {RunEvent[]} events In order.
 * @param {number} frame
 */
function near(events, frame) {
  const after = events.findLastIndex((event) => event.frame <= frame) + 1;
  const start = Math.max(0, Math.min(after - EVENTS_SHOWN / 2, events.length - EVENTS_SHOWN));
  return events.slice(start, start + EVENTS_SHOWN);
}

/**
 * Makes a function that has `work` done after a delay, once however often it is called meanwhile.
 * @param {number} delay In milliseconds.
 * @param {() => unknown} work
 */
function later(delay, work) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      work();
    }, delay);
  };
}

/** @param {Recording} recording Whatever is added to it changes this. */
function extentOf({ length, shelf }) {
  return `${length} frames in ${shelf.bytes} bytes`;
}

export class RunKeeper {
  /** @type {number | null} The recorded frame on show. */
  cursor = null;
  /** @type {Recording | null} The run before this one, so that leaving a run can be undone. */
  previous = null;
  #port;
  #library;
  /** @type {StorageOptions} */
  #options = { onDevice: false, keepAllTrees: false };
  /** @type {Recorder | null} */
  #recorder = null;
  /** The recording was made earlier: anything new goes into a fork of it. */
  #opened = false;
  /** The run's extent when a file last had all of it. */
  #exported = "";
  /** @type {(() => void)[]} */
  #holds = [];
  /** @type {Set<string>} Limits and failures that the user has been told of. */
  #reported = new Set();
  announceSoon = later(ANNOUNCE_MS, () => this.announce());
  #flushSoon = later(FLUSH_MS, () => this.flush());

  /**
   * @param {RunPort} port
   * @param {Library} library
   */
  constructor(port, library) {
    this.#port = port;
    this.#library = library;
  }

  get #current() {
    if (!this.#recorder) throw new Error("No scene is loaded.");
    return this.#recorder;
  }

  get recording() {
    return this.#current.recording;
  }

  /** @param {unknown} origin A recording that the live run now stands at the end of, or a parent. */
  start(origin) {
    const isFromFile = origin instanceof Recording && origin !== this.previous;
    this.#leave();
    const { scene, seed, algorithm, settings } = this.#port.setup();
    const parent = /** @type {Pick<Timeline, "parent"> | undefined} */ (origin)?.parent;
    const fresh = { scene, info: { seed, controller: algorithm, settings }, parent };
    this.#recorder = new Recorder(
      this.#port.engine(),
      origin instanceof Recording ? origin : fresh,
    );
    this.#opened = origin instanceof Recording;
    this.#exported = isFromFile ? extentOf(this.recording) : "";
    this.cursor = null;
    if (this.recording.shelf.storing) this.#holds.push(this.#library.hold(this.recording.id));
    this.#adopt();
    this.announce();
  }

  #leave() {
    const left = this.#recorder?.recording;
    const holds = this.#holds.splice(0);
    const release = () => {
      for (const letGo of holds) letGo();
    };
    this.previous = left && left.length > 1 && !left.shelf.storing ? left : this.previous;
    // What the store refuses at this last moment is still in memory, and so is offered again.
    const keep = () => {
      this.previous = left ?? null;
      this.announceSoon();
    };
    (left?.shelf.storing ? left.flush() : Promise.resolve()).catch(keep).finally(release);
  }

  #adopt() {
    const { recording } = this;
    recording.keepAllTrees = this.#options.keepAllTrees;
    recording.shelf.onWritten = () => this.#noteLimits();
    this.#reported.clear();
  }

  /**
   * Adds to the run. A run that was opened is forked first, so that it stays as it was.
   * @param {(recorder: Recorder) => void} write
   */
  record(write) {
    const recorder = this.#current;
    if (this.#opened) this.fork(this.recording.length - 1);
    write(recorder);
    if (this.#options.onDevice && recorder.recording.length > 1) this.#keepOnDevice();
    this.#noteLimits();
    this.#flushSoon();
  }

  /** @param {number} frame Where the fork leaves an opened run. */
  fork(frame) {
    if (!this.#opened) return;
    const wasStored = this.recording.shelf.storing;
    this.#current.recording = this.recording.fork(frame);
    this.#opened = false;
    this.recording.addWeights(this.#port.engine().weights);
    this.#adopt();
    if (wasStored) this.#keepOnDevice();
  }

  /** @param {StorageOptions} options */
  configure(options) {
    this.#options = options;
    if (!this.#recorder) return;
    this.recording.keepAllTrees = options.keepAllTrees;
    if (options.onDevice && this.recording.length > 1) this.#keepOnDevice();
    this.flush();
  }

  #keepOnDevice() {
    const { recording } = this;
    if (recording.shelf.storing || recording.shelf.failure) return;
    this.#holds.push(this.#library.hold(recording.id));
    recording.attach(this.#library.store(recording.id));
  }

  /** Puts the whole run in the library, or throws why not. */
  async save() {
    this.#keepOnDevice();
    // The refusal of this request says it, so a notice would say it twice.
    this.#reported.add("storage");
    await this.recording.flush();
    this.#reported.delete("storage");
    this.announce();
  }

  /** Writes what the store lacks, if the run is being stored. A failure becomes a notice. */
  async flush() {
    if (this.#recorder?.recording.shelf.storing) await this.recording.flush().catch(() => {});
    this.announceSoon();
  }

  noteExport() {
    this.#exported = extentOf(this.recording);
    this.announce();
  }

  #noteLimits() {
    const { shelf, full, treesFull, budgets } = this.recording;
    if (shelf.failure) {
      const advice = "The run goes on in memory: export it to keep it.";
      this.#report("storage", "error", `${shelf.failure.message} ${advice}`);
    }
    if (treesFull) {
      const limit = `Search trees have filled their ${budgets.treeBytes >> 20} MiB of memory.`;
      this.#report("trees", "warning", `${limit} Later ones are not kept; motion still is.`);
    }
    if (full && !this.#reported.has("motion")) {
      const limit = `The recording has filled its ${budgets.motionBytes >> 20} MiB of memory`;
      const advice = "Export or save it. Run goes on unrecorded; Continue here begins a new run.";
      this.#report("motion", "warning", `${limit}, and has stopped. ${advice}`);
      this.#port.pause();
    }
    this.announceSoon();
  }

  /**
   * @param {string} cause
   * @param {"warning" | "error"} level
   * @param {string} text
   */
  #report(cause, level, text) {
    if (!this.#reported.has(cause)) this.#port.post({ type: "notice", level, text });
    this.#reported.add(cause);
  }

  announce() {
    if (this.#recorder) this.#port.post({ type: "timeline", timeline: this.#timeline() });
  }

  /** @returns {Timeline["place"]} */
  #place() {
    const { shelf } = this.recording;
    if (shelf.failure) return "failed";
    if (shelf.storing) return "device";
    return this.#opened && shelf.heldBytes("CHNK") === 0 ? "file" : "memory";
  }

  /** @returns {Timeline} */
  #timeline() {
    const { recording, previous } = this;
    const { id, head, shelf, length, events, decisions, full } = recording;
    const frame = this.cursor ?? length;
    const groups = [events.filter((event) => !isMinor(event)), events.filter(isMinor)];
    const shown = groups.flatMap((group) => near(group, frame));
    const latestTree = decisions.findLastIndex((decision) => decision.frame <= frame);
    const unsaved = !shelf.storing && extentOf(recording) !== this.#exported;
    const isWork = length * head.dt > PRECIOUS_SECONDS || shelf.heldBytes("MARK") > 0;
    return {
      id,
      name: head.name,
      parent: head.parent,
      last: length - 1,
      dt: head.dt,
      events: shown.sort((a, b) => a.frame - b.frame),
      allEvents: shown.length === events.length,
      trees: decisions.length,
      tree: Math.max(0, latestTree),
      place: this.#place(),
      bytes: shelf.bytes,
      budgetUsed: recording.heldMotionBytes / recording.budgets.motionBytes,
      full,
      unsaved,
      precious: unsaved && isWork,
      previous:
        previous && previous !== recording
          ? { name: previous.head.name, seconds: (previous.length - 1) * previous.head.dt }
          : null,
    };
  }
}
