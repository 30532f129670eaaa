import * as three from "three";
import { ORDER } from "./draw/quads.js";
import { clearance, edgesOf } from "./environments/rings.js";
import { Fleet } from "./models/fleet.js";
import { createFigures } from "./models/links.js";
import { activeGates } from "./motion.js";
import { drawEvents, drawLoads, drawShadows, drawTrails } from "./overlays/effects.js";
import { drawEdges, drawMarkedPoints, drawUnderlays } from "./overlays/flat-shapes.js";
import { Gates } from "./overlays/gates.js";
import { drawJoints } from "./overlays/joints.js";
import { drawMarks } from "./overlays/marks.js";
import { drawCollision, drawInspector } from "./overlays/physics.js";
import { drawSearch } from "./overlays/search.js";
import { drawSensors } from "./overlays/sensors.js";
import { Sheet } from "./overlays/sheet.js";
import { drawFormation, drawTethers, formationPairs } from "./overlays/tethers.js";
import { drawWell, drawZones } from "./overlays/zones.js";
import { createEnvironment } from "./registry.js";
import { sceneUnit } from "./shot.js";

/**
 * All that the host has asked to see beside the world.
 * @typedef {object} Shown
 * @property {import("./names.js").Layers} layers
 * @property {import("./types.js").Thinking | null} thinking
 * @property {import("./types.js").Plan | null} plan
 * @property {{ rows: ArrayLike<number>, body: number | null } | null} inspection
 * @property {import("./types.js").HostMarks} marks
 */

/** Only environments that use three.js's own materials need these. */
function createLights() {
  const sky = new three.HemisphereLight("#ffffff", "#50467a", 1.8);
  const sun = new three.DirectionalLight("#ffffff", 1.6);
  sky.position.set(0, 0, 1);
  sun.position.set(-0.4, 0.3, 1);
  return [sky, sun];
}

/** Everything that is drawn of one scene in one style. */
export class Stage {
  root = new three.Scene();
  /** @type {number[]} The nodes of the search tree that are on display. */
  drawnNodes = [];
  #palette;
  #materials;
  /** @type {import("./types.js").Environment} */
  #environment;
  #unit;
  #figures;
  #fleet;
  #gates;
  #pairs;
  #wells;
  #sheets;
  /** @type {unknown[]} What the search was last drawn from. */
  #searchInputs = [];

  /**
   * @param {import("./motion.js").Motion} motion
   * @param {import("./palette.js").Palette} palette
   * @param {import("./draw/materials.js").Materials} materials
   */
  constructor(motion, palette, materials) {
    const { scene } = motion;
    const studio = { three, palette, materials };
    this.motion = motion;
    this.#palette = palette;
    this.#materials = materials;
    this.#environment = createEnvironment(scene, studio);
    this.#unit = sceneUnit(scene);
    this.#figures = createFigures(scene, this.#unit);
    this.#fleet = new Fleet(motion, this.#figures, palette, materials.body);
    this.#gates = this.#environment.replacesGates ? null : new Gates(scene, studio);
    this.#pairs = formationPairs(scene);
    this.#sheets = {
      ground: new Sheet(materials, ORDER.zones),
      search: new Sheet(materials, ORDER.search),
      effects: new Sheet(materials, ORDER.effects),
      top: new Sheet(materials, ORDER.top),
    };
    // A gravity source may lie inside a wall, which would hide it.
    const walls = [scene.boundary, ...scene.holes].flatMap(edgesOf);
    this.#wells = scene.gravity.map((source) => ({
      source,
      buried: clearance(walls, source.position) < 0,
    }));
    this.root.add(this.#environment.group, this.#fleet.group, ...createLights());
    if (this.#gates) this.root.add(this.#gates.group);
    for (const sheet of Object.values(this.#sheets)) this.root.add(sheet.group);
  }

  /**
   * @param {Shown} shown
   * @param {{ pixel: number, side: number, still: boolean, segments: number }} conditions `side` is
   *   the canvas's shorter side, in CSS pixels.
   */
  update(shown, { pixel, side, still, segments }) {
    const { layers } = shown;
    const { ground, effects, top } = this.#sheets;
    const frame = this.#frame(pixel, still);
    this.#materials.uniforms.poses.value = this.#fleet.texture;
    this.#materials.uniforms.unit.value = frame.unit;
    this.#materials.uniforms.neon.value = frame.light;
    // A large canvas has room to enlarge small bodies more. Beside their collision geometry, they
    // have their true size.
    const room = Math.min(1.25, Math.max(0.75, side / 560));
    this.#fleet.update(frame.time, layers.collision ? 0 : room * pixel);
    this.#environment.update?.(frame.world, frame);
    this.#gates?.update(frame);
    this.#updateSearch(frame, shown, segments);
    ground.redraw(() => {
      this.#drawWells(ground, frame, false);
      drawZones(ground, frame);
      drawUnderlays(ground, frame);
      drawShadows(ground, frame);
      drawLoads(ground, frame);
      if (layers.trails) drawTrails(ground, frame);
    });
    effects.redraw(() => {
      drawEdges(effects, frame);
      drawJoints(effects, frame);
      drawEvents(effects, frame, still);
      if (layers.tethers) drawFormation(effects, frame, this.#pairs);
      if (layers.tethers) drawTethers(effects, frame);
    });
    top.redraw(() => {
      this.#drawWells(top, frame, true);
      drawMarkedPoints(top, frame);
      if (layers.sensors) drawSensors(top, frame);
      if (layers.collision) drawCollision(top, frame);
      if (layers.inspector) drawInspector(top, frame, shown.inspection);
      drawMarks(top, frame, shown);
    });
  }

  dispose() {
    this.#fleet.texture.dispose();
    this.root.traverse((object) => {
      const { geometry, material } = /** @type {Partial<three.Mesh>} */ (object);
      geometry?.dispose();
      if ("isInstancedMesh" in object) /** @type {three.InstancedMesh} */ (object).dispose();
      for (const each of [material ?? []].flat()) {
        if (this.#materials.owns(each)) continue;
        for (const value of Object.values(each)) {
          if (value instanceof three.Texture) value.dispose();
        }
        each.dispose();
      }
    });
  }

  /**
   * @param {number} pixel
   * @param {boolean} still
   * @returns {import("./overlays/sheet.js").Frame}
   */
  #frame(pixel, still) {
    const { motion } = this;
    const { scene, world, poses, preview } = motion;
    return {
      scene,
      world,
      poses,
      preview,
      motion,
      pixel,
      time: still ? 0 : motion.time,
      activeGates: activeGates(scene, world),
      palette: this.#palette,
      colors: this.#fleet.colors,
      radii: this.#fleet.radii,
      figures: this.#figures,
      unit: this.#unit,
      height: (scene.environment.flight ? -0.1 : 0.1) * this.#unit,
      light: this.#palette.neon ? 1 : 0,
    };
  }

  /**
   * @param {Sheet} sheet
   * @param {import("./overlays/sheet.js").Frame} frame
   * @param {boolean} buried
   */
  #drawWells(sheet, frame, buried) {
    for (const well of this.#wells) {
      if (well.buried === buried) drawWell(sheet, frame, well.source);
    }
  }

  /**
   * A search has thousands of segments and changes once a decision, not once a frame.
   * @param {import("./overlays/sheet.js").Frame} frame
   * @param {Shown} shown
   * @param {number} segments
   */
  #updateSearch(frame, shown, segments) {
    const inputs = [shown.thinking, shown.plan, shown.layers, segments];
    if (inputs.every((input, index) => input === this.#searchInputs[index])) return;
    this.#searchInputs = inputs;
    const { search } = this.#sheets;
    search.redraw(() => {
      this.drawnNodes = drawSearch(search, frame, shown, segments);
    });
  }
}
