import { CameraRig } from "./camera.js";
import { Materials } from "./draw/materials.js";
import { frameOf } from "./draw/plane.js";
import { Film } from "./film.js";
import { FrameLoop } from "./frame-loop.js";
import { Motion } from "./motion.js";
import { DEFAULT_LAYERS } from "./names.js";
import { PALETTES } from "./palette.js";
import { gripOn, nearestBody, nearestNode } from "./picking.js";
import { BEST_QUALITY, Governor } from "./quality.js";
import { createRenderer, isSoftware, sizeBuffer } from "./renderer.js";
import { Stage } from "./stage.js";

/**
 * @import { Layers, StyleName } from "./names.js"
 * @import { CameraMode, Described, HostMarks, Insets, Point, QualityName } from "./types.js"
 * @import { Scene, Statistics, Thinking, ViewOptions, World } from "./types.js"
 */

/**
 * Draws one world in a canvas that fills `host`, and only when something has changed.
 *
 * Right-drag orbits, middle-drag or Alt-left-drag pans, and the wheel zooms; one finger orbits and
 * two pan and zoom. A plain left-drag belongs to the host, which listens on `host` or `canvas`.
 */
export class View {
  #renderer;
  #materials = new Materials();
  #rig;
  #loop;
  #resizes;
  #listeners = new AbortController();
  #style;
  #reducedMotion;
  #isFilming = false;
  /** @type {Set<() => void>} */
  #cameraListeners = new Set();
  /** @type {Stage | null} */
  #stage = null;
  /** @type {import("./stage.js").Shown} */
  #shown;

  /**
   * Throws an Error whose `code` is "no_webgl" when the browser cannot draw.
   * @param {HTMLElement} host A positioned element with a size of its own.
   * @param {ViewOptions} [options]
   */
  constructor(host, options = {}) {
    this.canvas = document.createElement("canvas");
    this.canvas.style.cssText = "position:absolute;inset:0;width:100%;height:100%";
    this.#renderer = createRenderer(this.canvas);
    host.prepend(this.canvas);
    this.#style = options.style ?? "dark";
    this.#reducedMotion =
      options.reducedMotion ?? matchMedia("(prefers-reduced-motion: reduce)").matches;
    const layers = { ...DEFAULT_LAYERS, ...options.layers };
    this.#shown = { layers, thinking: null, plan: null, inspection: null, marks: {} };
    const governor = new Governor(isSoftware(this.#renderer));
    governor.choose(options.quality ?? "auto");
    this.#loop = new FrameLoop(governor, (now, quality) => this.#draw(now, quality));
    this.#rig = new CameraRig(this.canvas, options.cameraMode ?? "3d", () => this.#loop.request());
    this.#resizes = new ResizeObserver(() => this.#measure());
    this.#resizes.observe(this.canvas);
    this.#measure();
    this.#watchContext(options);
  }

  /**
   * Shows a resolved scene as authored, until `setWorld`, and clears the search and the marks.
   * An unknown model or environment throws, and leaves the last scene on show.
   * @param {Scene} scene
   * @param {Described & { keepCamera?: boolean }} [options] The camera otherwise goes to the scene's shot.
   */
  setScene(scene, { keepCamera = false, ...described } = {}) {
    this.#build(new Motion(scene, described));
    Object.assign(this.#shown, { thinking: null, plan: null, inspection: null, marks: {} });
    this.#rig.setScene(scene, keepCamera);
  }

  /**
   * Glides to a world. A world from the past, or a body that has respawned, is shown at once.
   * @param {World} world
   * @param {{ action?: ArrayLike<number> | null, jump?: boolean,
   *   readings?: import("./types.js").Readings | null }} [options] `action` is the one
   *   that led to this world; `jump` skips the glide, as after a seek.
   */
  setWorld(world, { action = null, jump = false, readings = null } = {}) {
    if (this.#stage) this.#stage.motion.readings = readings;
    this.#stage?.motion.push(world, action, jump, performance.now());
    this.#loop.request();
  }

  /**
   * @param {Thinking | null} thinking
   * @param {import("./types.js").Plan | null} [plan] When it is omitted, the best branch or rollout
   *   stands in.
   */
  setThinking(thinking, plan = null) {
    // The copy marks the search as changed even when the host reuses its object.
    this.#show({ thinking: thinking && { ...thinking }, plan });
  }

  /**
   * @param {ArrayLike<number> | null} rows The engine's `inspect` rows, eight numbers each.
   * @param {number | null} [body] The body to inspect; the first vehicle when omitted.
   */
  setInspection(rows, body = null) {
    this.#show({ inspection: { rows: rows ?? [], body } });
  }

  /** @param {HostMarks} marks Replaces the last marks. */
  setMarks(marks) {
    this.#show({ marks });
  }

  /** @param {Partial<Layers>} layers The switches to change. */
  setLayers(layers) {
    this.#show({ layers: { ...this.#shown.layers, ...layers } });
  }

  /** @param {StyleName} style */
  setStyle(style) {
    if (style === this.#style) return;
    this.#style = style;
    if (this.#stage) this.#build(this.#stage.motion);
    this.#loop.request();
  }

  /** @param {boolean} reduced Stops camera glides and all decorative movement. */
  setReducedMotion(reduced) {
    this.#reducedMotion = reduced;
    this.#loop.request();
  }

  /** @param {QualityName | "auto"} quality */
  setQuality(quality) {
    this.#loop.governor.choose(quality);
    this.#loop.request();
  }

  /** @returns {CameraMode} */
  get cameraMode() {
    return this.#rig.mode;
  }

  /** @param {CameraMode} mode */
  setCameraMode(mode) {
    this.#rig.setMode(mode);
  }

  /**
   * In a scene with a shot, following returns to that shot, which travels only if the scene says so.
   * @param {number | null} body The body to keep in view, or null for the whole arena.
   */
  follow(body) {
    this.#rig.follow(body);
  }

  /** Stops following, undoes any orbit, pan and zoom, and fits the arena to the canvas. */
  showWholeArena() {
    this.#rig.reset();
  }

  /** @param {number} factor Above 1 moves closer. For buttons and keys. */
  zoomBy(factor) {
    this.#rig.zoomBy(factor);
  }

  /** @param {Partial<Insets>} insets */
  setInsets(insets) {
    this.#rig.setInsets({ top: 0, right: 0, bottom: 0, left: 0, ...insets });
  }

  /** @param {boolean} enabled False while the host drags something, so that the camera stays put. */
  setGestures(enabled) {
    this.#rig.setGestures(enabled);
  }

  /**
   * @param {() => void} listener Called after each frame in which the camera moved.
   * @returns {() => void} Removes the listener.
   */
  onCameraChange(listener) {
    this.#cameraListeners.add(listener);
    return () => this.#cameraListeners.delete(listener);
  }

  /**
   * @param {number} clientX As in a pointer event.
   * @param {number} clientY
   * @returns {Point | null} Null above the horizon.
   */
  screenToWorld(clientX, clientY) {
    return this.#rig.unproject(this.#toCanvas(clientX, clientY));
  }

  /**
   * @param {ArrayLike<number>} point
   * @returns {Point} CSS pixels from the canvas's top left corner.
   */
  worldToScreen(point) {
    return this.#rig.project(point[0], point[1]);
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   * @returns {number | null} The active body under or just beside the pointer.
   */
  pickBody(clientX, clientY) {
    if (!this.#stage) return null;
    return nearestBody(this.#stage.motion, this.#rig, this.#toCanvas(clientX, clientY));
  }

  /**
   * @param {number} body
   * @param {number} clientX
   * @param {number} clientY
   * @returns {Point} Where the pointer takes hold of the body, in its frame.
   */
  gripOn(body, clientX, clientY) {
    const point = this.screenToWorld(clientX, clientY);
    return this.#stage && point ? gripOn(this.#stage.motion, body, point) : [0, 0];
  }

  /** Where a point on a body is drawn now. @param {import("./types.js").Place} place */
  placeOf({ body, point }) {
    return this.#stage && frameOf(this.#stage.motion.poses, body)(...point);
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   * @returns {number | null} The node of the drawn search tree that is beside the pointer.
   */
  pickNode(clientX, clientY) {
    const tree = this.#shown.thinking?.tree;
    if (!this.#stage || !tree) return null;
    const pointer = this.#toCanvas(clientX, clientY);
    return nearestNode(tree, this.#stage.drawnNodes, this.#rig, pointer);
  }

  /** @returns {Statistics} */
  statistics() {
    const { render, memory, programs } = this.#renderer.info;
    return {
      ...this.#loop.statistics(),
      drawCalls: render.calls,
      triangles: render.triangles,
      geometries: memory.geometries,
      textures: memory.textures,
      programs: programs?.length ?? 0,
    };
  }

  /** Resolves when all movement has ended and the picture is at full quality. */
  whenIdle() {
    return this.#loop.whenIdle();
  }

  /** @returns {Promise<Blob>} The view as it is now, at the best quality, as PNG. */
  photograph() {
    // WebGL clears its picture once it is shown, so it is drawn and read in one turn.
    this.#drawStill(performance.now(), false);
    return new Promise((resolve, reject) => {
      const failure = new Error("The browser could not make a picture of the view.");
      this.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(failure)));
    });
  }

  /**
   * Until the film is finished, the view has this size and draws only when the film is exposed.
   * @param {{ width: number, height: number }} size Pixels.
   */
  film(size) {
    const { insets } = this.#rig;
    this.#isFilming = true;
    this.#loop.stop();
    this.canvas.style.objectFit = "contain";
    this.setInsets({});
    this.#rig.resize(size.width, size.height);
    return new Film(size, {
      canvas: this.canvas,
      draw: (now, isFirst) => this.#drawStill(now, isFirst),
      release: () => {
        this.#isFilming = false;
        this.canvas.style.objectFit = "";
        this.setInsets(insets);
        this.#measure();
        this.#loop.resume();
      },
    });
  }

  /** Frees the GPU's resources and removes the canvas. */
  dispose() {
    this.#listeners.abort();
    this.#resizes.disconnect();
    this.#rig.dispose();
    this.#loop.stop();
    this.#stage?.dispose();
    this.#stage = null;
    this.#materials.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
    this.canvas.remove();
  }

  /** @param {Motion} motion */
  #build(motion) {
    const stage = new Stage(motion, PALETTES[this.#style], this.#materials);
    this.#stage?.dispose();
    this.#stage = stage;
    this.#loop.request();
  }

  /** @param {Partial<import("./stage.js").Shown>} changes */
  #show(changes) {
    Object.assign(this.#shown, changes);
    this.#loop.request();
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   * @returns {Point}
   */
  #toCanvas(clientX, clientY) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /**
   * @param {number} now
   * @param {boolean} settled The camera skips any glide.
   */
  #drawStill(now, settled) {
    if (this.#renderer.getContext().isContextLost()) {
      throw new Error("The browser took the 3D view away.");
    }
    this.#stage?.motion.advance(Infinity);
    if (settled && this.#stage) this.#rig.advance(now, this.#stage.motion.poses, true);
    this.#draw(now, BEST_QUALITY);
  }

  #measure() {
    if (this.#isFilming) return;
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth > 0 && clientHeight > 0) this.#rig.resize(clientWidth, clientHeight);
  }

  /** @param {ViewOptions} options */
  #watchContext({ onContextLost, onContextRestored }) {
    const { signal } = this.#listeners;
    const lost = () => {
      this.#loop.stop();
      onContextLost?.();
    };
    const restored = () => {
      this.#loop.resume();
      onContextRestored?.();
    };
    this.canvas.addEventListener("webglcontextlost", lost, { signal });
    this.canvas.addEventListener("webglcontextrestored", restored, { signal });
  }

  /**
   * @param {number} now
   * @param {import("./quality.js").Quality} quality
   * @returns {boolean} Whether something is still moving.
   */
  #draw(now, quality) {
    const stage = this.#stage;
    this.#renderer.setClearColor(PALETTES[this.#style].background);
    if (!stage) {
      this.#renderer.clear();
      return false;
    }
    const still = this.#reducedMotion;
    const gliding = stage.motion.advance(now);
    const flying = this.#rig.advance(now, stage.motion.poses, still);
    const ratio = sizeBuffer(this.#renderer, this.#rig, quality);
    this.#materials.setViewport(this.#rig.width, this.#rig.height, ratio);
    const { pixel, width, height } = this.#rig;
    const side = Math.min(width, height);
    stage.update(this.#shown, { pixel, side, still, segments: quality.segments });
    this.#renderer.render(stage.root, this.#rig.camera);
    if (this.#rig.takeMoved()) {
      for (const listener of this.#cameraListeners) listener();
    }
    return gliding || flying;
  }
}
