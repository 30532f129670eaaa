/** A report on the page: its findings, its trials, and its files. */
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { trialIndex } from "../../experiments/grid.js";
import { hasBudgets } from "../../experiments/report/budgets.js";
import { summaryCsv, trialsCsv } from "../../experiments/report/csv.js";
import { reportHtml } from "../../experiments/report/html.js";
import { POOLED } from "../../experiments/report/paper/choice.js";
import { reportLatex } from "../../experiments/report/paper/latex.js";
import { budgetSvg, reportSvg } from "../../experiments/report/paper/sheets.js";
import { reportJson } from "../../experiments/report/report.js";
import {
  comparisonView,
  notesView,
  provenanceView,
  seriesStyle,
} from "../../experiments/report/view.js";
import { designText, goalText, outcomeText, titleOf } from "../../experiments/wording.js";
import { fileStem } from "../../scene/document.js";
import { download } from "../files.js";
import { button, buttonRow } from "../forms.js";

/**
 * @import { Report, TrialResult } from "../../experiments/types.js"
 * @import { App } from "../panel.js"
 */

const SEEDS_PER_PAGE = 50;
const ALL_SCENES = -1;
/** Each outcome has a sign as well as a colour. */
const SIGNS = { goal: "✓", death: "✕", limit: "–", error: "!" };

/** @type {{ id: string, label: string, help: string, ending: string, write(report: Report): Iterable<string> }[]} */
const FILES = [
  {
    id: "json",
    label: "Export experiment",
    help: "The whole report, to open or run again.",
    ending: ".json",
    write: reportJson,
  },
  {
    id: "html",
    label: "HTML",
    help: "One page with these plots.",
    ending: ".html",
    write: (report) => [reportHtml(report)],
  },
  {
    id: "csv",
    label: "Trials CSV",
    help: "A line for each trial.",
    ending: "-trials.csv",
    write: trialsCsv,
  },
  {
    id: "summary",
    label: "Summary CSV",
    help: "A line for each mean and difference.",
    ending: "-summary.csv",
    write: summaryCsv,
  },
];

/** These hold only the scene on show. */
const PAPER_FILES = [
  { id: "svg", label: "Plots as SVG", ending: "-plots.svg", write: reportSvg },
  { id: "budget-svg", label: "Budget plots as SVG", ending: "-budget.svg", write: budgetSvg },
  { id: "latex", label: "Table as LaTeX", ending: "-table.tex", write: reportLatex },
];

export class Results {
  #state;
  #watch;

  /**
   * @param {App} app
   * @param {(report: Report, result: TrialResult) => void} watch
   */
  constructor(app, watch) {
    this.#watch = watch;
    this.#state = app.store.slice({
      /** @type {Report | null} */
      report: null,
      scene: 0,
      page: 0,
    });
  }

  get report() {
    return this.#state.get().report;
  }

  /** @param {Report | null} report */
  show(report) {
    const scene = report && report.scenes.length > 1 ? ALL_SCENES : 0;
    this.#state.set({ report, scene, page: 0 });
  }

  /** @param {Report} report */
  #renderHeading(report) {
    const stem = fileStem({ name: titleOf(report) });
    const buttons = FILES.map(({ id, label, help, ending, write }, index) =>
      button({
        id: `export-experiment-${id}`,
        label,
        help,
        ...(index === 0 ? { icon: "download" } : { kind: "quiet" }),
        onClick: () => download(stem + ending, new Blob([...write(report)])),
      }),
    );
    return html`<header class="report-heading">
      <div>
        <h2 id="report-title">${titleOf(report)}</h2>
        <p class="help">${designText(report)}</p>
      </div>
      <div class="buttons">${buttons}</div>
    </header>`;
  }

  /** @param {Report} report */
  #renderPaperFiles(report) {
    const scene = report.scenes[this.#state.get().scene]?.name ?? POOLED;
    const name = report.scenes.length > 1 ? `${titleOf(report)} ${scene}` : titleOf(report);
    const canPlotBudget = hasBudgets(report);
    const buttons = PAPER_FILES.map(({ id, label, ending, write }) =>
      button({
        id: `export-experiment-${id}`,
        label,
        icon: "download",
        disabled: write === budgetSvg && !canPlotBudget,
        onClick: () => download(fileStem({ name }) + ending, write(report, { scene })),
      }),
    );
    const advice = "To plot results against the budget, give several under Equal compute.";
    return html`<h3>For a paper</h3>
      <div class="paper-files">${buttonRow(buttons, canPlotBudget ? undefined : advice)}</div>`;
  }

  /** @param {Report} report */
  #renderScenes({ scenes }) {
    const { scene } = this.#state.get();
    const goal = scenes[scene]
      ? `Goal: ${goalText(scenes[scene])}.`
      : "Each scene has its own goal.";
    const choices = ["All scenes", ...scenes.map(({ name }) => name)].map((label, index) =>
      button({
        label,
        kind: "quiet",
        pressed: scene === index + ALL_SCENES,
        onClick: () => this.#state.set({ scene: index + ALL_SCENES }),
      }),
    );
    const group = html`<div class="buttons" role="group" aria-label="Scene">${choices}</div>`;
    return html`${scenes.length > 1 ? group : nothing}<p class="help">${goal}</p>`;
  }

  /** @param {Report} report */
  #renderPager({ spec: { seeds } }) {
    const { page } = this.#state.get();
    const pages = Math.ceil(seeds.length / SEEDS_PER_PAGE);
    /** @type {(label: string, to: number) => unknown} */
    const turn = (label, to) =>
      button({
        label,
        disabled: to < 0 || to >= pages,
        onClick: () => this.#state.set({ page: to }),
      });
    const buttons = [turn("Earlier seeds", page - 1), turn("Later seeds", page + 1)];
    return pages > 1 ? html`<div class="buttons">${buttons}</div>` : nothing;
  }

  /**
   * @param {Report} report
   * @param {boolean} busy
   */
  #renderTrials(report, busy) {
    const { scene, page } = this.#state.get();
    if (scene === ALL_SCENES) return html`<p class="help">Choose a scene to watch its trials.</p>`;
    const byIndex = new Map(report.results.map((result) => [result.index, result]));
    const seeds = [...report.spec.seeds.keys()].splice(page * SEEDS_PER_PAGE, SEEDS_PER_PAGE);
    /** @param {TrialResult} result */
    const chip = (result) => {
      const about = `Watch ${result.variant}, seed ${result.seed}. ${outcomeText(result)}`;
      return html`<button
        type="button"
        class="trial ${result.outcome}"
        id="trial-${result.index}"
        title=${about}
        aria-label=${about}
        ?disabled=${busy}
        @click=${() => this.#watch(report, result)}
      >
        <span>${SIGNS[result.outcome]}</span>${result.seed}
      </button>`;
    };
    const rows = report.variants.map(({ name }, variant) => {
      const results = seeds.flatMap(
        (at) => byIndex.get(trialIndex(report, scene, variant, at)) ?? [],
      );
      return html`<span class="series" style=${seriesStyle(variant)}>${name}</span>
        <div>${results.map(chip)}</div>`;
    });
    return html`<h3>Trials by seed: choose one to watch it</h3>
      <div class="trials">
        ${rows}
        <p class="help">✓ met the goal · – ran out of frames · ✕ died · ! error</p>
      </div>
      ${this.#renderPager(report)}`;
  }

  /**
   * @param {Report} report
   * @param {unknown} theatre
   * @param {boolean} busy
   */
  render(report, theatre, busy) {
    const state = this.#state.get();
    // A playing recording redraws the page on every frame, and none of this changes then.
    const body = guard([state, busy], () => [
      notesView(html, report),
      this.#renderScenes(report),
      comparisonView(html, report, report.perScene[state.scene] ?? report, unsafeHTML),
      this.#renderPaperFiles(report),
      this.#renderTrials(report, busy),
      provenanceView(html, report),
    ]);
    return html`<div class="report" id="report">${this.#renderHeading(report)} ${theatre} ${body}</div>`;
  }
}
