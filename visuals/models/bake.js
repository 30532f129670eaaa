import {
  BoxGeometry,
  BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  Euler,
  Float32BufferAttribute,
  Matrix4,
  SphereGeometry,
  TorusGeometry,
} from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { rgb } from "../draw/color.js";

/** @import { Part } from "../types.js" */

/** The numbers that the body shader knows them by. */
const MOTIONS = { thrust: 1, steer: 2, wheel: 3, rotor: 4, load: 5, "steered-wheel": 6 };

/** @type {Record<string, (size: number[]) => BufferGeometry>} */
const SHAPES = {
  box: ([x, y, z]) => new BoxGeometry(x, y, z),
  sphere: ([radius]) => new SphereGeometry(radius, 12, 8),
  cylinder: ([radius, height]) => new CylinderGeometry(radius, radius, height, 14),
  cone: ([radius, height]) => new ConeGeometry(radius, height, 14),
  ring: ([radius, tube]) => new TorusGeometry(radius, tube, 6, 20),
};

/**
 * Gives every vertex the same value of an attribute.
 * @param {BufferGeometry} geometry
 * @param {string} name
 * @param {number[]} value
 */
export function setUniformly(geometry, name, value) {
  const values = new Float32Array(geometry.attributes.position.count * value.length);
  for (let at = 0; at < values.length; at += value.length) values.set(value, at);
  return geometry.setAttribute(name, new Float32BufferAttribute(values, value.length));
}

/** @param {Part} part */
function placedGeometry({ geometry, shape = "box", size = [1, 1, 1], position, rotation }) {
  if (!geometry && !Object.hasOwn(SHAPES, shape)) throw new Error(`There is no shape "${shape}".`);
  const source = geometry ?? SHAPES[shape](size);
  const copy = new BufferGeometry().setIndex(source.index);
  copy.setAttribute("position", source.attributes.position.clone());
  if (source.attributes.normal) copy.setAttribute("normal", source.attributes.normal.clone());
  else copy.computeVertexNormals();
  const [x, y, z] = position ?? [0, 0, 0];
  const matrix = new Matrix4().makeRotationFromEuler(new Euler(...(rotation ?? [])));
  return (copy.index ? copy : mergeVertices(copy)).applyMatrix4(matrix.setPosition(x, y, z));
}

/** @param {Part} part */
function bakePart(part) {
  const geometry = placedGeometry(part);
  const pivot = [...(part.pivot ?? part.position ?? [0, 0, 0])];
  if (part.motion === "thrust" && !part.pivot) {
    // A flame grows backward from its front end.
    geometry.computeBoundingBox();
    pivot[0] = geometry.boundingBox?.max.x ?? 0;
  }
  setUniformly(geometry, "pivot", [...pivot, part.motion ? MOTIONS[part.motion] : 0]);
  setUniformly(geometry, "tint", part.color ? [...rgb(part.color), 0] : [1, 1, 1, 1]);
  return setUniformly(geometry, "glow", [Number(part.emissive ?? 0)]);
}

/**
 * Joins a model's parts into one geometry that carries their colours and motions, so that the
 * shader can animate any number of them in one draw call.
 * @param {Part[]} parts
 */
export function bake(parts) {
  if (!(parts?.length > 0)) throw new Error("A model needs at least one part.");
  return mergeGeometries(parts.map(bakePart));
}
