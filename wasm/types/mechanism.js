/** The parts of a scene that docs/do/mechanisms.md describes. Types only. */

/** @import { Point } from "./scene.js" */

/**
 * @typedef {object} ShapeFields
 * @property {"circle" | "capsule" | "box" | "polygon"} kind
 * @property {Point} position
 * @property {number} angle
 * @property {Point} size
 * @property {Point} from
 * @property {Point} to
 * @property {Point[]} [vertices]
 * @property {number} radius
 * @property {number} [friction] The body's when absent.
 * @property {string} [color]
 * @property {boolean} solid
 * @property {boolean} touches_walls
 * @property {number} layers
 * @property {number} touches
 */

/**
 * Of any kind, it is its `outline`, in the body's frame and anticlockwise, grown by its radius.
 * @typedef {ShapeFields & { outline: Point[] }} ResolvedShape
 */

/** @typedef {{ position: Point, angle: number, grip: number, radius: number }} Wheel */

/**
 * @typedef {object} Motor
 * @property {"force" | "position" | "velocity"} kind
 * @property {number} gear
 * @property {Point} range
 * @property {number} stiffness
 * @property {number} damping
 * @property {number} [force_limit]
 */

/**
 * @typedef {object} JointFields
 * @property {string} name
 * @property {"hinge" | "slider" | "weld"} kind
 * @property {string} body
 * @property {string} [parent] The world when absent.
 * @property {Point} anchor
 * @property {Point} axis
 * @property {boolean} clockwise
 * @property {number} reference
 * @property {number} q
 * @property {number} v
 * @property {Point} [limits]
 * @property {number} damping
 * @property {number} stiffness
 * @property {number} rest
 * @property {number} friction
 * @property {number} armature
 */

/** @typedef {Partial<JointFields> & { body: string, motor?: Partial<Motor> }} JointDocument */

/**
 * `parent_index` is -1 for the world.
 * @typedef {JointFields & { motor?: Motor, body_index: number, parent_index: number }} ResolvedJoint
 */

/**
 * A hinge or a slider of a compiled scene. Welds have no state, and are not listed.
 * @typedef {object} Joint
 * @property {string} name
 * @property {"hinge" | "slider"} kind
 * @property {number} body
 * @property {number} parent -1 for the world.
 * @property {number} index Its place in the scene's `joints`.
 * @property {number} channel Its motor's, or -1.
 */

export {};
