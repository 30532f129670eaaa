/** Keeps the live run's recording: what goes into it, where it is stored, and what the page hears. */
import { isMinor } from "../../recording/event-log.js";
import { Recorder } from "../../recording/recorder.js";
import { Recording } from "../../recording/recording.js";

/** @import { Library } from "../../recording/library.js" */
/** @import { RunEvent } from "../../recording/types.js" */
/** @import { RunPort } from "../extension.js" */
/** @import { StorageOptions, Timeline } from "./protocol.js" */

/** Under five seconds, so that the write too has ended within five. */
const FLUSH_MS = 4000;
const ANNOUNCE_MS = 400;
const EVENTS_SHOWN = 150;
/** A shorter run with no name or markers of its own is quicker to make again than to be asked about. */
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

/** @param {Recording} recording Whatever is added to it or altered changes this. */
function extentOf({ length, shelf }) {
  return `${length} frames at revision ${shelf.revision}`;
}

/**
 * Whether the user has put more into a run than pressing Run again would bring back.
 * @param {Recording} recording
 * @param {string} sceneName
 */
function isWork({ length, head, shelf }, sceneName) {
  const isNamed = head.name.replace(/ \(fork\)$/, "") !== (sceneName || "Run");
  const isMarked = shelf.heldBytes("MARK") > 0;
  return isNamed || isMarked || length * head.dt > PRECIOUS_SECONDS;
}

export class RunKeeper {
  /** @type {number | null} The recorded frame on show. */
  cursor = null;
  /** @type {Recording | null} The run before this one, so that leaving a run can be undone. */
  previous = null;
  /** The user has chosen another controller or other settings, which no frame has been played by. */
  hasUnplayedChoice = false;
  #port;
  #library;
  /** @type {StorageOptions} */
  #options = { onDevice: false, keepAllTrees: false };
  /** @type {Recorder | null} */
  #recorder = null;
  /** The recording was made earlier: anything new goes into a fork of it. */
  #opened = false;
  /** @type {WeakMap<Recording, string>} A run's extent when a file last had all of it. */
  #filed = new WeakMap();
  /** @type {Map<string, () => void>} The stored runs that this one needs, and how to let each go. */
  #holds = new Map();
  /** @type {Timeline["place"] | null} As the page last heard. */
  #toldPlace = null;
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

  /** Null until a run has started. */
  get recorder() {
    return this.#recorder;
  }

  /** The run is unsaved, and long, named or marked enough to be worth a question. */
  get isPrecious() {
    const { recording } = this;
    const { name } = this.#port.engine().description.scene;
    return this.#isUnsaved(recording) && isWork(recording, name);
  }

  get recording() {
    return this.#current.recording;
  }

  /** @param {unknown} origin A recording that the live run now stands at the end of, or a parent. */
  start(origin) {
    const isFromFile = origin instanceof Recording && origin !== this.previous;
    this.#leave(origin);
    const { scene, seed, algorithm, settings } = this.#port.setup();
    const parent = /** @type {Pick<Timeline, "parent"> | undefined} */ (origin)?.parent;
    const fresh = { scene, info: { seed, controller: algorithm, settings }, parent };
    this.#recorder = new Recorder(
      this.#port.engine(),
      origin instanceof Recording ? origin : fresh,
    );
    this.#opened = origin instanceof Recording;
    if (isFromFile) this.#filed.set(origin, extentOf(origin));
    this.cursor = null;
    this.hasUnplayedChoice = false;
    if (this.recording.shelf.storing) this.#hold();
    this.#adopt();
    this.announce();
    this.flush();
  }

  /** @param {Recording} recording */
  #isUnsaved(recording) {
    return !recording.shelf.storing && extentOf(recording) !== this.#filed.get(recording);
  }

  /** @param {unknown} next What takes the run's place. */
  #leave(next) {
    const left = this.#recorder?.recording;
    const holds = [...this.#holds.values()];
    this.#holds.clear();
    const release = () => {
      for (const letGo of holds) letGo();
    };
    // A run that a file holds never pushes out one that nothing else does.
    const isOnlyCopy = this.previous && this.previous !== next && this.#isUnsaved(this.previous);
    const isKept = left && left.length > 1 && !left.shelf.storing;
    if (isKept && (this.#isUnsaved(left) || !isOnlyCopy)) this.previous = left;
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
    recording.shelf.onWritten = () => {
      this.#releaseParents();
      this.#noteLimits();
    };
    this.#reported.clear();
  }

  #hold() {
    const { id } = this.recording;
    this.#holds.set(id, this.#library.hold(id));
  }

  /** A fork needs its parent only until it has a copy of every record. */
  #releaseParents() {
    const { id, shelf } = this.recording;
    if (shelf.borrows) return;
    for (const [held, letGo] of this.#holds) {
      if (held === id) continue;
      letGo();
      this.#holds.delete(held);
    }
  }

  /**
   * Adds to the run. A run that was opened is forked first, so that it stays as it was.
   * @param {(recorder: Recorder) => void} write
   */
  record(write) {
    const recorder = this.#current;
    if (this.#opened) this.fork(this.recording.length - 1);
    write(recorder);
    this.#keepIfWanted();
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
    if (!wasStored) return;
    this.#keepOnDevice();
    this.recording.shelf.write();
  }

  /** @param {StorageOptions} options */
  configure(options) {
    this.#options = options;
    if (!this.#recorder) return;
    this.recording.keepAllTrees = options.keepAllTrees;
    this.flush();
  }

  /** A file that is only looked at stays out of the library, however often it is opened. */
  #keepIfWanted() {
    const { recording } = this;
    const isOnlyViewed = this.#opened && !this.#isUnsaved(recording);
    if (this.#options.onDevice && recording.length > 1 && !isOnlyViewed) this.#keepOnDevice();
  }

  #keepOnDevice() {
    const { recording } = this;
    if (recording.shelf.storing || recording.shelf.failure) return;
    this.#hold();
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
    if (!this.#recorder) return;
    this.#keepIfWanted();
    const { recording } = this;
    const written = recording.shelf.storing && recording.flush().catch(() => {});
    this.#announceChange();
    await written;
  }

  noteExport() {
    this.#filed.set(this.recording, extentOf(this.recording));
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
    this.#announceChange();
  }

  /** Where the run is kept is told at once, because the user may act on it by closing the page. */
  #announceChange() {
    if (this.#place() === this.#toldPlace) this.announceSoon();
    else this.announce();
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
    if (!this.#recorder) return;
    const timeline = this.#timeline();
    this.#toldPlace = timeline.place;
    this.#port.post({ type: "timeline", timeline });
  }

  /** @returns {Timeline["place"]} */
  #place() {
    const { shelf, saved } = this.recording;
    if (shelf.failure) return "failed";
    if (shelf.storing) return saved ? "device" : "saving";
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
    const unsaved = this.#isUnsaved(recording);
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
      isAhead: this.hasUnplayedChoice || this.#current.isAhead,
      bytes: shelf.bytes,
      budgetUsed: recording.heldMotionBytes / recording.budgets.motionBytes,
      full,
      unsaved,
      precious: this.isPrecious,
      previous:
        previous && previous !== recording
          ? { name: previous.head.name, seconds: (previous.length - 1) * previous.head.dt }
          : null,
    };
  }
}
