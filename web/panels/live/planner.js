/** The Planner tab: the controller and its settings, the clock, and the search in slow motion. */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { resolveController } from "../../../controllers/defaults.js";
import {
  getController,
  hasController,
  listControllers,
  needsPolicy,
  resolveSettings,
  SHARED_PARAMETERS,
} from "../../../controllers/index.js";
import { changedSettings } from "../../../controllers/policy-setting.js";
import { codeOf, messageOf, STALE } from "../../live/protocol.js";
import { button, buttonRow, foldingSection, numberField, section, selectField } from "../forms.js";
import { backendText } from "../selectors.js";
import { inFieldWords, parameterField } from "./parameter-field.js";
import { policyField, readPolicyFile } from "./policy-field.js";
import { renderRound } from "./round.js";

/** @import { ClockMode, RunInfo, RunStatus, Setup } from "../../live/protocol.js" */
/** @import { App, Panel } from "../panel.js" */

/** @typedef {Pick<Setup, "algorithm" | "settings" | "threads">} Choice */

const SPEEDS = [
  { value: "0.25", label: "¼×" },
  { value: "0.5", label: "½×" },
  { value: "1", label: "1×" },
  { value: "2", label: "2×" },
  { value: "4", label: "4×" },
  { value: "Infinity", label: "Flat out" },
];

/** They do nothing until there is a policy, and are not shown before. */
const HELP_SETTINGS = ["policy_samples", "policy_noise", "policy_correction", "value_weight"];

const CLOCK_HELP = {
  reproducible: "The world waits for each plan, so a seed always gives the same run.",
  realtime: "The world never waits. A plan that is late is dropped, and the vehicles coast.",
};

/**
 * @param {App} app
 * @param {RunStatus} status
 */
function renderClock(app, { clock, speed, missedDeadlines }) {
  /** @param {{ clock?: ClockMode, speed?: number }} change */
  const set = (change) => app.command({ type: "set-clock", clock, speed, ...change });
  const speedField = selectField({
    id: "speed",
    label: "Speed",
    help: "How fast the run is shown. It changes no decision.",
    value: String(speed),
    options: SPEEDS,
    onChange: (value) => set({ speed: Number(value) }),
  });
  return section("Clock", [
    selectField({
      id: "clock",
      label: "Clock",
      help: CLOCK_HELP[clock],
      value: clock,
      options: [
        { value: "reproducible", label: "Reproducible" },
        { value: "realtime", label: "Real time" },
      ],
      onChange: (value) => set({ clock: value === "realtime" ? "realtime" : "reproducible" }),
    }),
    clock === "realtime" ? html`<p>Missed deadlines: <b>${missedDeadlines}</b></p>` : speedField,
  ]);
}

/**
 * @param {App} app
 * @param {RunStatus} status
 * @param {unknown} chart
 */
function renderSlowMotion(app, { dead }, chart) {
  const round = button({
    id: "advance-search",
    label: "Advance one round",
    icon: "step",
    disabled: dead,
    onClick: () => app.command({ type: "advance-search" }),
  });
  const wave = button({
    id: "advance-wave",
    label: "Advance Wave population",
    icon: "branch",
    disabled: dead,
    onClick: () => app.command({ type: "advance-wave" }),
  });
  return section("The search, slowly", [
    buttonRow([round], "After the last round, the decision is played."),
    chart,
    buttonRow([wave], "One clone-and-step of a swarm. The world jumps to its best walker."),
  ]);
}

/**
 * Sends a change of controller at once, and remembers why one was refused.
 * @param {App} app
 */
function createChooser(app) {
  const local = app.store.slice({
    /** @type {Choice | null} Shown until the worker has answered, so that quick edits add up. */
    asked: null,
    refusal: { setting: "", message: "" },
    /** A controller that was selected, and cannot start until it has a policy. */
    waiting: "",
    /** The last one in use, which can be taken again without its file. */
    lastPolicy: "",
  });

  /**
   * @param {string} setting The field to blame if the error names none.
   * @param {() => Choice} make
   */
  async function choose(setting, make) {
    let refusal = { setting: "", message: "" };
    try {
      const asked = make();
      local.set({ asked });
      await app.send({ type: "set-controller", ...asked }).finally(() => {
        local.set({ asked: local.get().asked === asked ? null : local.get().asked });
      });
    } catch (error) {
      if (codeOf(error) !== STALE) {
        refusal = { setting, message: messageOf(error) };
      }
    }
    local.set({ refusal, waiting: refusal.message ? local.get().waiting : "" });
  }

  app.on("started", () => local.set({ refusal: { setting: "", message: "" }, waiting: "" }));
  app.on("status", ({ status }) => {
    const policy = String(status.settings.policy ?? "");
    if (policy && policy !== local.get().lastPolicy) local.set({ lastPolicy: policy });
  });
  return {
    choose,
    state: () => local.get(),
    /** @param {string} waiting */
    waitFor: (waiting) => local.set({ waiting, refusal: { setting: "", message: "" } }),
    /** @param {RunStatus} status */
    current: ({ algorithm, settings, threads }) =>
      local.get().asked ?? { algorithm, settings, threads },
    /** @param {string} setting */
    errorOf: (setting) =>
      local.get().refusal.setting === setting ? local.get().refusal.message : "",
  };
}

/** @typedef {ReturnType<typeof createChooser>} Chooser */

/**
 * @param {RunInfo} run
 * @param {Choice} choice
 * @param {string} policy
 * @returns {Choice}
 */
function withPolicy({ description }, { algorithm, settings, threads }, policy) {
  const given = { ...changedSettings(settings, { policy }), algorithm };
  return { ...resolveController(description, given), threads };
}

/**
 * @param {Chooser} chooser
 * @param {RunInfo} run
 * @param {Choice} choice
 */
function renderPolicy({ choose, errorOf, state }, run, choice) {
  const parameter = listControllers().find(({ id }) => id === choice.algorithm)?.parameters.policy;
  if (parameter?.type !== "policy") {
    return nothing;
  }
  const unplayed = "Until it has one, the last controller stays. The Learn tab trains policies.";
  return policyField({
    id: "setting-policy",
    label: parameter.label,
    help: state().waiting ? unplayed : parameter.help,
    error: errorOf("policy").replace(/^policy /, "This file "),
    value: choice.settings.policy,
    required: parameter.required,
    offer: state().lastPolicy,
    onChange: (policy) => choose("policy", () => withPolicy(run, choice, policy)),
    onError: (error) =>
      choose("policy", () => {
        throw error;
      }),
  });
}

/**
 * @param {Chooser} chooser
 * @param {RunInfo} run
 * @param {Choice} inForce
 */
function renderController(chooser, run, inForce) {
  const { choose, errorOf } = chooser;
  const { waiting } = chooser.state();
  const choice = waiting ? { ...inForce, algorithm: waiting, settings: {} } : inForce;
  const { algorithm, settings, threads } = choice;
  const known = hasController(algorithm);
  const { help, parameters } = known
    ? getController(algorithm)
    : { help: "This controller is not loaded. Choose another to continue.", parameters: {} };
  /** @param {string} id */
  const recommend = (id) => {
    const policy =
      id === inForce.algorithm || needsPolicy(id) ? inForce.settings.policy : undefined;
    if (needsPolicy(id) && !policy) {
      return chooser.waitFor(id);
    }
    return choose("algorithm", () => ({
      ...resolveController(run.description, { algorithm: id, policy }),
      threads,
    }));
  };
  const isIdle = (/** @type {string} */ key) =>
    String(settings.policy) === "" && HELP_SETTINGS.includes(key);
  /** @param {boolean} shared */
  const fields = (shared) =>
    Object.entries(waiting ? {} : parameters)
      .filter(([key, { type }]) => type !== "policy" && !isIdle(key))
      .filter(([key]) => (key in SHARED_PARAMETERS && key !== "recording") === shared)
      .map(([key, parameter]) =>
        parameterField(parameter, {
          id: `setting-${key}`,
          value: settings[key] ?? parameter.default,
          error: inFieldWords(errorOf(key), parameters),
          onChange: (value) =>
            choose(key, () => ({
              ...choice,
              settings: resolveSettings(algorithm, { ...settings, [key]: value }),
            })),
        }),
      );
  const options = listControllers().map(({ id, label }) => ({ value: id, label }));
  const selector = selectField({
    id: "controller",
    label: "Controller",
    help: help ?? "A controller from a plugin.",
    error: inFieldWords(errorOf("algorithm"), parameters),
    value: algorithm,
    options: known ? options : [{ value: algorithm, label: algorithm }, ...options],
    onChange: recommend,
  });
  const reset = buttonRow(
    [button({ id: "recommended", label: "Use recommended", onClick: () => recommend(algorithm) })],
    "Puts every setting back to what this scene suggests.",
  );
  return [
    section("Who decides", [
      selector,
      renderPolicy(chooser, run, choice),
      keyed(algorithm, html`${fields(true)}`),
    ]),
    foldingSection("Planner settings", [keyed(algorithm, html`${fields(false)}`), reset]),
  ];
}

/**
 * @param {App} app
 * @param {Chooser} chooser
 * @param {RunInfo} run
 * @param {RunStatus} status
 */
function renderMachine(app, chooser, { seed }, status) {
  const choice = chooser.current(status);
  const reason = status.backend?.reason ? `, because ${status.backend.reason}` : "";
  return section("Seed and threads", [
    numberField({
      id: "seed",
      label: "Seed",
      help: "Fixes every random draw. Changing it restarts the run.",
      value: seed,
      min: 0,
      max: 2 ** 32 - 1,
      integer: true,
      onChange: (value) => app.restart({ seed: value }),
    }),
    numberField({
      id: "threads",
      label: "Worker threads",
      help: `A seed gives the same run on any number. Now: ${backendText(status.backend)}${reason}.`,
      error: chooser.errorOf("threads"),
      value: choice.threads,
      min: 1,
      max: 64,
      integer: true,
      onChange: (threads) => chooser.choose("threads", () => ({ ...choice, threads })),
    }),
  ]);
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  const chooser = createChooser(app);
  return {
    render(state) {
      const { run, status } = state;
      if (!run || !status) {
        return nothing;
      }
      return [
        renderController(chooser, run, chooser.current(status)),
        renderSlowMotion(app, status, renderRound(state)),
        renderClock(app, status),
        renderMachine(app, chooser, run, status),
      ];
    },

    async openFile(file) {
      const policy = await readPolicyFile(file);
      const { run, status } = app.store.get();
      if (!run || !status) {
        throw new Error(`Open a scene first, and then ${file.name}.`);
      }
      const choice = { algorithm: "policy", settings: {}, threads: status.threads };
      try {
        await app.send({ type: "set-controller", ...withPolicy(run, choice, policy) });
      } catch (error) {
        throw new Error(messageOf(error).replace(/^policy /, `${file.name} `), { cause: error });
      }
      chooser.waitFor("");
      app.store.set({ mode: "lab", tab: "planner" });
      app.notify({
        key: "opened",
        text: `Opened ${file.name}. The policy plays when you press Run.`,
      });
    },
  };
}
