/** What the shell does of its own accord as the run and the page change. */
import { guidanceOf } from "../../../wasm/guidance.js";
import { bodyName, sensorsOnShow } from "../selectors.js";

/** @import { World } from "../../../wasm/world.js" */
/** @import { ResolvedScene } from "../../../wasm/description.js" */
/** @import { State } from "../store.js" */
/** @import { Shell } from "./app.js" */

/** @type {Record<string, string>} */
const DEATHS = {
  wall: "hit a wall",
  body: "hit another body",
  numerical: "went past the limits of the physics; try gentler forces or more substeps",
};

/**
 * @param {ResolvedScene} scene
 * @param {NonNullable<World["death"]>} death
 */
function deathText(scene, { cause, body = 0, name }) {
  if (cause === "failed") return `The run has ended: it failed with "${name}".`;
  if (cause === "formula") return `The run has ended: the formula "${name}" was not finite.`;
  const how = DEATHS[cause];
  return how ? `The run has ended: ${bodyName(scene, body)} ${how}.` : "The run has ended.";
}

/** @param {State} state */
function wanted({ layers, tab, mode, run, status }) {
  return {
    thinking: layers.paths || layers.plan || layers.cloud,
    diagnostics: mode === "lab" && tab === "insight",
    inspector: layers.inspector,
    sensors: layers.sensors ? sensorsOnShow(run?.description, status?.settings) : [],
    // Hints are plotted from these, and a recording does not keep them.
    formulas: tab === "problem" || Boolean(run?.description.problem?.hints.length),
    guidance: guidanceOf(status?.settings ?? {}),
  };
}

/** @param {Shell} app */
export function watchOverRun(app) {
  const { store, notify } = app;
  /** @type {Set<string>} Each is shown once a run, since a search may repeat it ten times a second. */
  const warned = new Set();

  /** @param {string} text */
  function warn(text) {
    if (!warned.has(text)) {
      warned.add(text);
      notify({ key: "run", level: "warning", text });
    }
  }

  app.on("started", ({ info }) => {
    const { scene, diagnostics } = info.description;
    warned.clear();
    document.title = `${scene.name} · FGC Lab`;
    if (diagnostics.length > 0) {
      const more =
        diagnostics.length > 1 ? ` The editor lists ${diagnostics.length - 1} more.` : "";
      warn(diagnostics[0].message + more);
    }
  });
  // An edit of the problem can bring a failed world back.
  app.on("edited", ({ status }) => {
    const { world, notices } = store.get();
    if (world?.dead && !status.dead) {
      store.set({ notices: notices.filter(({ key }) => key !== "run") });
    }
  });
  app.on("search", ({ report }) => report.warnings?.forEach(warn));

  store.subscribe((state, previous) => {
    const { run, world, mode, cursor, status } = state;
    const watch = wanted(state);
    if (run !== previous.run || JSON.stringify(watch) !== JSON.stringify(wanted(previous))) {
      app.command({ type: "watch", watch });
    }
    if (mode !== previous.mode && mode !== "lab" && status) {
      app.command({ type: "pause" });
    }
    if (run && world?.death && !previous.world?.dead && cursor === null) {
      const text = deathText(run.description.scene, world.death);
      const action = { label: "Restart", run: () => app.restart({ run: true }) };
      notify({ key: "run", level: "warning", text, action });
    }
  });
}
