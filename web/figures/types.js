// What the parts of a figure pass to each other. Types only.

/** @import { Description, Point } from "../../wasm/description.js" */
/** @import { World } from "../../wasm/world.js" */

/**
 * A world, and whether it replaced the one before rather than following from it.
 * @typedef {World & { cut?: boolean }} Moment
 */

/**
 * @typedef {object} FigureOptions
 * @property {number} [poses] How many moments are drawn, the last included. By default, as many as
 *   the motion has room for.
 * @property {number} [width] Pixels; 800 by default.
 * @property {number} [height] Pixels; by default, what the view needs.
 * @property {"auto" | "arena" | "action"} [view] The whole arena, or only where things moved. "auto"
 *   is the action for a scene with joints or a camera of its own, unless it is a circuit.
 */

/**
 * How one body is drawn.
 * @typedef {object} Actor
 * @property {number} body
 * @property {NonNullable<import("../../wasm/types/scene.js").Visual["look"]>} look
 * @property {string} color
 * @property {string} pathColor
 * @property {boolean} isSign It is only an outline, as a target is.
 * @property {boolean} moves In the stretch that is drawn.
 * @property {boolean} scenery Only the scene moves it.
 */

/**
 * @typedef {object} Drawing
 * @property {Description} description
 * @property {Description["scene"]} scene
 * @property {Moment[]} moments
 * @property {Actor[]} actors From the back to the front.
 * @property {number} scale Pixels to a metre.
 * @property {(point: ArrayLike<number>) => Point} toPage
 */

export {};
