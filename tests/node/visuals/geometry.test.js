import assert from "node:assert/strict";
import { test } from "node:test";
import { PerspectiveCamera, Vector3 } from "three";
import { Materials } from "../../../visuals/draw/materials.js";
import { clearance, edgesOf, offsetRings } from "../../../visuals/environments/rings.js";
import { createWalls } from "../../../visuals/environments/walls.js";
import { frame } from "../../../visuals/framing.js";
import { bake } from "../../../visuals/models/bake.js";
import kit from "../../../visuals/models/named/kit.js";
import { ore } from "../../../visuals/models/props.js";
import { PALETTES } from "../../../visuals/palette.js";

const ring = (text) => text.split(" ").map((point) => point.split(",").map(Number));

// The boundary has a divider only 0.2 m thick, and the hole has a sharp point.
const boundary = ring("0,0 10,0 10,12 10.2,12 10.2,0 30,0 30,20 0,20");
const holes = [ring("15,5 16,15 17,5")];
const walls = [boundary, ...holes].flatMap(edgesOf);

function verticesOf({ attributes: { position } }) {
  return Array.from({ length: position.count }, (_, index) =>
    new Vector3().fromBufferAttribute(position, index),
  );
}

test("clearance is positive in playable space and negative in a wall", () => {
  assert.equal(clearance(walls, [3, 10]), 3);
  assert.equal(clearance(walls, [-2, 10]), -2);
  assert.ok(clearance(walls, [16, 7]) < 0);
});

test("a band keeps its width where there is room", () => {
  const [outer] = offsetRings([ring("0,0 8,0 8,8 0,8")], -1);
  const rounded = outer.map((point) => point.map((value) => Number(value.toFixed(9))));
  assert.deepEqual(rounded, ring("-1,-1 9,-1 9,9 -1,9"));
});

test("drawn walls stand on the physical rings and never reach into playable space", () => {
  const studio = { palette: PALETTES.dark, materials: new Materials() };
  const shape = { bottom: 0, top: 1, thickness: 0.7, wash: 2, lids: true };
  const solid = createWalls({ boundary, holes }, studio, shape).children.find(
    (mesh) => mesh.material === studio.materials.solid,
  );
  const vertices = verticesOf(solid.geometry);
  for (const { x, y } of vertices) assert.ok(clearance(walls, [x, y]) < 1e-5, `${x}, ${y}`);
  for (const [x, y] of [boundary, ...holes].flat()) {
    for (const z of [0, 1]) {
      assert.ok(vertices.some((vertex) => vertex.distanceTo(new Vector3(x, y, z)) < 1e-5));
    }
  }
});

test("ore is as wide as its hull, and no wider", () => {
  const vertices = ring("2,0 0.5,1 -1,0.6 -1.2,-0.8 0.4,-0.9");
  const [rock] = ore({ vertices, bounding_radius: 2, cargo: true }, 3, "#fff");
  const drawn = verticesOf(rock.geometry);
  for (const { x, y } of drawn) assert.ok(clearance(edgesOf(vertices), [x, y]) > -1e-6);
  for (const [x, y] of vertices) {
    assert.ok(drawn.some((vertex) => Math.hypot(vertex.x - x, vertex.y - y) < 1e-6));
  }
});

test("framing contains the arena and touches two opposite edges, at any aspect and tilt", () => {
  const points = boundary.map(([x, y]) => new Vector3(x + 100, y - 40, 0));
  for (const aspect of [0.3, 1, 1.6, 5]) {
    for (const tilt of [0, 0.45, 0.9]) {
      const camera = new PerspectiveCamera(30, aspect);
      const back = new Vector3(0, -Math.sin(tilt), Math.cos(tilt));
      const slope = Math.tan(Math.PI / 12);
      const { target, distance } = frame(points, back, slope * aspect, slope);
      camera.position.copy(target).addScaledVector(back, distance);
      camera.lookAt(target);
      camera.updateMatrixWorld();
      const seen = points.map((point) => point.clone().project(camera));
      const spans = ["x", "y"].map((axis) => seen.map((point) => point[axis]));
      assert.ok(spans.flat().every((value) => Math.abs(value) < 1.001));
      assert.ok(spans.some((values) => Math.max(...values) - Math.min(...values) > 1.98));
    }
  }
});

test("a kit's parts keep their size, place, colour and motion", () => {
  const parts = [
    { shape: "box", size: [2, 1, 0.5], position: [-3, 0, 1], color: "#ff0000", motion: "thrust" },
  ];
  const geometry = bake(kit({ model: "kit", parts }));
  geometry.computeBoundingBox();
  assert.deepEqual(geometry.boundingBox.min.toArray(), [-4, -0.5, 0.75]);
  assert.deepEqual([...geometry.attributes.pivot.array.slice(0, 4)], [-2, 0, 1, 1]);
  assert.deepEqual([...geometry.attributes.tint.array.slice(0, 4)], [1, 0, 0, 0]);
});
