/** The Setup tab: which world, with which vehicles and physics. */
import { html, nothing } from "lit-html";
import { BUILT_IN_TYPES } from "../../scene/agent-types.js";
import { requireScene } from "../../scene/checks.js";
import { openSceneFile, SCENE_EXTENSIONS } from "../../scene/scene-file.js";
import { applySetup, readSetup, SETUP_RANGES } from "../../scene/setup-edits.js";
import { announceOpened } from "../files.js";
import { button, section, selectField, sliderField, switchField } from "../forms.js";
import { ownController } from "../selectors.js";
import { applyBar, createPending } from "./pending.js";
import { renderScenePicker } from "./scene-picker.js";
import "./live.css";

/** @import { ResolvedScene, SceneDocument } from "../../../wasm/description.js" */
/** @import { SetupOptions } from "../../scene/setup-edits.js" */
/** @import { App, Panel } from "../panel.js" */
/** @import { Pending } from "./pending.js" */

/**
 * Makes the given changes to the scene and starts it again. Settings that the user has changed
 * are kept; the rest are recommended anew, since they follow the number of vehicles.
 * @param {App} app
 * @param {Partial<SetupOptions>} changes
 * @param {{ run?: boolean }} [options]
 */
export async function restartWith(app, changes, options) {
  const state = app.store.get();
  const { document, status } = state;
  if (!document || !status) {
    return false;
  }
  /** @param {SceneDocument} scene */
  const resolve = (scene) => requireScene(app.module, scene).description.scene;
  const edited = applySetup(document, changes, resolve);
  return app.restart({ ...options, document: edited, settings: ownController(state).settings });
}

/**
 * @param {ResolvedScene} scene
 * @param {Pending<SetupOptions>} pending
 */
function renderVehicles(scene, pending) {
  const types = { ...BUILT_IN_TYPES, ...scene.agent_types };
  const options = Object.entries(types)
    .filter(([, type]) => type.physics?.controlled)
    .map(([value, type]) => ({ value, label: type.label ?? value }));
  const { vehicleType, flight } = readSetup(scene);
  /** @param {string} type */
  const chooseType = (type) => {
    const grounded = type !== "" && !types[type].physics?.flight_capable;
    pending.stage({ vehicleType: type, ...(flight && { flight: !grounded }) });
  };
  return [
    selectField({
      ...pending.bind("vehicleType"),
      id: "vehicle-type",
      label: "Type",
      help: "What every vehicle is, and so which controls it has.",
      options: vehicleType ? options : [{ value: "", label: "As in the scene" }, ...options],
      onChange: chooseType,
    }),
    sliderField({
      ...pending.bind("vehicleCount"),
      ...SETUP_RANGES.vehicleCount,
      id: "vehicle-count",
      label: "Count",
      help: "One planner drives them all.",
      integer: true,
    }),
  ];
}

/** @param {Pending<SetupOptions>} pending */
function renderRocks(pending) {
  return [
    sliderField({
      ...pending.bind("rockSize"),
      ...SETUP_RANGES.rockSize,
      id: "rock-size",
      label: "Rock size",
      unit: "× normal",
      help: "Scales every rock's outline, and leaves its mass alone.",
      step: 0.05,
    }),
    sliderField({
      ...pending.bind("rockWeight"),
      ...SETUP_RANGES.rockWeight,
      id: "rock-weight",
      label: "Rock weight",
      unit: "× normal",
      help: "Scales every rock's mass.",
      step: 0.01,
      curve: 3,
    }),
    switchField({
      ...pending.bind("keepDeliveredRocks"),
      id: "keep-rocks",
      label: "Keep delivered rocks",
      help: "A delivered rock stays in play, instead of vanishing or respawning.",
    }),
  ];
}

/**
 * @param {ResolvedScene} scene
 * @param {Pending<SetupOptions>} pending
 */
function renderPhysics(scene, pending) {
  const stiffness = sliderField({
    ...pending.bind("hookStiffness"),
    ...SETUP_RANGES.hookStiffness,
    id: "hook-stiffness",
    label: "Hook stiffness",
    unit: "N/m",
    help: "Low stretches like a rubber band; high keeps its length.",
    step: 1,
    curve: 8,
  });
  return [
    switchField({
      ...pending.bind("lethalWalls"),
      id: "lethal-walls",
      label: "Die on wall collision",
      help: "One touch of a wall ends the world.",
    }),
    switchField({
      ...pending.bind("flight"),
      id: "flight",
      label: "Flight",
      help: "Stands the arena on its side, with gravity pulling down.",
    }),
    scene.bodies.some(({ cargo }) => cargo) ? renderRocks(pending) : nothing,
    scene.tethers.some(({ automatic }) => automatic) ? stiffness : nothing,
  ];
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  const pending = createPending(app, (scene) => readSetup(scene));
  const apply = () => app.attempt(() => restartWith(app, pending.changes()));

  return {
    render(state) {
      const picker = renderScenePicker(app, state, SCENE_EXTENSIONS);
      const scene = state.run?.description.scene;
      if (!scene) {
        return picker;
      }
      const buttons = [
        button({ id: "apply-setup", label: "Apply and restart", kind: "primary", onClick: apply }),
      ];
      const hasVehicle = scene.bodies.some(({ controlled }) => controlled);
      return html`${picker} ${hasVehicle ? section("Vehicles", renderVehicles(scene, pending)) : nothing}
      ${section("World physics", renderPhysics(scene, pending))} ${applyBar(pending, buttons)}`;
    },

    async openFile(file, includes) {
      const { document, notes } = await openSceneFile(app.module, file, { includes });
      if (await app.loadScene(document)) {
        app.store.set({ mode: "lab" });
        announceOpened(app, file, notes);
      }
    },
  };
}
