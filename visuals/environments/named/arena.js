import { regularPolygon } from "../../draw/plane.js";
import { ORDER } from "../../draw/quads.js";
import { Surface } from "../../draw/surface.js";
import { sceneShot, sceneUnit, spanOf } from "../../shot.js";
import { createGround } from "../ground.js";
import { extent } from "../rings.js";
import { createWalls } from "../walls.js";

// In flight the walls run back from the plane of motion to a painted sky, like a stage.
const STAGE_DEPTH = 4.5;

/**
 * The part of the arena that the backdrop is composed for. Hills stand at the foot of the shot.
 * @param {import("../../types.js").Scene} scene
 */
function pictureOf(scene) {
  const arena = extent(scene.boundary);
  const shot = sceneShot(scene);
  if (!shot) return { ...arena, detail: Math.max(arena.width, arena.height) };
  const [, height] = shot.size;
  const detail = spanOf(shot.size);
  if (!scene.environment.flight) return { ...arena, detail };
  const foot = Math.max(arena.bottom, shot.centre[1] - 0.6 * height);
  return {
    centre: [shot.centre[0], foot + 0.6 * height],
    width: 1.2 * detail,
    height: 1.2 * height,
    detail,
  };
}

/**
 * The floor, or in flight the sky.
 * @param {import("../../types.js").Scene} scene
 * @param {import("../../types.js").Studio} studio
 * @param {number} z
 */
function createBackdrop(scene, { palette, materials }, z) {
  const { flight } = scene.environment;
  const picture = pictureOf(scene);
  const [near, far, detail] = flight
    ? [palette.skyLow, palette.skyHigh, palette.ridge]
    : [palette.floor, palette.floorEdge, palette.grid];
  const surface = new Surface();
  surface.fill(scene.boundary, z, near, { holes: scene.holes });
  const mesh = surface.mesh(flight ? materials.sky : materials.floor, ORDER.floor);
  mesh.onBeforeRender = () => {
    const { uniforms } = materials;
    uniforms.bounds.value.set(
      picture.centre[0],
      picture.centre[1],
      picture.width / 2,
      picture.height / 2,
    );
    uniforms.near.value.set(...near);
    uniforms.far.value.set(...far);
    uniforms.detail.value.set(...detail);
    uniforms.spacing.value = 2 ** Math.round(Math.log2(picture.detail / 32));
  };
  return mesh;
}

/**
 * An unseen sheet around the arena, just above the zones, that hides any part of one beyond the wall.
 * @param {import("../../types.js").Scene} scene
 * @param {import("../../types.js").Studio} studio
 * @param {number} unit
 */
function createMask(scene, { palette, materials }, unit) {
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
  surface.fill(outline, 0.05 * unit, palette.page, { holes: [scene.boundary] });
  return surface.mesh(materials.mask, ORDER.decal);
}

/** @type {import("../../types.js").EnvironmentFactory} */
export default function arena(scene, studio) {
  const { flight } = scene.environment;
  const unit = sceneUnit(scene);
  const shot = sceneShot(scene);
  // Shapes are lower than models, and a full wall would hide those that stand near it.
  const groundHeight = scene.bodies.some(({ shapes }) => shapes?.length) ? 0.5 : 1;
  const shape = {
    bottom: flight ? -STAGE_DEPTH * unit : 0,
    top: (flight ? 0.25 : groundHeight) * unit,
    thickness: 0.55 * unit,
    wash: (flight ? 2.2 : 2.6) * unit,
    lids: true,
    unit,
  };
  const group = createWalls(scene, studio, shape);
  group.add(createBackdrop(scene, studio, shape.bottom), createMask(scene, studio, unit));
  if (flight && shot) group.add(createGround(scene, studio, shape, shot.size[0]));
  return { group };
}
