/** What the compiler says of a scene: its channels, terms and row, or its faults. Types only. */

/** @import { NamedFormula, NameKind, Problem } from "./problem.js" */
/** @import { Joint } from "./types/mechanism.js" */

// What nearly every reader of a description needs beside it.
/** @typedef {import("./types/scene.js").Point} Point */
/** @typedef {import("./types/scene.js").ResolvedScene} ResolvedScene */
/** @typedef {import("./types/scene.js").SceneDocument} SceneDocument */

/** @typedef {{ body: number, point: Point }} Place A point in a body's frame, or at -1 the arena's. */

/**
 * @typedef {object} Diagnostic
 * @property {"error" | "warning"} severity
 * @property {string} path Such as `bodies[1].mass` or `agent_types["heavy tug"].physics`; "" for the whole file.
 * @property {string} code A stable name, such as `out_of_range`.
 * @property {string} message A whole sentence, which already names the path or the line.
 * @property {number} [line] From 1; with syntax errors.
 * @property {number} [column] From 1, in characters: of that line, or else of the path's formula.
 */

/**
 * One value of an action.
 * @typedef {object} Channel
 * @property {number} body
 * @property {string} name
 * @property {number} low
 * @property {number} high
 * @property {"throttle" | "forward" | "sideways" | "turn" | "brake" | "thruster" | "other"} role
 * @property {number} rest Its value when nobody drives it.
 * @property {number} [joint] For a motor: its place in the description's `joints`.
 */

/**
 * One share of the reward.
 * @typedef {object} Term
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {1 | -1} sign Negative for a penalty or a cost.
 * @property {number} weight As the scene gives it.
 * @property {number} high The greatest weight that a scene may give it.
 * @property {string[] | null} path Where a scene keeps the weight, if it can.
 * @property {boolean} pays Whether it can pay anything in this scene.
 */

/**
 * The first word of each part of a row, and the row's length as `words`.
 * @typedef {Record<string, number>} Layout
 */

/**
 * A run of like items in a row.
 * @typedef {object} RowPart
 * @property {string} noun For one item.
 * @property {number} start Its first word.
 * @property {number} count Of items.
 * @property {{ name: string, type: "int" | "float" }[]} fields The words of one item.
 * @property {string[]} [names] Of the items, where they have any.
 */

/**
 * What the words of a row mean.
 * @typedef {object} RowDescription
 * @property {Record<string, RowPart>} parts In the row's order.
 * @property {Record<string, number>} flags The bits of a body's flags.
 * @property {number} countShift The flags' bits from here up count a vehicle's pickups, or another
 *   body's frames at rest.
 * @property {number} framesToSleep
 * @property {string[]} deaths The causes of death, by the low bits of the header's `death`.
 * @property {number} deathShift The bits from here up say who or what died.
 */

/**
 * What `describe` says of a valid scene.
 * @typedef {object} Description
 * @property {true} valid
 * @property {Diagnostic[]} diagnostics Warnings.
 * @property {ResolvedScene} scene
 * @property {Record<string, string>} origins For each body field that is not a default, a path such
 *   as `bodies[0].mass` or `bodies[0].visual.color` to "authored" or "type:NAME". Elsewhere in a
 *   scene, a value is authored if the document has it.
 * @property {Channel[]} channels
 * @property {Joint[]} joints In the order of a world's `joints`.
 * @property {Term[]} terms In the order in which they are summed and reported.
 * @property {Problem | null} problem
 * @property {NamedFormula[]} formulas
 * @property {{ name: string, kind: NameKind, index: number }[]} names Those that formulas can use. A
 *   point's index is its body's, or -1.
 * @property {string[]} inputs The names of what a policy sees.
 * @property {import("./sensors.js").Sensor[]} sensors The scene's own, then those of the default inputs.
 * @property {Place[]} traces The places whose paths a search keeps.
 * @property {Place[]} marks
 * @property {Layout} layout
 * @property {RowDescription} row
 * @property {Record<string, Record<string, number | boolean | string>>} sized For each built-in
 *   controller, the settings that the scene's structure and general advice change.
 * @property {string} defaultController The built-in one that suits it, whatever it recommends.
 * @property {number} frameCost Nanoseconds for one world-frame, by the planners' cost model.
 * @property {string} identity 16 hexadecimal digits.
 */

/** @typedef {{ valid: false, diagnostics: Diagnostic[] }} Refusal */
/** @typedef {Description | Refusal} DescribeResult */

export {};
