/** The strip under the view: the scrubber with its events, and the controls of playback. */
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import { isMinor } from "../../recording/event-log.js";
import { button } from "../forms.js";
import { clockTime } from "../numbers.js";
import { SPEEDS } from "./player.js";
import { scrubber } from "./scrubber.js";

/** @import { Timeline } from "../../live/replay/protocol.js" */
/** @import { App } from "../panel.js" */
/** @import { State } from "../store.js" */
/** @import { CurrentTimeline } from "./index.js" */
/** @import { Player } from "./player.js" */

const SPEED_LABELS = new Map([
  [0.25, "¼"],
  [0.5, "½"],
]);

/** @param {Event} event */
function controlOf(event) {
  return /** @type {HTMLSelectElement} */ (event.target);
}

/** @param {Element | undefined} input */
function focusWhenShown(input) {
  // It joins the document only after this render.
  queueMicrotask(() => input instanceof HTMLInputElement && input.select());
}

/** @param {Timeline | null} timeline */
function renderMarks(timeline) {
  // Part of the minor events would suggest that the rest of the run had none.
  const marked = timeline?.events.filter((event) => timeline.allEvents || !isMinor(event));
  return marked
    ?.filter(({ frame, kind }) => frame > 0 || kind !== "segment")
    .map(({ frame, kind }) => html`<i class="mark-${kind}" style="--frame: ${frame}"></i>`);
}

/** @param {Timeline | null} timeline */
function renderEventOptions(timeline) {
  return timeline?.events.map(
    ({ frame, label }) =>
      html`<option value=${frame}>${clockTime(frame * timeline.dt)} · ${label}</option>`,
  );
}

export class TimelineDock {
  #app;
  #timeline;
  #player;
  /** The frame whose marker is being typed. */
  #marking;

  /**
   * @param {App} app
   * @param {CurrentTimeline} timeline
   * @param {Player} player
   */
  constructor(app, timeline, player) {
    this.#app = app;
    this.#timeline = timeline;
    this.#player = player;
    this.#marking = app.store.slice({ frame: /** @type {number | null} */ (null) });
    app.on("started", () => {
      player.stop();
      this.#marking.set({ frame: null });
    });
  }

  /** @param {KeyboardEvent} event */
  onKey({ key, ctrlKey, metaKey, altKey }) {
    const player = this.#player;
    const act = {
      ",": () => player.seek(player.frame - 1),
      ".": () => player.seek(player.frame + 1),
      k: () => player.toggle(),
      l: () => player.backToLive(),
      m: () => this.#markHere(),
    }[key.toLowerCase()];
    if (!act || ctrlKey || metaKey || altKey) return false;
    act();
    return true;
  }

  /** A note that is open at another frame is saved there first, and never carried along. */
  #markHere() {
    const { frame } = this.#player;
    const note = document.getElementById("marker-note");
    const isEdited = note instanceof HTMLInputElement && note.value !== note.defaultValue;
    if (isEdited && frame !== this.#marking.get().frame) note.form?.requestSubmit();
    this.#marking.set({ frame });
  }

  /** @param {State} state */
  render(state) {
    const player = this.#player;
    const { playing } = player.state.get();
    const isPast = state.cursor !== null;
    const { frame: marking } = this.#marking.get();
    return html`<section class="timeline" aria-label="World replay">
      ${this.#renderScrubber()}
      <div class="timeline-controls">
        ${button({
          id: "play-world",
          label: playing ? "Pause replay" : "Play world",
          icon: playing ? "pause" : "play",
          kind: "quiet",
          help: "Play the recorded frames, without simulating (K). Comma and full stop move by one.",
          disabled: player.last === 0,
          onClick: () => player.toggle(),
        })}
        ${this.#renderSpeed()} ${this.#renderEvents()}
        ${button({
          id: "add-marker",
          label: "Add marker",
          icon: "flag",
          kind: "quiet",
          iconOnly: true,
          help: "Add marker: label this frame with a note (M).",
          disabled: !state.status,
          pressed: marking !== null,
          onClick: () => this.#marking.set({ frame: marking === null ? player.frame : null }),
        })}
        ${marking === null ? this.#renderPlace() : keyed(marking, this.#renderMarkerForm(marking))}
        <div class="buttons timeline-return" ?data-past=${isPast}>
          ${button({
            id: "continue-here",
            label: "Continue here",
            help: "Make this frame the live world. The frames after it stay in the recording.",
            disabled: !isPast,
            onClick: () => player.continueHere(),
          })}
          ${button({
            id: "back-to-live",
            label: "Back to live",
            help: "Return to the latest world (L).",
            disabled: !isPast,
            onClick: () => player.backToLive(),
          })}
        </div>
      </div>
    </section>`;
  }

  #renderScrubber() {
    const timeline = this.#timeline();
    const { frame, last } = this.#player;
    return html`<div class="timeline-track" style="--last: ${Math.max(1, last)}">
      <div class="timeline-marks" aria-hidden="true">
        ${guard([timeline], () => renderMarks(timeline))}
      </div>
      ${scrubber({
        id: "timeline",
        label: "Recorded frame",
        text: `Frame ${frame} of ${last}`,
        value: frame,
        last,
        disabled: last === 0,
        onInput: (chosen) => this.#player.seek(chosen),
      })}
    </div>`;
  }

  #renderSpeed() {
    const { state } = this.#player;
    /** @param {Event} event */
    const choose = (event) => state.set({ speed: Number(controlOf(event).value) });
    return html`<select id="replay-speed" aria-label="Playback speed" title="Playback speed." @change=${choose}>
      ${SPEEDS.map(
        (speed) => html`<option value=${speed} .selected=${speed === state.get().speed}>
          ${SPEED_LABELS.get(speed) ?? speed}×
        </option>`,
      )}
    </select>`;
  }

  #renderEvents() {
    const timeline = this.#timeline();
    /** @param {Event} event */
    const jump = (event) => {
      const select = controlOf(event);
      if (select.value !== "") this.#player.seek(Number(select.value));
    };
    /** @param {Event} event */
    const reset = (event) => {
      controlOf(event).value = "";
    };
    return html`<select
      id="events"
      aria-label="Jump to an event"
      title="Jump to a segment, a marker, a score, a contact or a death."
      @change=${jump}
      @blur=${reset}
    >
      <option value="">${timeline?.allEvents === false ? "Nearby" : "Events"}</option>
      ${guard([timeline], () => renderEventOptions(timeline))}
    </select>`;
  }

  /** The frame's number, and what happened in it or else the segment that it is in. */
  #renderPlace() {
    const { frame, last } = this.#player;
    const { events = [], full = false } = this.#timeline() ?? {};
    const isPast = this.#app.store.get().cursor !== null;
    const here = events.filter((event) => isPast && event.frame === frame && frame > 0);
    const segment = events.findLast((event) => event.kind === "segment" && event.frame <= frame);
    const shown = here.length > 0 ? here : [segment].filter((each) => each?.frame);
    const label =
      full && !isPast ? "Recording stopped" : shown.map((each) => each?.label).join(" · ");
    const total = html`<span class="timeline-total" ?data-yields=${label !== ""}> of ${last}</span>`;
    return html`<p class="timeline-place">
      <span id="timeline-frame">Frame ${frame}${isPast ? total : nothing}</span>
      <span id="timeline-label" title=${label}>${label}</span>
    </p>`;
  }

  /** @param {number} frame */
  #renderMarkerForm(frame) {
    const marker = this.#timeline()?.events.find(
      (event) => event.kind === "marker" && event.frame === frame,
    );
    const close = () => {
      this.#marking.set({ frame: null });
      document.getElementById("add-marker")?.focus();
    };
    /** @param {SubmitEvent} event */
    const submit = (event) => {
      event.preventDefault();
      const note = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("note");
      const label = String(note).trim() || (marker ? "" : "Marker");
      this.#app.command({ type: "mark", frame, label });
      close();
    };
    return html`<form class="timeline-place" @submit=${submit}>
      <span id="marker-frame">Frame ${frame}</span>
      <input
        id="marker-note"
        name="note"
        type="text"
        maxlength="200"
        autocomplete="off"
        aria-label="Note for frame ${frame}"
        placeholder=${marker ? "Leave empty to remove the marker" : "Note"}
        value=${marker?.label ?? ""}
        ${ref(focusWhenShown)}
        @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close()}
      />
      <button class="button">Save</button>
    </form>`;
  }
}
