/** What can be done with a policy: run it, let it help the planner, or save it. */
import { DEFAULT_CONTROLLER } from "../../../controllers/defaults.js";
import { getController, hasController } from "../../../controllers/index.js";
import { fileStem } from "../../scene/document.js";
import { download } from "../files.js";
import { button, buttonRow, section } from "../forms.js";
import { ask } from "./workers.js";

/**
 * @import { Kept } from "../../learning/shelf.js"
 * @import { RunStatus } from "../../live/protocol.js"
 * @import { App } from "../panel.js"
 */

/**
 * The planner in use if a policy can help it, or else the default one.
 * @param {RunStatus | null} status
 */
function plannerToHelp(status) {
  const { algorithm = "", settings = {} } = status ?? {};
  const takesHelp = hasController(algorithm) && "policy" in getController(algorithm).parameters;
  return takesHelp && algorithm !== "policy"
    ? { algorithm, settings }
    : { algorithm: DEFAULT_CONTROLLER, settings: {} };
}

/**
 * @param {App} app
 * @returns {(training: Kept) => unknown} Renders the section.
 */
export function createUses(app) {
  const local = app.store.slice({ isBusy: false });

  /**
   * @param {Kept} training
   * @param {(policy: string) => unknown} use
   */
  async function withPolicy(training, use) {
    local.set({ isBusy: true });
    await app.attempt(async () => use(String(await ask("policyFile", training))));
    local.set({ isBusy: false });
  }

  /** @param {string} policy */
  const control = (policy) => app.restart({ algorithm: "policy", settings: { policy }, run: true });

  /** @param {string} policy */
  function help(policy) {
    const { algorithm, settings } = plannerToHelp(app.store.get().status);
    return app.restart({ algorithm, settings: { ...settings, policy }, run: true });
  }

  return (training) => {
    /** @type {(id: string, label: string, icon: string, use: (policy: string) => unknown) => unknown} */
    const offer = (id, label, icon, use) =>
      button({
        id,
        label,
        icon,
        disabled: local.get().isBusy,
        onClick: () => withPolicy(training, use),
      });
    /** @param {string} policy */
    const save = (policy) =>
      download(`${fileStem(training)}.policy.json`, policy, "application/json");
    return section("Use the policy", [
      buttonRow(
        [
          offer("policy-control", "Run it alone", "play", control),
          offer("policy-help", "Help the planner", "branch", help),
        ],
        "Each starts a run that you can shove, record and share.",
      ),
      buttonRow(
        [offer("policy-save", "Save the policy", "download", save)],
        "A small file for this page, experiments, fgc run and Python.",
      ),
    ]);
  };
}
