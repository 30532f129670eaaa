/** Handling the search by hand: round by round, as a Wave population, and through checkpoints. */
import { WAVE_MARK } from "./wave-population.js";

/** @import { SearchCheckpoint } from "./extension.js" */
/** @import { LiveRun } from "./live-run.js" */
/** @import { PlannerPort } from "./planner-host.js" */
/** @import { RunEvent } from "./protocol.js" */

export class SearchTools {
  #run;
  #planner;
  #post;
  /** The run's `changes` when the Wave population last chose the world. */
  #waveAt = -1;
  /** @type {Promise<unknown>} */
  #lastAdvance = Promise.resolve();

  /**
   * @param {LiveRun} run
   * @param {PlannerPort} planner
   * @param {(event: RunEvent) => void} post
   */
  constructor(run, planner, post) {
    this.#run = run;
    this.#planner = planner;
    this.#post = post;
  }

  /** Shows the next round of the search. Once it has none left, plays it and begins the next. */
  advanceSearch() {
    return this.#inTurn(async () => {
      const { pilot } = this.#run;
      this.#run.playOut();
      const result = await pilot.thinkOneRound();
      if (result) {
        this.#post({ type: "search", report: result.report });
      }
    });
  }

  /** Advances a Wave population of its own by one iteration, and moves to its best walker. */
  advanceWave() {
    return this.#inTurn(() => {
      const { pilot } = this.#run;
      pilot.drop();
      return this.#select(this.#planner.advanceWave(pilot.nextJob(), !this.#inWave));
    });
  }

  /**
   * In the middle of a decision, the search is rooted where that decision ends.
   * @returns {Promise<SearchCheckpoint>}
   */
  async checkpoint() {
    const { pilot, setup, world } = this.#run;
    this.#run.pause();
    const { decisions: decision } = world;
    const saved = this.#inWave
      ? await this.#planner.checkpointWave()
      : await this.#planner.checkpoint(pilot.nextJob());
    return { ...saved, seed: setup.seed, decision };
  }

  /** @param {SearchCheckpoint} checkpoint */
  async restore({ algorithm, settings, decision, arrays }) {
    const run = this.#run;
    const { pilot, setup } = run;
    run.pause();
    await run.setController({ algorithm, settings, threads: setup.threads });
    if (pilot !== run.pilot) {
      return;
    }
    pilot.drop({ forget: true });
    run.world.decisions = decision;
    if (WAVE_MARK in arrays) {
      await this.#select(this.#planner.restoreWave(pilot.nextJob(), arrays));
      const text = "The Wave population was restored. Advance Wave population continues it.";
      this.#post({ type: "notice", level: "info", text });
    } else {
      await this.#planner.restore(pilot.nextJob(), arrays);
    }
    run.announce();
  }

  get #inWave() {
    return this.#waveAt === this.#run.changes;
  }

  /**
   * Pauses the run and does `work` once earlier advances are done, so that each click counts.
   * @param {() => Promise<void>} work
   */
  #inTurn(work) {
    const { world } = this.#run;
    const advance = this.#lastAdvance.then(() => {
      if (world === this.#run.world) {
        this.#run.takeOver();
        return work();
      }
    });
    this.#lastAdvance = advance.catch(() => {});
    return advance;
  }

  /** @param {ReturnType<PlannerPort["advanceWave"]>} selection */
  async #select(selection) {
    const { changes } = this.#run;
    const { row, report } = await selection;
    if (changes === this.#run.changes) {
      this.#run.apply({ kind: "cut", row, label: "Wave selection" });
      this.#waveAt = this.#run.changes;
      this.#post({ type: "search", report });
    }
  }
}
