/** The Experiments panel: a form for a comparison, and beside it the report. */
import { html, nothing } from "lit-html";
import { MOST_JOBS } from "../../experiments/benchmark.js";
import { readJson } from "../../experiments/fields.js";
import { gridSize } from "../../experiments/grid.js";
import { isReport, MOST_REPORT_BYTES, readReport } from "../../experiments/report/file.js";
import { REPORT_STYLE } from "../../experiments/report/style.js";
import { countText, driftText, progressText } from "../../experiments/wording.js";
import { messageOf } from "../../live/protocol.js";
import { copyLink, pickFile } from "../files.js";
import { button, buttonRow, foldingSection, numberField, readout, section } from "../forms.js";
import { icon } from "../icons.js";
import { bytes, count } from "../numbers.js";
import { Draft } from "./draft.js";
import { renderCompute, renderHonesty, renderJson, renderTask } from "./form.js";
import { faultSummary } from "./labels.js";
import { Results } from "./results.js";
import { Runner } from "./runner.js";
import { ReportShelf } from "./shelf.js";
import { Theatre } from "./theatre.js";
import { renderVariants } from "./variants.js";
import "./experiments.css";

/**
 * @import { Report, TrialResult } from "../../experiments/types.js"
 * @import { App, Panel } from "../panel.js"
 * @import { State } from "../store.js"
 */

const FORKED_BRANCHES = 2;

const WELCOME = html`<div class="experiments-welcome">
  ${icon("flask")}
  <h2>Which controller is better?</h2>
  <p>
    <b>Run benchmark</b> plays every variant on the same seeds, and says whether the results tell
    them apart. Any trial can then be watched.
  </p>
  <p>
    <b>Fork and compare</b> starts two variants from the world that the lab is showing, and plays
    them side by side.
  </p>
</div>`;

/** @implements {Panel} */
class ExperimentsPanel {
  #app;
  #draft;
  #runner;
  #theatre;
  #results;
  #shelf;
  #measured;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#draft = new Draft(app);
    this.#runner = new Runner(app);
    this.#theatre = new Theatre(app);
    this.#results = new Results(app, (report, result) =>
      app.attempt(() => this.#watch(report, result)),
    );
    this.#shelf = new ReportShelf(app, (report) => {
      this.#theatre.close();
      this.#results.show(report);
    });
    this.#measured = app.store.slice({ rows: /** @type {Parameters<typeof readout>[0]} */ ([]) });
    addEventListener("beforeunload", (event) => {
      const wouldLose = this.#runner.busy || this.#draft.isUnsaved || this.#shelf.hasUnstored;
      if (wouldLose) event.preventDefault();
    });
    app.onLink("experiments", async (text) => {
      if (text) await this.#draft.openLink(text);
      app.store.set({ mode: "experiments" });
    });
  }

  hide() {
    this.#theatre.pause();
  }

  /** @param {Report} report */
  async #present(report) {
    await this.#shelf.add(report);
    // The page is drawn in a microtask. On a phone the report is under the form.
    await null;
    document.getElementById("report-title")?.scrollIntoView({ block: "center" });
  }

  async #run() {
    const { report } = (await this.#runner.run(this.#draft.options())) ?? {};
    if (report) await this.#present(report);
  }

  async #fork() {
    const outcome = await this.#runner.run(this.#draft.forkOptions(), FORKED_BRANCHES);
    if (!outcome) return;
    await this.#present(outcome.report);
    await this.#theatre.open(
      outcome.trials.map((trial) => ({ ...trial, series: trial.result.index })),
    );
  }

  /**
   * @param {Report} report
   * @param {TrialResult} result
   */
  async #watch(report, { index, variant, hash }) {
    const trial = await this.#runner.replay(report, index);
    if (!trial) return;
    if (trial.result.hash !== hash) {
      const cause = trial.result.error ?? "A plugin or the lab has changed since.";
      this.#app.notify({
        level: "warning",
        text: `The trial did not end as in the report. ${cause}`,
      });
    }
    const series = report.variants.findIndex(({ name }) => name === variant);
    await this.#theatre.open([{ ...trial, series }]);
    if (this.#app.store.get().mode === "experiments") await this.#theatre.play();
  }

  async #measure() {
    const { run } = this.#app.store.get();
    const rates = run && (await this.#runner.measure(run.scene));
    if (!rates) return;
    const copying = (/** @type {number} */ rate) => `${bytes(rate)}/s`;
    const rows = [
      {
        label: "Batch",
        value: `${rates.worlds} worlds of ${rates.rowBytes} bytes`,
        help: run.description.scene.name,
      },
      { label: "Stepping", value: `${count(rates.step)} world-frames/s`, id: "throughput-step" },
      { label: "Get rows", value: copying(rates.get) },
      { label: "Set rows", value: copying(rates.set) },
      { label: "Gather", value: copying(rates.gather) },
    ];
    this.#measured.set({ rows });
  }

  async #copyLink() {
    const copied = await copyLink("experiments", await this.#draft.packLink());
    const where = copied ? "Link copied." : "The link is in the address bar, ready to copy.";
    this.#app.notify({ key: "link", text: `${where} It holds this set-up and its scenes.` });
  }

  /** @param {File} file A report, or a specification. */
  async openFile(file) {
    try {
      if (file.size > MOST_REPORT_BYTES)
        throw new Error(`The limit is ${bytes(MOST_REPORT_BYTES)}.`);
      const content = readJson(new Uint8Array(await file.arrayBuffer()));
      if (isReport(content)) await this.#openReport(readReport(content));
      else this.#draft.replace(content);
    } catch (cause) {
      throw new Error(`Cannot open ${file.name} as an experiment. ${messageOf(cause)}`, { cause });
    }
  }

  /** @param {Report} report */
  async #openReport(report) {
    this.#draft.adopt(report);
    const { experiment } = this.#draft.check();
    const text = experiment && driftText(report, experiment);
    if (text) this.#app.notify({ level: "warning", text });
    await this.#present(report);
  }

  /**
   * @param {Omit<Parameters<typeof button>[0], "onClick">} look
   * @param {() => unknown} work
   */
  #action(look, work) {
    return button({ ...look, onClick: () => this.#app.attempt(work) });
  }

  #renderSharing() {
    const open = async () => {
      const file = await pickFile([".json"]);
      if (file) await this.#app.openFile(file);
    };
    const buttons = [
      this.#action({ id: "open-experiment", label: "Open…", icon: "upload" }, open),
      this.#action({ id: "copy-experiment", label: "Copy link", icon: "link" }, () =>
        this.#copyLink(),
      ),
    ];
    return section(
      "Share",
      buttonRow(buttons, "Open a report or a specification, or drop it here."),
    );
  }

  #renderMachine() {
    const { state, busy } = this.#runner;
    const { rows } = this.#measured.get();
    const look = { id: "measure-throughput", label: "Measure batch throughput", disabled: busy };
    return foldingSection("This machine", [
      numberField({
        id: "experiment-jobs",
        label: "Workers",
        help: "Trials played at once. It changes no result.",
        value: state.get().jobs,
        min: 1,
        max: MOST_JOBS,
        integer: true,
        onChange: (jobs) => state.set({ jobs }),
      }),
      buttonRow([this.#action(look, () => this.#measure())], "The lab's scene, on one thread."),
      rows.length > 0 ? readout(rows) : nothing,
    ]);
  }

  #renderProgress() {
    const { activity, tally } = this.#runner.state.get();
    const bar = tally
      ? html`<progress aria-label="Trials" max=${tally.total} value=${tally.done}></progress>`
      : html`<progress aria-label="Trials"></progress>`;
    return html`<div class="experiment-progress">
      <p id="experiment-progress">${tally ? progressText(tally) : activity}</p>
      ${button({
        id: "cancel-experiment",
        label: "Cancel",
        help: "Stop now. Finished trials are kept.",
        onClick: () => this.#runner.cancel(),
      })}
      ${bar}
    </div>`;
  }

  /** @param {State} state */
  #renderActions({ frame, world, run: labRun }) {
    const { experiment, problem } = this.#draft.check();
    const { listsLabScene } = this.#draft;
    const canFork = experiment && experiment.variants.length > 1 && world && listsLabScene;
    const run = {
      id: "run-experiment",
      label: "Run benchmark",
      icon: "play",
      disabled: !experiment,
    };
    const fork = {
      id: "fork-experiment",
      label: "Fork and compare",
      icon: "branch",
      disabled: !canFork,
    };
    const isEarlier = experiment && experiment.physicsVersion !== this.#app.module.physicsVersion;
    const physics = isEarlier ? ` on physics version ${experiment.physicsVersion}` : "";
    const size = experiment && countText(gridSize(experiment), "trial") + physics;
    const shown = labRun?.description.scene.name || "the lab's scene";
    const start = canFork ? `, or one of each variant from frame ${frame} of ${shown}` : "";
    const obstacle = listsLabScene ? "" : ` A fork would play ${shown}, which is not listed.`;
    return [
      problem
        ? html`<p class="help error" id="experiment-problem" role="alert">${faultSummary(this.#draft.spec, problem)}</p>`
        : nothing,
      buttonRow(
        [
          this.#action({ ...run, kind: "primary" }, () => this.#run()),
          this.#action(fork, () => this.#fork()),
        ],
        size && `${size}${start}.${obstacle}`,
      ),
    ];
  }

  /** @param {State} state */
  render(state) {
    const draft = this.#draft;
    const { busy } = this.#runner;
    const { report } = this.#results;
    const playsLabScene = !draft.usesAllPresets && !draft.usesOpenedScenes;
    return html`<div class="experiments">
      <div class="experiments-form">
        <div class="experiments-fields">
          ${renderVariants(draft, (playsLabScene && state.run?.description) || null)}
          ${renderTask(draft)} ${renderCompute(draft)} ${renderHonesty(draft)}
          ${renderJson(this.#app, draft)} ${this.#renderMachine()} ${this.#renderSharing()}
        </div>
        <div class="section apply-bar ${busy ? "busy" : ""}">
          ${busy ? this.#renderProgress() : this.#renderActions(state)}
        </div>
      </div>
      <div class="experiments-report" role="region" aria-label="Report" tabindex="0">
        ${this.#shelf.render()}
        ${report ? this.#results.render(report, this.#theatre.render(), busy) : WELCOME}
      </div>
    </div>`;
  }
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  document.head.append(
    Object.assign(document.createElement("style"), { textContent: REPORT_STYLE }),
  );
  return new ExperimentsPanel(app);
}
