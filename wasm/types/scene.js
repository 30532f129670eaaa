/**
 * A scene, as authored and as the compiler resolves it. Types only; docs/look-up/scene-reference.md
 * gives the meaning and range of each field.
 */

/** @import { Formula, ProblemDocument } from "../problem.js" */
/** @import { JointDocument, ResolvedJoint, ResolvedShape, ShapeFields, Wheel } from "./mechanism.js" */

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
 * @property {import("../sensors.js").SensorDocument[]} [sensors]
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

export {};
