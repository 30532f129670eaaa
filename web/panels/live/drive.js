/** The Drive tab: the keyboard, the channel sliders and shoves. */
import { html, nothing } from "lit-html";
import { vehicleIndices } from "../../scene/setup-edits.js";
import { button, buttonRow, section, selectField, sliderField, switchField } from "../forms.js";
import { figure } from "../numbers.js";
import { bodyName, focusedChannels, focusedVehicle } from "../selectors.js";
import { bindingsOf, drivingAction, intentsOf, KEY_INTENTS } from "./driving.js";
import { renderShoves } from "./shove.js";

/** @import { App, Panel } from "../panel.js" */
/** @import { State } from "../store.js" */
/** @import { Intent } from "./driving.js" */

/** @type {{ intent: Intent, key: string, does: string }[]} */
const PAD = [
  { intent: "slideLeft", key: "Q", does: "Slide left" },
  { intent: "forward", key: "W", does: "Forward" },
  { intent: "slideRight", key: "E", does: "Slide right" },
  { intent: "left", key: "A", does: "Left" },
  { intent: "back", key: "S", does: "Reverse" },
  { intent: "right", key: "D", does: "Right" },
  { intent: "brake", key: "Space", does: "Brake" },
];

/**
 * Holds the keys that are down and the sliders, and tells the run what they ask for.
 * @param {App} app
 */
function createDriver(app) {
  const { store } = app;
  const local = store.slice({
    enabled: false,
    held: /** @type {Set<Intent>} */ (new Set()),
    /** By place in the joint action. */
    sliders: /** @type {Record<number, number>} */ ({}),
  });

  function steer() {
    const state = store.get();
    const { enabled, held, sliders } = local.get();
    const channels = state.run?.description.channels ?? [];
    const action = enabled ? drivingAction(channels, focusedVehicle(state), held, sliders) : null;
    app.command({ type: "drive", action });
  }

  /** @param {boolean} enabled */
  function enable(enabled) {
    local.set({ enabled, held: new Set() });
    steer();
  }

  /** @param {Intent} intent */
  function press(intent) {
    const { held } = local.get();
    const { status } = store.get();
    if (held.has(intent)) {
      return;
    }
    local.set({ enabled: true, held: new Set(held).add(intent) });
    steer();
    if (status && !status.running && !status.dead) {
      app.command({ type: "run" });
    }
  }

  /** @param {Intent} [intent] All of them when omitted. */
  function release(intent) {
    const { held } = local.get();
    const rest = new Set([...held].filter((each) => intent && each !== intent));
    if (rest.size < held.size) {
      local.set({ held: rest });
      steer();
    }
  }

  /** @param {Record<number, number>} sliders */
  function slide(sliders) {
    local.set({ sliders });
    if (local.get().enabled) {
      steer();
    }
  }

  addEventListener("keyup", (event) => {
    if (local.get().held.has(KEY_INTENTS[event.code])) {
      // Letting go of Space would otherwise press whichever control has the focus.
      event.preventDefault();
      release(KEY_INTENTS[event.code]);
    }
  });
  addEventListener("blur", () => release());
  store.subscribe(({ run, isRemote }, previous) => {
    if (isRemote && local.get().enabled) {
      enable(false);
    }
    if (run === previous.run) {
      return;
    }
    local.set({ sliders: {} });
    if (local.get().enabled) {
      enable(run?.scene === previous.run?.scene);
    }
  });
  return { get: local.get, enable, press, release, slide };
}

/** @typedef {ReturnType<typeof createDriver>} Driver */

/**
 * What a key does to a motor, such as "+ hip", if it drives one.
 * @param {import("../../../wasm/description.js").Channel[]} channels
 * @param {Intent} intent
 */
function motorLabel(channels, intent) {
  const bindings = bindingsOf(channels);
  const index = bindings.findIndex((pair) => pair.includes(intent));
  const { name, joint } = channels[index];
  return joint === undefined ? null : `${bindings[index][0] === intent ? "+" : "−"} ${name}`;
}

/**
 * @param {Driver} driver
 * @param {State} state
 */
function renderKeyboard(driver, state) {
  const { enabled, held } = driver.get();
  const channels = focusedChannels(state);
  const usable = intentsOf(channels);
  const keys = PAD.filter(({ intent }) => usable.has(intent)).map(
    ({ intent, key, does }) => html`<button
      type="button"
      id="pad-${intent}"
      class="button"
      style="grid-area: ${intent}"
      tabindex="-1"
      aria-pressed=${held.has(intent)}
      @pointerdown=${() => driver.press(intent)}
      @pointerup=${() => driver.release(intent)}
      @pointerleave=${() => driver.release(intent)}
      @contextmenu=${(/** @type {Event} */ event) => event.preventDefault()}
    >
      <kbd>${key}</kbd><span>${motorLabel(channels, intent) ?? does}</span>
    </button>`,
  );
  return section("Take the controls", [
    switchField({
      id: "keyboard-control",
      label: "Keyboard control",
      help: "The planner rests while you drive. The arrow keys work too, and P pauses.",
      value: enabled,
      onChange: driver.enable,
    }),
    keys.length > 0
      ? html`<div class="pad" role="group" aria-label="Hold to drive">${keys}</div>`
      : html`<p class="help">No key matches this vehicle's channels. Use the sliders below.</p>`,
  ]);
}

/**
 * @param {App} app
 * @param {State} state
 * @param {Driver} driver
 */
function renderChannels(app, state, driver) {
  const channels = state.run?.description.channels ?? [];
  /** @param {number} index */
  const valueAt = (index) => driver.get().sliders[index] ?? channels[index].rest;
  const apply = () =>
    app.command({ type: "apply-action", action: Float32Array.from(channels.keys(), valueAt) });
  const sliders = focusedChannels(state).map(({ name, low, high, index }) =>
    sliderField({
      id: `channel-${index}`,
      label: name,
      help: low < high ? `From ${figure(low)} to ${figure(high)}.` : "The scene has fixed it.",
      value: valueAt(index),
      min: low,
      max: high,
      step: Math.min(0.01, 10 ** Math.floor(Math.log10((high - low) / 100 || 1))),
      disabled: low === high,
      onChange: (value) => driver.slide({ ...driver.get().sliders, [index]: value }),
    }),
  );
  const once = button({ id: "apply-action", label: "Apply action · 1 frame", onClick: apply });
  if (channels.every(({ joint }) => joint === undefined)) {
    const help = "Plays the sliders of every vehicle for a single frame.";
    return section("Actuator channels", [sliders, buttonRow([once], help)]);
  }
  const rest = button({
    id: "rest-motors",
    label: "Reset sliders",
    onClick: () => driver.slide({}),
  });
  const help = "With Keyboard control on, the motors obey their sliders as the world runs.";
  return section("Motors and channels", [sliders, buttonRow([once, rest], help)]);
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  const driver = createDriver(app);

  return {
    render(state) {
      const body = focusedVehicle(state);
      if (!state.run) {
        return nothing;
      }
      const { scene, channels } = state.run.description;
      const shoves = renderShoves(app, scene, state.selectedBody ?? body);
      if (channels.length === 0) {
        return [
          html`<p class="section help">This scene has no vehicle or motor to drive.</p>`,
          shoves,
        ];
      }
      const vehicles = vehicleIndices(scene);
      const chooser = selectField({
        id: "vehicle",
        label: "Vehicle",
        help: "The one that you drive, follow and plot. Or click it in the view.",
        value: String(body),
        options: vehicles.map((each) => ({ value: String(each), label: bodyName(scene, each) })),
        onChange: (value) => app.store.set({ selectedBody: Number(value) }),
      });
      return [
        vehicles.length > 1 ? html`<div class="section">${chooser}</div>` : nothing,
        renderKeyboard(driver, state),
        renderChannels(app, state, driver),
        shoves,
      ];
    },

    onKey({ code, ctrlKey, metaKey, altKey }) {
      const intent = KEY_INTENTS[code];
      const usable = intentsOf(focusedChannels(app.store.get())).has(intent);
      if (!driver.get().enabled || !usable || ctrlKey || metaKey || altKey) {
        return false;
      }
      driver.press(intent);
      return true;
    },
  };
}
