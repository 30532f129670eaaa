/** Keeps the three.js view showing what the store and the run say, and copes when it cannot. */
import { sceneShot } from "../../../visuals/shot.js";
import { messageOf } from "../../live/protocol.js";
import { focusedVehicle } from "../selectors.js";

/** @import { View } from "../../../visuals/view.js" */
/** @import { State, Store } from "../store.js" */
/** @import { Connection, Shown } from "./connection.js" */

/** Pixels kept clear of the arena, for the score above it and the legend below. */
const INSETS = { top: 84, right: 12, bottom: 36, left: 12 };
/** In a short window, hud.css puts them beside the arena. */
const SHORT_INSETS = { left: 150, right: 60 };
const shortWindow = matchMedia("(height < 440px)");
/** A pose further than both from the last is a seek, and is shown without a glide. */
const LONGEST_GLIDE = { frames: 64, seconds: 1 };

/** @param {State} state */
const sceneOnShow = ({ guest, run }) => guest ?? run?.description;

/** Two scenes whose worlds and shots are alike can share a camera. @param {State} state */
function stagingOf(state) {
  const description = sceneOnShow(state);
  return JSON.stringify([description?.identity, description?.scene.presentation?.camera]);
}

export class Viewport {
  host = document.createElement("div");
  /** @type {View | null} */
  view = null;
  /** Why nothing is drawn, or "". */
  problem;
  #store;
  #connection;
  #frame = 0;
  /** @type {import("../../../visuals/shot.js").Shot | null} */
  #shot = null;

  /**
   * @param {Store} store
   * @param {Connection} connection
   */
  constructor(store, connection) {
    this.#store = store;
    this.#connection = connection;
    this.problem = store.slice({ text: "" });
    this.host.className = "view-host";
    connection.onShown = (shown) => this.#showWorld(shown);
    connection.onSearch = () => this.#showSearch();
    store.subscribe((state, previous) => this.#follow(state, previous));
    shortWindow.addEventListener("change", () => this.#keepClear());
  }

  /** Makes the view, or makes it again after its context was lost. */
  async open() {
    const { style, layers, camera } = this.#store.get();
    try {
      const { View, loadBuiltIns } = await import("../../../visuals/index.js");
      await loadBuiltIns();
      this.view?.dispose();
      this.view = null;
      this.view = new View(this.host, {
        style,
        layers,
        cameraMode: camera.mode,
        onContextLost: () => this.problem.set({ text: "The browser took the 3D view away." }),
        onContextRestored: () => this.problem.set({ text: "" }),
      });
      this.problem.set({ text: "" });
      this.#showRun(false);
    } catch (error) {
      this.problem.set({ text: messageOf(error) });
    }
  }

  /** The view, unless the editor has it. */
  get #liveView() {
    return this.#store.get().mode === "editor" ? null : this.view;
  }

  /**
   * @param {State} state
   * @param {State} previous
   */
  #follow(state, previous) {
    const { run, guest, style, layers, camera, selectedBody, mode } = state;
    if (style !== previous.style) {
      this.view?.setStyle(style);
    }
    if (layers !== previous.layers) {
      this.view?.setLayers(layers);
    }
    if (camera.mode !== previous.camera.mode) {
      this.view?.setCameraMode(camera.mode);
    }
    if (run !== previous.run || guest !== previous.guest) {
      const isEdit = run !== previous.run && Boolean(run?.edited);
      this.#showRun(isEdit || stagingOf(state) === stagingOf(previous));
    } else if (previous.mode === "editor" && mode !== "editor") {
      this.#showRun(false);
    } else if (selectedBody !== previous.selectedBody || camera.follow !== previous.camera.follow) {
      this.showFocus();
    }
  }

  /** @param {boolean} keepCamera */
  #showRun(keepCamera) {
    const { camera } = this.#store.get();
    const description = sceneOnShow(this.#store.get());
    const view = this.#liveView;
    if (!view || !description) {
      return;
    }
    const { scene, channels, traces, marks, sensors } = description;
    this.#keepClear();
    try {
      view.setScene(scene, { channels, traces, marks, sensors, keepCamera });
    } catch (error) {
      this.problem.set({ text: `This scene cannot be drawn: ${messageOf(error)}` });
      return;
    }
    if (view.cameraMode !== camera.mode) {
      view.setCameraMode(camera.mode);
    }
    if (!keepCamera) {
      this.#openOn(sceneShot(scene));
    }
    this.showFocus();
    this.#showSearch();
  }

  /**
   * A scene with a shot switches Follow on, and the next scene without one switches it off again.
   * @param {import("../../../visuals/shot.js").Shot | null} shot
   */
  #openOn(shot) {
    const { camera } = this.#store.get();
    const follow = shot !== null || (camera.follow && this.#shot === null);
    this.#shot = shot;
    if (follow !== camera.follow) {
      this.#store.set({ camera: { ...camera, follow } });
    }
  }

  #keepClear() {
    this.#liveView?.setInsets(shortWindow.matches ? SHORT_INSETS : INSETS);
  }

  /** Rings the selected body, and points the camera and the inspector at it. */
  showFocus() {
    const state = this.#store.get();
    const { selectedBody, camera } = state;
    const view = this.#liveView;
    view?.setMarks({ selection: selectedBody === null ? [] : [selectedBody] });
    const followed = selectedBody ?? this.#shot?.follow ?? focusedVehicle(state) ?? 0;
    view?.follow(camera.follow ? followed : null);
    if (this.#connection.shown) {
      this.#showWorld(this.#connection.shown);
    }
  }

  /** @type {View["setWorld"]} */
  showGuest(world, options) {
    if (this.#store.get().guest) {
      this.#liveView?.setWorld(world, options);
    }
  }

  /** @param {Shown} shown */
  #showWorld({ pose, world }) {
    const view = this.#store.get().guest ? null : this.#liveView;
    const dt = this.#store.get().run?.description.scene.physics.dt ?? 1;
    const longest = Math.max(LONGEST_GLIDE.frames, LONGEST_GLIDE.seconds / dt);
    const jump = Math.abs(pose.frame - this.#frame) > longest;
    this.#frame = pose.frame;
    view?.setWorld(world, { action: pose.action, jump, readings: pose.readings });
    if (pose.inspection) {
      view?.setInspection(pose.inspection, this.#store.get().selectedBody);
    }
  }

  #showSearch() {
    const search = this.#store.get().guest ? null : this.#connection.search;
    this.#liveView?.setThinking(search?.thinking ?? null, search?.forecast);
  }
}
