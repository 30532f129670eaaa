/** What can be done with a policy: run it, let it help the planner, or save it. */
import { DEFAULT_CONTROLLER, preferredController } from "../../../controllers/defaults.js";
import { getController, hasController } from "../../../controllers/index.js";
import { changedSettings } from "../../../controllers/policy-setting.js";
import { fileStem } from "../../scene/document.js";
import { download } from "../files.js";
import { button, buttonRow, section } from "../forms.js";

/**
 * @import { Description } from "../../../wasm/description.js"
 * @import { Kept } from "../../learning/shelf.js"
 * @import { RunStatus } from "../../live/protocol.js"
 * @import { App } from "../panel.js"
 */

/** @param {string} id */
const takesHelp = (id) =>
  id !== "policy" && hasController(id) && "policy" in getController(id).parameters;

/**
 * The first that a policy can help: the planner in use, the scene's own, or the default one.
 * @param {{ status: RunStatus | null, run: { description: Description } | null }} state
 */
function plannerToHelp({ status, run }) {
  const { algorithm = "", settings = {} } = status ?? {};
  if (takesHelp(algorithm)) return { algorithm, settings };
  const own = run ? preferredController(run.description) : DEFAULT_CONTROLLER;
  return { algorithm: takesHelp(own) ? own : DEFAULT_CONTROLLER, settings: {} };
}

/**
 * @param {App} app
 * @param {Kept} training
 */
export function renderUses(app, training) {
  const { policy } = training;
  const control = () => app.restart({ algorithm: "policy", settings: { policy }, run: true });
  const save = () => download(`${fileStem(training)}.policy.json`, policy, "application/json");

  function help() {
    const { algorithm, settings } = plannerToHelp(app.store.get());
    return app.restart({ algorithm, settings: changedSettings(settings, { policy }), run: true });
  }

  return section("Use the policy", [
    buttonRow(
      [
        button({ id: "policy-control", label: "Run it alone", icon: "play", onClick: control }),
        button({ id: "policy-help", label: "Help the planner", icon: "branch", onClick: help }),
      ],
      "Each starts a run that you can shove, record and share.",
    ),
    buttonRow(
      [button({ id: "policy-save", label: "Save the policy", icon: "download", onClick: save })],
      "A small file for this page, experiments, fgc run and Python.",
    ),
  ]);
}
