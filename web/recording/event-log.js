/** A run's events and markers, and the EVTS and MARK records that hold them. */

import { isObject } from "../scene/paths.js";
import { isCount, isSettings, jsonOf, makeRecord, malformed } from "./fields.js";

/** @import { FileRecord } from "../../wasm/formats.js" */
/** @import { Chunk } from "./chunk.js" */
/** @import { RunEvent } from "./types.js" */

/** Kinds that a busy scene makes by the thousand. */
const MINOR_KINDS = ["contact", "score", "shove"];
const KINDS = ["segment", "marker", "death", "goal", ...MINOR_KINDS];

const MINOR_EVENTS_PER_CHUNK = 32;
/** Past twice this many, the list in memory keeps only the latest. The records keep them all. */
const MINOR_EVENTS_LISTED = 10_000;

/** @param {RunEvent} event */
export function isMinor({ kind }) {
  return MINOR_KINDS.includes(kind);
}

/**
 * @param {"EVTS" | "MARK"} tag
 * @param {number} key
 * @param {RunEvent[]} events
 */
function eventsToRecord(tag, key, events) {
  return makeRecord(tag, key, events.length, { events: JSON.stringify(events) });
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, number>}
 */
function areWeights(value) {
  return isObject(value) && Object.values(value).every(Number.isFinite);
}

/**
 * Kinds that a later release may add are passed over.
 * @param {FileRecord} record
 * @returns {RunEvent[]}
 */
export function eventsFromRecord(record) {
  const list = jsonOf(record, "events");
  /** @param {unknown} event */
  const isEvent = (event) =>
    isObject(event) && isCount(event.frame) && typeof event.label === "string";
  if (!Array.isArray(list) || !list.every(isEvent)) throw malformed(record, "events");
  return list
    .filter(({ kind }) => KINDS.includes(kind))
    .map(({ frame, kind, label, choice, hintWeights }) => {
      const isChoice = typeof choice?.algorithm === "string" && isSettings(choice.settings);
      const isWeighted = areWeights(hintWeights);
      return {
        frame,
        kind,
        label,
        ...(isChoice && { choice }),
        ...(isWeighted && { hintWeights }),
      };
    });
}

export class EventLog {
  /** @type {RunEvent[]} */
  #listed = [];
  /** @type {RunEvent[]} Those of the unfinished chunk. */
  #recent = [];
  /** @type {Map<number, RunEvent>} By the key of their records. */
  #markers = new Map();

  /** In no particular order. */
  get events() {
    return [...this.#listed, ...this.#markers.values()];
  }

  copy() {
    const copy = new EventLog();
    copy.#listed = [...this.#listed];
    copy.#recent = [...this.#recent];
    copy.#markers = new Map(this.#markers);
    return copy;
  }

  /**
   * @param {FileRecord} record
   * @param {Chunk} last The run's last chunk. A truncated file may have events beyond it.
   */
  load(record, last) {
    const events = eventsFromRecord(record).filter(({ frame }) => frame < last.end);
    if (record.tag === "MARK") {
      if (events.length > 0) this.#markers.set(record.key, events[0]);
      return;
    }
    if (record.key === last.first) this.#recent = events;
    for (const event of events) {
      this.#list(event);
    }
  }

  /** @param {RunEvent} event In the unfinished chunk. A repeat takes the place of the last. */
  add(event) {
    const last = this.#recent.at(-1);
    if (last?.frame === event.frame && last.label === event.label) {
      Object.assign(last, event);
      return;
    }
    if (isMinor(event) && this.#recent.length >= MINOR_EVENTS_PER_CHUNK) return;
    this.#recent.push(event);
    this.#list(event);
  }

  /**
   * A frame has one marker. Each is a record under a random key, so two tabs can both add some.
   * @param {number} frame
   * @param {string} label Empty removes it.
   */
  setMarker(frame, label) {
    const existing = [...this.#markers].find(([, marker]) => marker.frame === frame);
    const key = existing?.[0] ?? crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;
    /** @type {RunEvent[]} */
    const markers = label ? [{ frame, kind: "marker", label }] : [];
    this.#markers.delete(key);
    if (label) this.#markers.set(key, markers[0]);
    return eventsToRecord("MARK", key, markers);
  }

  /**
   * @param {Chunk} chunk The unfinished one.
   * @returns {FileRecord | null} Null when nothing has happened in it.
   */
  recordOf(chunk) {
    const events = this.#recent.filter(({ frame }) => frame < chunk.end);
    return events.length > 0 ? eventsToRecord("EVTS", chunk.first, events) : null;
  }

  beginChunk() {
    this.#recent = [];
  }

  /** @param {RunEvent} event */
  #list(event) {
    this.#listed.push(event);
    if (this.#listed.length % (2 * MINOR_EVENTS_LISTED) === 0) {
      const firstKept = this.#listed.length - MINOR_EVENTS_LISTED;
      this.#listed = this.#listed.filter((each, index) => index >= firstKept || !isMinor(each));
    }
  }
}
