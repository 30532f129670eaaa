import {
  MOUSE,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Vector2,
  Vector3,
} from "three";
import { Dolly } from "./dolly.js";
import { FIELD_OF_VIEW, fitArena, homeDirection, SLOPE } from "./framing.js";
import { createControls } from "./gestures.js";
import { sceneShot, sceneUnit } from "./shot.js";

/** @import { CameraMode, Insets, Point, Scene } from "./types.js" */

const FOLLOW_SPAN = 32; // body radii across the canvas's shorter side
const GLIDE_SECONDS = 0.14;
const FLOOR = new Plane(new Vector3(0, 0, 1), 0);

/**
 * The cameras and their gestures. Gestures always move the perspective camera; the flat one copies
 * it, so that both modes share one notion of target and distance.
 */
export class CameraRig {
  width = 1;
  height = 1;
  #eye = new PerspectiveCamera(FIELD_OF_VIEW);
  #flat = new OrthographicCamera();
  #canvas;
  #onChange;
  #controls;
  #listeners = new AbortController();
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Insets} */
  #insets = { top: 0, right: 0, bottom: 0, left: 0 };
  /** @type {number | null} */
  #followed = null;
  /** @type {{ target?: Vector3, back?: Vector3, distance?: number }} Where a glide is heading. */
  #goal = {};
  /** @type {"arena" | "shot" | null} What fills the canvas, until the user moves the camera. */
  #fitted = "arena";
  /** @type {Dolly | null} */
  #dolly = null;
  #unit = 1;
  #isFollowing = false;
  #moved = true;
  #lastTime = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {CameraMode} mode
   * @param {() => void} onChange
   */
  constructor(canvas, mode, onChange) {
    this.mode = mode;
    this.#canvas = canvas;
    this.#onChange = onChange;
    this.#eye.position.set(0, 0, 50);
    this.#controls = this.#createControls();
    const { signal } = this.#listeners;
    /** @param {PointerEvent} event */
    const claimAltDrag = (event) => {
      this.#controls.mouseButtons.LEFT = event.altKey ? MOUSE.PAN : null;
    };
    canvas.addEventListener("pointerdown", claimAltDrag, { capture: true, signal });
  }

  get camera() {
    return this.mode === "2d" ? this.#flat : this.#eye;
  }

  /** @returns {import("./framing.js").Picture} */
  get #picture() {
    const { width, height } = this;
    const flight = Boolean(this.#scene?.environment.flight);
    return {
      width,
      height,
      flight,
      flat: this.mode === "2d",
      insets: this.#insets,
      unit: this.#unit,
    };
  }

  /** Metres per CSS pixel at the target. */
  get pixel() {
    return (2 * SLOPE * this.#controls.getDistance()) / this.height;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} keep
   */
  setScene(scene, keep) {
    const sameWayUp = this.#scene?.environment.flight === scene.environment.flight;
    this.#scene = scene;
    if (this.#followed !== null && this.#followed >= scene.bodies.length) this.#followed = null;
    if (keep && sameWayUp) return;
    const shot = sceneShot(scene);
    this.#dolly = shot && new Dolly(scene, shot);
    this.#unit = sceneUnit(scene);
    this.#fitted = shot ? "shot" : "arena";
    this.#isFollowing = false;
    this.#followed = null;
    this.#restart();
    this.#place(this.#home());
  }

  /** @param {CameraMode} mode */
  setMode(mode) {
    if (mode === this.mode) return;
    this.mode = mode;
    const kept = { ...this.#pose(), ...this.#goal, back: homeDirection(this.#picture) };
    this.#restart();
    this.#place(this.#fitted ? this.#home() : kept);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = width;
    this.height = height;
    this.#refit();
  }

  get insets() {
    return this.#insets;
  }

  /** @param {Insets} insets */
  setInsets(insets) {
    if (JSON.stringify(insets) === JSON.stringify(this.#insets)) return;
    this.#insets = insets;
    this.#refit();
  }

  /** @param {boolean} enabled */
  setGestures(enabled) {
    this.#controls.enabled = enabled;
  }

  /** @param {number | null} index */
  follow(index) {
    const body = index === null ? undefined : this.#scene?.bodies[index];
    if (!body) {
      if (this.#isFollowing) this.reset();
      return;
    }
    const wasFollowing = this.#isFollowing;
    this.#isFollowing = true;
    if (this.#dolly) {
      const { follow } = this.#dolly;
      this.#setFollowed(follow !== null && body.controlled ? index : follow);
      if (wasFollowing) return;
      this.#fitted = "shot";
      this.#goal = this.#home();
      return;
    }
    if (!wasFollowing) {
      const span = FOLLOW_SPAN * Math.max(body.bounding_radius, 0.65 * this.#unit);
      const distance = span / (2 * SLOPE * Math.min(1, this.width / this.height));
      this.#goal = { distance: Math.min(distance, this.#wholeArena().distance) };
    }
    this.#setFollowed(index);
    this.#fitted = null;
  }

  reset() {
    this.#setFollowed(null);
    this.#isFollowing = false;
    this.#fitted = "arena";
    this.#goal = this.#wholeArena();
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const { minDistance, maxDistance } = this.#controls;
    const distance = (this.#goal.distance ?? this.#controls.getDistance()) / factor;
    this.#goal.distance = Math.min(maxDistance, Math.max(minDistance, distance));
    this.#fitted = null;
    this.#onChange();
  }

  /**
   * Moves toward the goal and the followed body.
   * @param {number} now Milliseconds.
   * @param {Float32Array} poses
   * @param {boolean} instant
   * @returns {boolean} Whether there is still some way to go.
   */
  advance(now, poses, instant) {
    const seconds = Math.min(0.1, Math.max(0, now - this.#lastTime) / 1000);
    this.#lastTime = now;
    if (this.#followed !== null) {
      this.#aimAt(new Vector3(poses[3 * this.#followed], poses[3 * this.#followed + 1], 0));
    }
    if (Object.keys(this.#goal).length === 0) return false;
    const pose = this.#pose();
    const goal = { ...pose, ...this.#goal };
    const gap =
      pose.target.distanceTo(goal.target) +
      pose.back.distanceTo(goal.back) * pose.distance +
      Math.abs(pose.distance - goal.distance) * SLOPE;
    if (instant || gap < this.pixel / 2) {
      this.#goal = {};
      if (gap > this.pixel / 100) this.#move(goal);
      return false;
    }
    const share = 1 - Math.exp(-seconds / GLIDE_SECONDS);
    pose.target.lerp(goal.target, share);
    pose.back.lerp(goal.back, share).normalize();
    pose.distance += (goal.distance - pose.distance) * share;
    this.#move(pose);
    return true;
  }

  /** Whether the camera has moved since this was last asked. */
  takeMoved() {
    const moved = this.#moved;
    this.#moved = false;
    return moved;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  project(x, y) {
    const point = new Vector3(x, y, 0).project(this.camera);
    return [((point.x + 1) * this.width) / 2, ((1 - point.y) * this.height) / 2];
  }

  /**
   * @param {Point} pixel
   * @returns {Point | null}
   */
  unproject([x, y]) {
    const caster = new Raycaster();
    const pointer = new Vector2((2 * x) / this.width - 1, 1 - (2 * y) / this.height);
    caster.setFromCamera(pointer, this.camera);
    const hit = caster.ray.intersectPlane(FLOOR, new Vector3());
    return hit && [hit.x, hit.y];
  }

  dispose() {
    this.#listeners.abort();
    this.#controls.dispose();
  }

  #createControls() {
    const controls = createControls(this.#eye, this.#canvas, this.#picture);
    // The controls also report a move of ours, at the next click; that one is no gesture.
    controls.addEventListener("change", () => {
      if (this.#eye.position.distanceTo(this.#flat.position) < this.pixel / 100) return;
      // Zooming toward the pointer lifts the target off the plane of the world; put it back.
      const { back } = this.#pose();
      const distance = this.#eye.position.z / back.z;
      const target = this.#eye.position.clone().addScaledVector(back, -distance);
      this.#fitted = null;
      this.#place({ target, back, distance });
    });
    return controls;
  }

  #restart() {
    const { enabled } = this.#controls;
    this.#controls.dispose();
    this.#controls = this.#createControls();
    this.#controls.enabled = enabled;
    this.#setFollowed(this.#followed);
  }

  /** @param {number | null} body */
  #setFollowed(body) {
    if (body !== this.#followed) this.#dolly?.forget();
    this.#followed = body;
    this.#controls.enablePan = body === null;
    this.#controls.zoomToCursor = body === null;
    this.#onChange();
  }

  /** @param {Vector3} body */
  #aimAt(body) {
    const { target = body, step = null } = this.#dolly?.carry(body) ?? {};
    this.#goal.target = target;
    if (!step?.lengthSq()) return;
    const pose = this.#pose();
    this.#move({ ...pose, target: pose.target.add(step) });
  }

  #refit() {
    const home = this.#home();
    this.#place(this.#fitted ? home : { ...this.#pose(), ...this.#goal });
  }

  #home() {
    const whole = this.#wholeArena();
    if (this.#fitted !== "shot" || !this.#dolly) return whole;
    const pose = this.#dolly.fit(this.#picture);
    this.#controls.maxDistance = 3 * Math.max(whole.distance, pose.distance);
    return pose;
  }

  #wholeArena() {
    if (!this.#scene) return { ...this.#pose(), back: homeDirection(this.#picture) };
    const pose = fitArena(this.#scene.boundary, this.#picture);
    this.#controls.maxDistance = 3 * pose.distance;
    return pose;
  }

  #pose() {
    const target = this.#controls.target.clone();
    const offset = this.#eye.position.clone().sub(target);
    return { target, distance: offset.length(), back: offset.normalize() };
  }

  /** @param {{ target: Vector3, back: Vector3, distance: number }} pose Ends any glide. */
  #place(pose) {
    this.#goal = {};
    this.#move(pose);
    this.#onChange();
  }

  /** @param {{ target: Vector3, back: Vector3, distance: number }} pose */
  #move({ target, back, distance }) {
    this.#controls.target.copy(target);
    this.#eye.position.copy(target).addScaledVector(back, distance);
    this.#eye.lookAt(target);
    this.#project();
  }

  #project() {
    const { width, height } = this;
    const { top, right, bottom, left } = this.#insets;
    const distance = this.#controls.getDistance();
    const half = SLOPE * distance;
    const aspect = width / height;
    Object.assign(this.#flat, { left: -half * aspect, right: half * aspect });
    Object.assign(this.#flat, { top: half, bottom: -half });
    this.#flat.position.copy(this.#eye.position);
    for (const camera of [this.#eye, this.#flat]) {
      camera.near = distance / 20;
      camera.far = 4 * distance + 2 * Math.max(...(this.#scene?.size ?? [0]));
      camera.setViewOffset(width, height, (right - left) / 2, (bottom - top) / 2, width, height);
      camera.updateMatrixWorld();
    }
    this.#moved = true;
  }
}
