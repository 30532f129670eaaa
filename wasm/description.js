/**
 * The shapes of a scene: as authored, as the compiler resolves it, and the field table that
 * describes both. Types only; docs/look-up/scene-reference.md gives the meaning and range of each field.
 */

/** @import { Joint, JointDocument, ResolvedJoint, ResolvedShape, ShapeFields, Wheel } from "./mechanism-types.js" */

/** @import { Formula, Language, NamedFormula, NameKind, Problem, ProblemDocument } from "./problem.js" */

/** @typedef {[number, number]} Point */
/** @typedef {"vector" | "kart" | "holonomic" | "thrusters" | (string & {})} ActuatorKind */

/**
 * @typedef {object} Thruster
 * @property {Point} position
 * @property {Point} direction
 * @property {number} force
 * @property {boolean} reversible
 */

/**
 * The other keys are the parameters of that kind.
 * @typedef {{ kind: ActuatorKind, action_multipliers?: Record<string, number>,
 *   thrusters?: Thruster[], [parameter: string]: unknown }} Actuator
 */

/**
 * @typedef {{ kind?: ActuatorKind, action_multipliers?: Record<string, number>,
 *   thrusters?: Partial<Thruster>[], [parameter: string]: unknown }} ActuatorDocument
 */

/** @typedef {{ kind: string, [parameter: string]: unknown }} Extension */

/**
 * @typedef {object} KitPart
 * @property {"box" | "sphere" | "cylinder" | "cone" | "ring"} shape
 * @property {number[]} [size] [1, 1, 1] when absent.
 * @property {number[]} [position] [0, 0, 0] when absent.
 * @property {number[]} [rotation] [0, 0, 0] when absent.
 * @property {string} [color]
 * @property {boolean} [emissive]
 * @property {"thrust" | "steer" | "wheel" | "rotor"} [motion]
 */

/**
 * @typedef {object} Visual
 * @property {"model" | "shapes" | "marker" | "paint" | "rock" | "hidden"} [look]
 * @property {string} [model] A body with shapes has none unless it names one.
 * @property {number} scale
 * @property {string} [color]
 * @property {KitPart[]} [parts]
 */

/**
 * @typedef {object} BodyFields
 * @property {string} [name]
 * @property {string} [agent_type]
 * @property {Point} position
 * @property {Point} velocity
 * @property {number} angle
 * @property {number} omega
 * @property {number} radius
 * @property {Point[]} [vertices] A convex hull; counterclockwise once resolved.
 * @property {number} mass
 * @property {number} inertia
 * @property {number} density
 * @property {Point} center_of_mass
 * @property {number} floor_friction
 * @property {boolean} fixed
 * @property {number} drag
 * @property {number} angular_drag
 * @property {number} thrust
 * @property {number} torque
 * @property {number} restitution
 * @property {number} friction
 * @property {boolean} controlled
 * @property {boolean} flight_capable
 * @property {boolean} cargo
 * @property {boolean} respawn
 * @property {boolean} solid
 * @property {{ x?: Formula, y?: Formula, angle?: Formula }} [path]
 * @property {Record<string, Point>} [points]
 * @property {import("./sensors.js").SensorDocument[]} [sensors]
 */

/**
 * @typedef {Partial<BodyFields> & { actuator?: ActuatorDocument, visual?: Partial<Visual>,
 *   shapes?: Partial<ShapeFields>[], wheels?: Partial<Wheel>[] }} BodyDocument
 */

/**
 * `hook` marks a body that the harvest task added, and `jointed` one that a joint carries.
 * @typedef {BodyFields & { actuator: Actuator, visual: Visual, bounding_radius: number, hook: boolean,
 *   jointed: boolean, shapes?: ResolvedShape[], wheels: Wheel[] }} ResolvedBody
 */

/**
 * Once resolved, a type holds what it inherits and the defaults as well.
 * @typedef {object} AgentType
 * @property {string} [label]
 * @property {string} [extends]
 * @property {BodyDocument} [physics]
 * @property {Partial<Visual>} [visual]
 */

/** @typedef {{ name?: string, position: Point, radius: number }} Zone */
/** @typedef {{ position: Point, strength: number, softening: number }} GravitySource */
/** @typedef {{ a: number, b: number, distance: number }} FormationPair */
/** @typedef {{ capacity: number, unload_seconds: number, full_reward: number }} Storage */

/**
 * @typedef {object} Tether
 * @property {number} a
 * @property {number} b -1 when detached.
 * @property {number} rest_length
 * @property {number} stiffness
 * @property {number} damping
 * @property {number} break_force
 * @property {number} hook_range
 * @property {boolean} automatic
 * @property {Point} anchor_a
 * @property {Point} anchor_b
 * @property {boolean} to_world
 * @property {boolean} rope
 * @property {boolean} rigid
 */

/**
 * A `cable` runs from the tail of vehicle `a`, its local point (-bounding_radius, 0), to hook `b`.
 * @typedef {Tether & { cable: boolean }} ResolvedTether
 */

/**
 * @typedef {object} Physics
 * @property {number} dt
 * @property {number} substeps
 * @property {number} solver_iterations
 * @property {boolean} thorough
 * @property {boolean} lethal_walls
 * @property {boolean} lethal_bodies
 */

/**
 * Once resolved, the weights in effect: a term that the task ignores is 0, and in the harvest task
 * `delivery` repeats `harvest_delivery`.
 * @typedef {object} Rewards
 * @property {number} progress
 * @property {number} distance_squared
 * @property {number} hooked_rock_distance
 * @property {number} collision
 * @property {number} wall_collision
 * @property {number} pickup
 * @property {number} delivery
 * @property {number} gate
 * @property {number} formation
 * @property {number} catch
 * @property {number} harvest_delivery
 */

/**
 * @typedef {object} Environment
 * @property {string} kind
 * @property {boolean} flight
 * @property {number} downward_gravity
 * @property {Point[]} [centerline]
 * @property {number} [width]
 * @property {{ position: Point, angle?: number }} [start]
 * @property {{ position: Point, size?: number }} [sponsor]
 */

/**
 * @typedef {object} Presentation
 * @property {string} [task_label]
 * @property {{ metric?: string, label?: string, divisor?: number }} [score]
 * @property {{ metric?: string, label?: string, cycle: number }} [progress]
 * @property {string[]} [trace]
 * @property {string[]} [mark]
 * @property {{ follow?: string, center?: Point, size?: Point }} [camera]
 */

/** @typedef {{ body: number, point: Point }} Place A point in a body's frame, or at -1 the arena's. */

/**
 * `metric` and `target` come together or not at all.
 * @typedef {{ metric?: string, target?: number, max_frames?: number }} Evaluation
 */

/**
 * @typedef {{ id?: string, name?: string, description?: string, difficulty?: string,
 *   direction?: string, sources?: { url?: string, [key: string]: unknown }[],
 *   [key: string]: unknown }} Circuit
 */

/**
 * The other keys are controller ids, each with an object of settings.
 * @typedef {{ algorithm?: string, horizon?: number, frames?: number, elites?: number,
 *   [controller: string]: unknown }} ControllerDefaults
 */

/**
 * A scene as its author wrote it.
 * @typedef {object} SceneDocument
 * @property {string} [$schema]
 * @property {number} [version]
 * @property {string} [name]
 * @property {string} [description]
 * @property {string} [task]
 * @property {Point} [size]
 * @property {Point} [origin]
 * @property {Point[]} [boundary]
 * @property {Point[][]} [holes]
 * @property {Record<string, AgentType>} [agent_types]
 * @property {BodyDocument[]} bodies
 * @property {JointDocument[]} [joints]
 * @property {{ a: string, b: string }[]} [no_contact]
 * @property {Partial<Zone>[]} [bases]
 * @property {Partial<Zone>[]} [gates]
 * @property {Partial<Zone>[]} [pickups]
 * @property {Partial<Zone>[]} [refineries]
 * @property {Partial<Storage>} [cargo]
 * @property {Partial<GravitySource>[]} [gravity]
 * @property {Partial<Tether>[]} [tethers]
 * @property {Partial<Physics>} [physics]
 * @property {Partial<Rewards>} [rewards]
 * @property {Record<string, Point>} [points]
 * @property {ProblemDocument} [problem]
 * @property {number} [formation_distance]
 * @property {FormationPair[]} [formation_pairs]
 * @property {number} [respawn_seconds]
 * @property {boolean} [keep_delivered_rocks]
 * @property {number} [hook_mass]
 * @property {Extension[]} [extensions]
 * @property {Partial<Environment>} [environment]
 * @property {Presentation} [presentation]
 * @property {Evaluation} [evaluation]
 * @property {Circuit} [circuit]
 * @property {ControllerDefaults} [controller_defaults]
 * @property {Record<string, unknown>} [rock_options] Kept on export; no effect.
 * @property {Record<string, unknown>} [metadata] Kept on export; no effect.
 */

/**
 * A scene with its defaults filled in, its agent types applied, and its hooks and cables appended.
 * Rings are normalised: no closing vertex, the least vertex first, and playable space on the left
 * of each edge (the boundary counterclockwise, holes clockwise).
 * @typedef {object} ResolvedScene
 * @property {number} version
 * @property {string} name
 * @property {string} description
 * @property {string} task
 * @property {Point} origin
 * @property {Point} size
 * @property {Point[]} boundary
 * @property {Point[][]} holes
 * @property {Record<string, AgentType & { label: string }>} agent_types
 * @property {ResolvedBody[]} bodies
 * @property {ResolvedJoint[]} joints
 * @property {{ a: string, b: string }[]} no_contact
 * @property {Zone[]} bases
 * @property {Zone[]} gates
 * @property {Zone[]} pickups
 * @property {Zone[]} refineries
 * @property {Storage} [cargo]
 * @property {GravitySource[]} gravity
 * @property {ResolvedTether[]} tethers
 * @property {Physics} physics
 * @property {Rewards} rewards
 * @property {Record<string, Point>} [points]
 * @property {ProblemDocument} [problem]
 * @property {number} formation_distance
 * @property {FormationPair[]} formation_pairs
 * @property {number} respawn_seconds
 * @property {boolean} keep_delivered_rocks
 * @property {number} hook_mass
 * @property {Extension[]} extensions
 * @property {Environment} environment
 * @property {Presentation} [presentation]
 * @property {Evaluation} [evaluation]
 * @property {Circuit} [circuit]
 * @property {ControllerDefaults} [controller_defaults]
 * @property {Record<string, unknown>} [rock_options]
 * @property {Record<string, unknown>} [metadata]
 */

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

/**
 * One row of the field table.
 * @typedef {object} Field
 * @property {string} [name] Absent on the `item` of a list or map.
 * @property {"number" | "integer" | "flag" | "text" | "point" | "object" | "list" | "map"
 *   | "actuator" | "extension"} type An actuator or extension is an object of `fields` plus
 *   the fields of the plugin that its `kind` names.
 * @property {number | boolean | string | Point} [default]
 * @property {string} [derived] How the default is worked out, in words, when it is not fixed.
 * @property {number} [low] Least value or component; least length of a list or map.
 * @property {number} [high] Greatest value or component; greatest length of a list, map or text.
 * @property {true} [aboveLow] `low` itself is not allowed.
 * @property {true} [required]
 * @property {true} [cosmetic] Outside the scene's identity.
 * @property {true} [open] An object also takes unlisted keys; a text, other than its choices.
 * @property {true} [ring] The list may end with a copy of its first point, which is not counted.
 * @property {true} [formula] The text is a formula, and may be written as a number.
 * @property {string[]} [choices]
 * @property {string} [unit]
 * @property {string} [help]
 * @property {Field[]} [fields]
 * @property {Field} [item]
 */

/**
 * @typedef {object} FieldTable
 * @property {Field[]} scene The root fields.
 * @property {Language} formulas
 * @property {{ kind: string, help: string, fields: Field[] }[]} actuators
 * @property {{ kind: string, help: string, fields: Field[] }[]} extensions
 */

export {};
