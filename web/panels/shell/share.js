/** Copying a link to the current set-up, and opening the one that the page was given. */
import { PLANNER_VERSION, resolveSettings } from "../../../controllers/index.js";
import { readTuning } from "../../../wasm/tuning.js";
import { packRun, unpackRun } from "../../live/link.js";
import { messageOf } from "../../live/protocol.js";
import { requireScene } from "../../scene/checks.js";
import { withTuning } from "../../scene/reward-edits.js";
import { copyLink, dropLink } from "../files.js";
import { CIRCUITS, PRESETS } from "../presets.js";

/** @import { Shell } from "./app.js" */

const FIRST_PRESET = "harvest";
const inWords = new Intl.ListFormat("en-GB");

/**
 * What the link in the address bar would have to say of the run to be true.
 * @param {import("../store.js").State} state
 */
function subjectOf({ run, status }) {
  return [
    run?.scene,
    run?.seed,
    run?.physics,
    JSON.stringify([status?.algorithm, status?.settings, status && readTuning(status)]),
  ];
}

/**
 * Takes the link out of the address bar once the run has moved on from it, so that neither a reload
 * nor a copy of the address brings back an old set-up.
 * @param {import("../store.js").Store} store
 */
function keepLinkWhileTrue(store) {
  const { hash } = location;
  if (!hash) {
    return;
  }
  const subject = subjectOf(store.get());
  const stop = store.subscribe((state) => {
    if (location.hash !== hash) {
      stop();
    } else if (state.status && subjectOf(state).some((part, index) => part !== subject[index])) {
      dropLink("run", "preset");
    }
  });
}

/** @param {Shell} app */
export async function copyRunLink({ store, notify }) {
  const { document, run, status } = store.get();
  if (!document || !run || !status) {
    return;
  }
  const scene = withTuning(document, run.description, status);
  const { algorithm, settings, touches } = status;
  const versions = { physics: run.physics, planner: PLANNER_VERSION };
  const shared = { scene, algorithm, settings, seed: run.seed, ...versions };
  const copied = await copyLink("run", await packRun(shared));
  keepLinkWhileTrue(store);
  const where = copied ? "Link copied." : "The link is in the address bar, ready to copy.";
  const what =
    touches.length === 0
      ? "It reproduces this run bit for bit."
      : `After ${inWords.format(touches)}, it holds only the set-up, not this run.`;
  notify({ key: "link", text: `${where} ${what}` });
}

/**
 * @param {Shell} app
 * @param {string} text
 */
async function openRunLink(app, text) {
  const { scene, physics, planner, algorithm, seed, ...link } = await unpackRun(text);
  const { document } = requireScene(app.module, scene);
  const runnable = app.module.physicsFor(physics);
  // Settings that the sender's lab lacked stay off, whatever the scene would recommend now.
  const settings = resolveSettings(algorithm, link.settings);
  const loaded = await app.loadScene(document, { algorithm, settings, seed, physics: runnable });
  if (loaded) {
    app.store.set({ mode: "lab" });
    await app.send({ type: "set-clock", clock: "reproducible", speed: 1 });
  }
  const differences = [
    physics !== runnable && `physics version ${physics} (this lab has ${runnable})`,
    planner !== PLANNER_VERSION && `planner version ${planner} (this lab has ${PLANNER_VERSION})`,
  ].filter((difference) => difference !== false);
  if (loaded && differences.length > 0) {
    const versions = inWords.format(differences);
    const text = `This link was made with ${versions}. The run may differ from the sender's.`;
    app.notify({ key: "link", level: "warning", text });
  }
}

/**
 * @param {Shell} app
 * @param {string} id Of a preset or a circuit.
 */
function openPreset(app, id) {
  const preset = [...PRESETS, ...CIRCUITS].find((each) => each.id === id);
  if (!preset) {
    throw new Error(`This link cannot be opened: there is no preset called "${id}".`);
  }
  return app.loadScene(preset.document, { presetId: id });
}

/**
 * Opens what the address asks for. Failing that, and beside a link of another kind, a preset.
 * @param {Shell} app
 */
export async function openFirstScene(app) {
  /** @param {unknown} error */
  const report = (error) => app.notify({ key: "link", level: "error", text: messageOf(error) });
  app.onLink("run", (text) => openRunLink(app, text).catch(report));
  app.onLink("preset", (id) => openPreset(app, id));
  const follow = async () => {
    if (!(await app.openLink()) && location.hash.length > 1) {
      report(new Error("This link cannot be opened: the lab does not know its kind."));
    }
  };
  addEventListener("hashchange", () => follow().then(() => keepLinkWhileTrue(app.store)));
  await follow();
  if (!app.store.get().run) {
    await openPreset(app, FIRST_PRESET);
  }
  keepLinkWhileTrue(app.store);
}
