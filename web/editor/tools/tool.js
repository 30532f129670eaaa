/**
 * The contract of a tool. Tools see world coordinates only, and so run without a page.
 * @import { Point } from "../../scene/geometry.js"
 * @import { Editor } from "../editor.js"
 *
 * @typedef {object} Pointer
 * @property {Point} point
 * @property {number} reach metres that count as "on" something: a few pixels' worth
 * @property {boolean} [shift]
 *
 * @typedef {object} Gesture What a press becomes. Either `click` or `drop` ends it.
 * @property {() => void} [click] the pointer was released where it was pressed
 * @property {(pointer: Pointer) => void} [drag]
 * @property {(pointer: Pointer) => void} [drop]
 *
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} label
 * @property {string} key its shortcut
 * @property {string} [family] tools of one family share a key and a place in the palette
 * @property {boolean} [placesByClick] a click alone does its work, as it does for any with a `radius`
 * @property {string} hint how to use it
 * @property {(editor: Editor, pointer: Pointer) => Gesture} press
 * @property {(editor: Editor, pointer: Pointer) => void} [doubleClick]
 * @property {(editor: Editor) => void} [finish] completes a sketch
 * @property {(editor: Editor) => number} [radius] of what a click would place, in metres
 */

export {};
