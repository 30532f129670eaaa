/** The Drive tab: the keyboard, the channel sliders and shoves. */
import { html, nothing } from "lit-html";
import { vehicleIndices } from "../../scene/setup-edits.js";
import { figure } from "../figures.js";
import { button, buttonRow, section, selectField, sliderField, switchField } from "../forms.js";
import { bodyName, focusedChannels, focusedVehicle } from "../selectors.js";
import { drivingAction, intentsOf, KEY_INTENTS } from "./driving.js";
import { shove } from "./shove.js";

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

const SHOVE_SPEED = 8;
const SHOVES = { Left: [-1, 0], Up: [0, 1], Down: [0, -1], Right: [1, 0] };

/**
 * Holds the keys that are down, and tells the run what they ask for.
 * @param {App} app
 */
function createDriver(app) {
  const { store } = app;
  const local = store.slice({ enabled: false, held: /** @type {Set<Intent>} */ (new Set()) });

  function steer() {
    const state = store.get();
    const { enabled, held } = local.get();
    const channels = state.run?.description.channels ?? [];
    const action = enabled ? drivingAction(channels, focusedVehicle(state), held) : null;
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

  addEventListener("keyup", (event) => {
    if (local.get().held.has(KEY_INTENTS[event.code])) {
      // Letting go of Space would otherwise press whichever control has the focus.
      event.preventDefault();
      release(KEY_INTENTS[event.code]);
    }
  });
  addEventListener("blur", () => release());
  store.subscribe(({ run }, previous) => {
    if (run !== previous.run && local.get().enabled) {
      enable(run?.scene === previous.run?.scene);
    }
  });
  return { get: local.get, enable, press, release };
}

/** @typedef {ReturnType<typeof createDriver>} Driver */

/**
 * @param {Driver} driver
 * @param {State} state
 */
function renderKeyboard(driver, state) {
  const { enabled, held } = driver.get();
  const usable = intentsOf(focusedChannels(state));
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
      <kbd>${key}</kbd>${does}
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
 * @param {import("../store.js").Slice<Record<number, number>>} values By place in the joint action.
 */
function renderChannels(app, state, values) {
  const channels = state.run?.description.channels ?? [];
  /** @param {number} index */
  const valueAt = (index) => values.get()[index] ?? channels[index].rest;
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
      step: 0.01,
      disabled: low === high,
      onChange: (value) => values.set({ [index]: value }),
    }),
  );
  return section("Actuator channels", [
    sliders,
    buttonRow(
      [button({ id: "apply-action", label: "Apply action · 1 frame", onClick: apply })],
      "Plays the sliders of every vehicle for a single frame.",
    ),
  ]);
}

/**
 * @param {App} app
 * @param {number} body
 */
function renderShoves(app, body) {
  const buttons = Object.entries(SHOVES).map(([label, direction]) =>
    button({
      id: `shove-${label.toLowerCase()}`,
      label,
      onClick: () =>
        shove(
          app,
          body,
          direction.map((part) => part * SHOVE_SPEED),
        ),
    }),
  );
  const help = `Adds ${SHOVE_SPEED} m/s. Or drag any body in the view, and watch the planner recover.`;
  return section("Shove", buttonRow(buttons, help));
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  const driver = createDriver(app);
  const newValues = () => app.store.slice(/** @type {Record<number, number>} */ ({}));
  let values = newValues();
  app.on("started", () => {
    values = newValues();
  });

  return {
    render(state) {
      const body = focusedVehicle(state);
      if (!state.run || body === null) {
        return html`<p class="section help">This scene has no vehicle to drive.</p>`;
      }
      const { scene } = state.run.description;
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
        renderChannels(app, state, values),
        renderShoves(app, state.selectedBody ?? body),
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
