/**
 * What the editor's parts share.
 * @import { Diagnostic } from "../../../wasm/description.js"
 * @import { FieldTable } from "../../../wasm/types/fields.js"
 * @import { Editor } from "../../editor/editor.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { App } from "../panel.js"
 * @import { Slice } from "../store.js"
 *
 * @typedef {object} Layout How the side panel is arranged; none of it is part of the scene.
 * @property {"selection" | "scene" | "file"} tab
 * @property {Record<string, boolean>} folds the sections that the user has opened or closed
 * @property {string} typeName typed for "Save as agent type"
 * @property {string} generator
 * @property {number} seed
 * @property {number} trackScale
 * @property {string} trackVehicle
 *
 * @typedef {object} Context
 * @property {App} app
 * @property {Editor} editor
 * @property {FieldTable} table
 * @property {Slice<Layout>} layout
 * @property {(path: Path, at?: Diagnostic) => void} editJson opens the JSON of an entity, or of the
 *   scene for [], with the place of a diagnostic selected
 */

export {};
