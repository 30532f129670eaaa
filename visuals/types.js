// The plain data that the view takes and gives. This file has no code.

/** @typedef {import("../wasm/description.js").ResolvedScene} Scene */
/** @typedef {import("../wasm/types/scene.js").ResolvedBody} Body */
/** @typedef {import("../wasm/description.js").Channel} Channel */
/** @typedef {import("../wasm/description.js").Place} Place */
/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number]} Triple */

/**
 * The part of a decoded world that is drawn.
 * @typedef {object} World
 * @property {number} tick
 * @property {boolean} dead
 * @property {{ body?: number } | null} [death]
 * @property {ArrayLike<number>[]} bodies Each is x, y, vx, vy, angle, omega.
 * @property {ArrayLike<number>[]} [joints] Each is q, v.
 * @property {{ active: boolean, locked: boolean, touchingWall: boolean }[]} bodyStates
 * @property {{ body: number, gates: number, load: number, returning: boolean }[]} vehicles
 * @property {{ a: number, b: number, length: number }[]} tethers
 * @property {{ x: number, y: number, active: boolean }[]} pickups
 */

/** @typedef {(Record<string, number> | null)[]} Readings For each sensor; null hides it. */

/** @typedef {import("../controllers/types.js").Paths} Paths */
/**
 * @typedef {Pick<import("../controllers/types.js").SearchTree,
 *   "count" | "parents" | "poses" | "returns" | "dead" | "best">} Tree
 */

/**
 * The part of a search that is drawn.
 * @typedef {object} Thinking
 * @property {Paths | null} [paths]
 * @property {Tree | null} [tree]
 * @property {Float32Array | null} [cloud] [count][2 × traces]
 */

/**
 * The chosen plan, played out.
 * @typedef {object} Plan
 * @property {Float32Array} path [point][2 × traces]
 * @property {Float32Array[]} [moments] Poses, [body][x, y, angle], evenly spaced in time.
 */

/**
 * What a scene's description adds to it. `channels` let actions light flames and turn wheels, and
 * `traces` are the vehicles when omitted.
 * @typedef {{ channels?: Channel[], traces?: Place[], marks?: Place[],
 *   sensors?: import("../wasm/sensors.js").Sensor[] }} Described
 */

/**
 * "3d" is a perspective view: tilted over the ground, or side-on in flight. "2d" is the flat map.
 * @typedef {"2d" | "3d"} CameraMode
 */

/** @typedef {"high" | "medium" | "low"} QualityName */

/**
 * CSS pixels at each edge that the host covers, and that Whole arena keeps clear.
 * @typedef {{ top: number, right: number, bottom: number, left: number }} Insets
 */

/**
 * What the host draws over the world, in world coordinates.
 * @typedef {object} HostMarks
 * @property {number[]} [selection] Bodies to ring.
 * @property {Point[]} [handles]
 * @property {{ points: Point[], closed?: boolean }[]} [outlines]
 * @property {[Point, Point] | null} [box] Opposite corners.
 * @property {{ body: number, grip?: Point, to: Point } | null} [arrow] From a point on a body, as for
 *   a shove.
 * @property {number | null} [node] The tree node whose branch is highlighted.
 */

/**
 * @typedef {object} ViewOptions
 * @property {import("./names.js").StyleName} [style]
 * @property {CameraMode} [cameraMode]
 * @property {Partial<import("./names.js").Layers>} [layers]
 * @property {QualityName | "auto"} [quality]
 * @property {boolean} [reducedMotion] The system's preference when omitted.
 * @property {() => void} [onContextLost] Drawing stops until the context is restored.
 * @property {() => void} [onContextRestored]
 */

/**
 * @typedef {object} Statistics
 * @property {number} frames Frames drawn so far.
 * @property {number} fps Frames drawn in the last second; 0 at rest.
 * @property {number} submitMs CPU time to prepare and submit a frame, not GPU time.
 * @property {number} drawCalls
 * @property {number} triangles
 * @property {number} geometries Held on the GPU, as are the next two.
 * @property {number} textures
 * @property {number} programs
 * @property {QualityName} quality
 * @property {boolean} idle No frame is due.
 */

/**
 * What is known of the frame being drawn, beside its world.
 * @typedef {object} FrameInfo
 * @property {number} time Displayed simulation seconds. It stays 0 under reduced motion.
 * @property {Float32Array} poses [body][x, y, angle], interpolated.
 * @property {Set<number>} activeGates The gates that some vehicle must reach next.
 * @property {boolean} preview The scene is shown as authored, with no run.
 * @property {number} pixel Metres per CSS pixel at the centre of the view.
 */

/**
 * One piece of a model. A model faces +x with z up, and a body of radius 0.8 shows it at full size.
 * The kit parts of a scene file are parts too.
 * @typedef {object} Part
 * @property {"box" | "sphere" | "cylinder" | "cone" | "ring"} [shape]
 * @property {number[]} [size]
 * @property {import("three").BufferGeometry} [geometry] In place of a shape.
 * @property {number[]} [position]
 * @property {number[]} [rotation]
 * @property {string} [color] The vehicle's own colour when omitted.
 * @property {boolean | number} [emissive] True, or a share from 0 to 1, for a part that shines.
 * @property {"thrust" | "steer" | "wheel" | "rotor" | "load" | "steered-wheel"} [motion]
 * @property {number[]} [pivot] What the motion turns about; the part's position when omitted.
 */

/** @typedef {(visual: import("../wasm/types/scene.js").Visual, tools: Pick<Studio, "three">) => Part[]} ModelFactory */

/**
 * @typedef {object} Environment
 * @property {import("three").Object3D} group In world metres, with z up from the floor. The view
 *   frees its geometries, materials and textures when the scene changes.
 * @property {boolean} [replacesGates] True when the environment draws the gates itself.
 * @property {(state: World, info: FrameInfo) => void} [update] Called before each drawn frame.
 */

/**
 * @typedef {object} Studio What a factory may draw with.
 * @property {typeof import("three")} three The view's own copy, for a plugin, which cannot import it.
 * @property {import("./palette.js").Palette} palette The colours of the current style.
 * @property {import("./draw/materials.js").Materials} materials
 */

/** @typedef {(scene: Scene, studio: Studio) => Environment} EnvironmentFactory */

export {};
