import { ORDER } from "../../draw/quads.js";
import { regularPolygon, Surface } from "../../draw/surface.js";
import { extent } from "../rings.js";
import { createWalls } from "../walls.js";

const GROUND_WALLS = { bottom: 0, top: 1, thickness: 0.55, wash: 2.6, lids: true };

// In flight the walls run back from the plane of motion to a painted sky, like a stage.
const FLIGHT_WALLS = { bottom: -4.5, top: 0.25, thickness: 0.55, wash: 2.2, lids: true };

/**
 * The floor, or in flight the sky.
 * @param {import("../../types.js").Scene} scene
 * @param {import("../../types.js").Studio} studio
 * @param {number} z
 */
function createBackdrop(scene, { palette, materials }, z) {
  const { flight } = scene.environment;
  const { centre, width, height } = extent(scene.boundary);
  const [near, far, detail] = flight
    ? [palette.skyLow, palette.skyHigh, palette.ridge]
    : [palette.floor, palette.floorEdge, palette.grid];
  const surface = new Surface();
  surface.fill(scene.boundary, z, near, { holes: scene.holes });
  const mesh = surface.mesh(flight ? materials.sky : materials.floor, ORDER.floor);
  mesh.onBeforeRender = () => {
    const { uniforms } = materials;
    uniforms.bounds.value.set(...centre, width / 2, height / 2);
    uniforms.near.value.set(...near);
    uniforms.far.value.set(...far);
    uniforms.detail.value.set(...detail);
    uniforms.spacing.value = 2 ** Math.round(Math.log2(Math.max(width, height) / 32));
  };
  return mesh;
}

/**
 * An unseen sheet around the arena, just above the zones, that hides any part of one beyond the wall.
 * @param {import("../../types.js").Scene} scene
 * @param {import("../../types.js").Studio} studio
 */
function createMask(scene, { palette, materials }) {
  const zones = [...scene.bases, ...scene.refineries, ...scene.gates];
  const reach = zones.reduce((most, zone) => Math.max(most, 2 * zone.radius), 1);
  const { centre, width, height } = extent(scene.boundary);
  const outline = regularPolygon(
    centre,
    (Math.max(width, height) + 2 * reach) * Math.SQRT1_2,
    4,
    Math.PI / 4,
  );
  const surface = new Surface();
  surface.fill(outline, 0.05, palette.page, { holes: [scene.boundary] });
  return surface.mesh(materials.mask, ORDER.decal);
}

/** @type {import("../../types.js").EnvironmentFactory} */
export default function arena(scene, studio) {
  const shape = scene.environment.flight ? FLIGHT_WALLS : GROUND_WALLS;
  const group = createWalls(scene, studio, shape);
  return {
    group: group.add(createBackdrop(scene, studio, shape.bottom), createMask(scene, studio)),
  };
}
