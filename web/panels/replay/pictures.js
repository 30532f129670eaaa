/** The section that saves a picture of the view, and a figure or a video of a stretch of the run. */
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { FIGURE_LIMITS } from "../../figures/options.js";
import { videoSchedule } from "../../figures/schedule.js";
import { fileStem } from "../../scene/document.js";
import { download } from "../files.js";
import { button, buttonRow, foldingSection, numberField, section, selectField } from "../forms.js";
import { clockTime } from "../numbers.js";
import { openModal } from "../shell/messages.js";
import { SPEEDS } from "./player.js";

/** @import { Schedule } from "../../figures/schedule.js" */
/** @import { FigureOptions } from "../../figures/types.js" */
/** @import { App } from "../panel.js" */
/** @import { CurrentTimeline } from "./index.js" */
/** @import { Player } from "./player.js" */

const VIDEO_SIZES = ["640 × 360", "1280 × 720", "1920 × 1080", "1080 × 1080"];
const VIEWS = [
  { value: "auto", label: "What suits the scene" },
  { value: "arena", label: "The whole arena" },
  { value: "action", label: "Where things moved" },
];
const UNSET = /** @type {number | undefined} */ (undefined);

export class PictureSection {
  #app;
  #timeline;
  #player;
  #choices;
  #progress;

  /**
   * @param {App} app
   * @param {CurrentTimeline} timeline
   * @param {Player} player
   */
  constructor(app, timeline, player) {
    this.#app = app;
    this.#timeline = timeline;
    this.#player = player;
    this.#choices = app.store.slice({
      from: UNSET,
      to: UNSET,
      poses: UNSET,
      view: /** @type {FigureOptions["view"]} */ ("auto"),
      size: VIDEO_SIZES[1],
      speed: 1,
    });
    this.#progress = app.store.slice({
      job: /** @type {{ total: number, stop: AbortController } | null} */ (null),
      done: 0,
    });
    app.on("started", () => {
      this.#choices.set({ from: UNSET, to: UNSET });
      this.#progress.get().job?.stop.abort();
    });
  }

  get #stem() {
    return fileStem(this.#timeline() ?? {});
  }

  /** Its ends may have been given in either order. */
  get #stretch() {
    const { last } = this.#player;
    const { from = 0, to = last } = this.#choices.get();
    return { from: Math.min(from, to, last), to: Math.min(Math.max(from, to), last) };
  }

  #view() {
    const view = this.#app.view();
    if (view) return view;
    throw new Error(
      "Pictures and videos need the 3D view, which is not working. A figure does not.",
    );
  }

  async #savePicture() {
    const name = `${this.#stem}-${this.#player.frame}.png`;
    download(name, await this.#view().photograph(), "image/png");
  }

  async #saveFigure() {
    const { poses, view } = this.#choices.get();
    const name = `${this.#stem}.svg`;
    const options = { ...this.#stretch, poses, view };
    download(name, String(await this.#app.send({ type: "draw-run", options })), "image/svg+xml");
  }

  async #saveVideo() {
    const view = this.#view();
    this.#player.stop();
    await this.#app.send({ type: "pause" });
    const { speed } = this.#choices.get();
    const schedule = videoSchedule({ ...this.#stretch, dt: this.#timeline()?.dt ?? 1, speed });
    const { cursor, run } = this.#app.store.get();
    const stop = new AbortController();
    this.#progress.set({ job: { total: schedule.frames.length, stop }, done: 0 });
    try {
      await this.#film(view, schedule, stop.signal);
    } finally {
      // Closing the dialog before it is removed hands the focus back.
      /** @type {HTMLDialogElement | null} */ (document.querySelector("#filming"))?.close();
      this.#progress.set({ job: null });
      if (this.#app.store.get().run === run) {
        await (cursor === null ? this.#player.backToLive() : this.#player.seek(cursor));
      }
    }
  }

  /**
   * @param {import("../../../visuals/view.js").View} view
   * @param {Schedule} schedule
   * @param {AbortSignal} signal
   */
  async #film(view, schedule, signal) {
    const [width, height] = this.#choices.get().size.split("×").map(Number);
    const { makeVideo } = await import("./video.js");
    const video = await makeVideo({
      view,
      schedule,
      signal,
      size: { width, height },
      show: async (frame) => {
        if (await this.#app.send({ type: "seek", frame })) return;
        throw new Error("The video was given up, because something else moved the run.");
      },
      onProgress: (done) => this.#progress.set({ done }),
    });
    if (video) download(this.#stem + video.ending, video.content, video.type);
  }

  #renderProgress() {
    const { job, done } = this.#progress.get();
    if (!job) return nothing;
    const cancel = () => job.stop.abort();
    return html`<dialog id="filming" aria-labelledby="filming-title" ${ref(openModal)} @cancel=${cancel}>
      <h2 id="filming-title">Making the video</h2>
      <p id="filming-progress">Picture ${done} of ${job.total}</p>
      <progress aria-labelledby="filming-title" max=${job.total} value=${done}></progress>
      <div class="buttons">${button({ id: "cancel-video", label: "Cancel", onClick: cancel })}</div>
    </dialog>`;
  }

  /**
   * @param {"from" | "to" | "poses"} key
   * @param {{ label: string, placeholder: string, min: number, max: number }} field
   */
  #optionalNumber(key, { placeholder, ...field }) {
    const set = (/** @type {number | undefined} */ value) => this.#choices.set({ [key]: value });
    return numberField({
      ...field,
      id: `picture-${key}`,
      integer: true,
      value: this.#choices.get()[key],
      optional: { placeholder, onClear: () => set(UNSET) },
      onChange: set,
    });
  }

  /** @param {number} dt */
  #renderStretch(dt) {
    const range = { min: 0, max: this.#player.last };
    const { from, to } = this.#stretch;
    /** @type {(key: "from" | "to", label: string) => unknown} */
    const here = (key, label) =>
      button({
        id: `picture-${key}-here`,
        label,
        kind: "quiet",
        help: "Take the frame that the timeline shows.",
        onClick: () => this.#choices.set({ [key]: this.#player.frame }),
      });
    return [
      this.#optionalNumber("from", { ...range, label: "From frame", placeholder: "first" }),
      this.#optionalNumber("to", { ...range, label: "To frame", placeholder: "last" }),
      buttonRow(
        [here("from", "From here"), here("to", "To here")],
        `A figure or a video shows ${clockTime(from * dt)} to ${clockTime(to * dt)}.`,
      ),
    ];
  }

  #renderOptions() {
    const { view = "auto", size, speed } = this.#choices.get();
    const [min, max] = FIGURE_LIMITS.poses;
    return html`
      ${this.#optionalNumber("poses", { label: "Poses in a figure", placeholder: "auto", min, max })}
      ${selectField({
        id: "figure-view",
        label: "A figure shows",
        value: view,
        options: VIEWS,
        onChange: (value) => this.#choices.set({ view: /** @type {typeof view} */ (value) }),
      })}
      ${selectField({
        id: "video-size",
        label: "Video size",
        value: size,
        options: VIDEO_SIZES.map((value) => ({ value, label: value })),
        onChange: (value) => this.#choices.set({ size: value }),
      })}
      ${selectField({
        id: "video-speed",
        label: "Video speed",
        value: String(speed),
        options: SPEEDS.map((value) => ({ value: String(value), label: `${value}×` })),
        onChange: (value) => this.#choices.set({ speed: Number(value) }),
      })}
    `;
  }

  render() {
    const timeline = this.#timeline();
    if (!timeline) return nothing;
    /** @type {(kind: string, help: string, save: () => Promise<void>) => unknown} */
    const saver = (kind, help, save) =>
      button({
        id: `save-${kind}`,
        label: `Save ${kind}`,
        help,
        onClick: () => this.#app.attempt(save),
      });
    const main = section("Pictures and video", [
      buttonRow(
        [
          saver("picture", "The view as it is now, as PNG.", () => this.#savePicture()),
          saver("figure", "Paths and fading poses on white, as SVG.", () => this.#saveFigure()),
          saver("video", "The stretch, with the view's camera and layers.", () =>
            this.#saveVideo(),
          ),
        ],
        "A picture is the view. A figure is a drawing for a paper.",
      ),
      this.#renderStretch(timeline.dt),
      this.#renderProgress(),
    ]);
    return [main, foldingSection("Figure and video options", this.#renderOptions())];
  }
}
