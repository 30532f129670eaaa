// Every method that an outside program can call. This table gives the validation of their
// parameters, the schemas of the MCP tools, and the manual's table (`make scene-reference`).

import { DEFAULT_SEED, MAX_SEED } from "../../wasm/arguments.js";
import { FIGURE_LIMITS, FIGURE_VIEWS } from "../figures/options.js";

/**
 * A JSON Schema.
 * @typedef {{ type?: string | string[], description?: string, enum?: string[],
 *   properties?: Record<string, Schema>, required?: string[], [keyword: string]: unknown }} Schema
 */

/**
 * @typedef {object} Method
 * @property {string} help
 * @property {Schema & { type: "object", properties: Record<string, Schema> }} parameters
 * @property {boolean} changes It changes the run, so on a page the program must have control.
 */

export const MOST_CALL_FRAMES = 1_000_000;
const MOST_FUTURES = 1024;
const { poses, width } = FIGURE_LIMITS;

/** @type {(properties: Record<string, Schema>, required?: string[]) => Method["parameters"]} */
export const object = (properties, required = []) => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
  additionalProperties: false,
});

/** @type {(description: string) => Schema} */
const text = (description) => ({ type: "string", minLength: 1, description });

/** @type {(description: string, minimum: number, maximum?: number) => Schema} */
const whole = (description, minimum, maximum = 2 ** 31 - 1) => ({
  type: "integer",
  minimum,
  maximum,
  description,
});

/** @type {(description: string, each?: Schema) => Schema} */
const byName = (description, each = { type: "number" }) => ({
  type: "object",
  additionalProperties: each,
  description,
});

/** @type {(names: string[]) => Schema} */
const numbers = (names) =>
  object(Object.fromEntries(names.map((name) => [name, { type: "number" }])));

/** @type {(description: string) => Schema} */
const sceneOf = (description) => ({ type: ["object", "string"], description });

const SCENE = sceneOf("A scene document, its JSON text, the path of its file, or a preset's id.");
const FRAMES = whole("How many frames. Default: 1.", 1, MOST_CALL_FRAMES);
const UNTIL = text("A formula. Stop as soon as it holds, such as `cart.x > 2`.");
const ACTION = {
  type: "array",
  items: { type: "number" },
  description: "One number for each channel, clamped to its bounds. Default: each at rest.",
};
const INCLUDE = {
  type: "array",
  items: { type: "string", enum: ["world", "readouts", "inputs"] },
  description:
    "Add to the observation: `world` (vehicles, pickups, tethers and contacts), `readouts` " +
    "(each formula of the problem), `inputs` (what a policy sees).",
};
const CHOICE = {
  controller: text("The planner's id, from now on. At first it is the scene's recommendation."),
  settings: byName(
    "Its settings, from now on. The scene's recommendations fill in the rest. A `policy` is the " +
      "path of its file, or its text.",
    {
      type: ["number", "boolean", "string"],
    },
  ),
};

/** @type {Record<string, Method>} */
export const METHODS = {
  check: {
    help: "Checks a scene without opening it. Returns `valid` and `diagnostics`, each with its path.",
    parameters: object({ scene: SCENE }, ["scene"]),
    changes: false,
  },
  open: {
    help: "Starts a new run and a new recording. Returns what `describe` does, and an observation.",
    parameters: object(
      {
        scene: SCENE,
        seed: whole(`Seeds the world and the planner. Default: ${DEFAULT_SEED}.`, 0, MAX_SEED),
        parameters: byName("Values for the parameters of the scene's problem."),
        physics: whole("An earlier version of the physics. Default: the newest.", 1),
      },
      ["scene"],
    ),
    changes: true,
  },
  describe: {
    help:
      "Returns the run's `name`, `seed`, `dt`, `channels`, `maxFrames`, `controller`, `settings`, " +
      "`weights`, `parameters`, `hints` and `warnings`.",
    parameters: object({
      scene: {
        type: "string",
        enum: ["authored", "resolved"],
        description: "Add the `scene`: as it was written, or with every default filled in.",
      },
    }),
    changes: false,
  },
  observe: {
    help:
      "Returns an observation: `tick`, `hash`, named `bodies` and `joints`, `variables`, the `goal`, " +
      "and the `reward`, `terms` and `events` since the last observation.",
    parameters: object({ include: INCLUDE }),
    changes: false,
  },
  evaluate: {
    help: "Returns the `value` of a formula in the present world.",
    parameters: object({ formula: text("Any formula over the scene's names.") }, ["formula"]),
    changes: false,
  },
  step: {
    help: "Holds an action for some frames. Returns an observation, with why it `stopped`.",
    parameters: object({ action: ACTION, frames: FRAMES, until: UNTIL, include: INCLUDE }),
    changes: true,
  },
  plan: {
    help:
      "Asks a built-in planner, and moves nothing. Returns its first `action` with its `frames`, " +
      "and all its `actions`. Stepping them is the same as `run`.",
    parameters: object(CHOICE),
    changes: true,
  },
  run: {
    help:
      "Lets a built-in planner play until any given condition holds; with none, until the " +
      "scene's goal. Returns an observation, with why it `stopped`.",
    parameters: object({
      frames: whole("Stop after this many frames. Default: `maxFrames`.", 1, MOST_CALL_FRAMES),
      tick: whole("Stop at this tick.", 0),
      goal: {
        ...object({ metric: { type: "string" }, target: { type: "number" } }, ["metric", "target"]),
        type: ["boolean", "object"],
        description: "Stop at the scene's goal (`true`), or once a `metric` reaches a `target`.",
      },
      until: UNTIL,
      ...CHOICE,
      include: INCLUDE,
    }),
    changes: true,
  },
  stop: {
    help: "Interrupts each `step`, `plan`, `run` or `wait` sent before it. It does not wait its turn.",
    parameters: object({}),
    changes: false,
  },
  wait: {
    help: "Waits until the user of a page has handed control back. Returns an observation.",
    parameters: object({ include: INCLUDE }),
    changes: false,
  },
  shove: {
    help: "Gives a body an impulse at its centre. Returns an observation.",
    parameters: object(
      {
        body: { type: ["string", "integer"], description: "Its name, or its index." },
        x: { type: "number", description: "Newton-seconds. Default: 0." },
        y: { type: "number", description: "Newton-seconds. Default: 0." },
      },
      ["body"],
    ),
    changes: true,
  },
  set: {
    help: "Sets all the given values, or none. The others stay. Returns an observation.",
    parameters: object({
      weights: byName("The weights of reward terms, by name."),
      parameters: byName("The parameters of the problem."),
      hints: byName("The weights of its hints."),
      variables: byName("Its variables."),
      bodies: byName(
        "For each free body, any of `x`, `y`, `vx`, `vy`, `angle` and `omega`.",
        numbers(["x", "y", "vx", "vy", "angle", "omega"]),
      ),
      joints: byName("For each joint, its `q`, its `v` or both.", numbers(["q", "v"])),
    }),
    changes: true,
  },
  edit: {
    help: "Carries the world into a scene that differs only in its formulas. Returns as `open` does.",
    parameters: object({ scene: SCENE }, ["scene"]),
    changes: true,
  },
  snapshot: {
    help: "Returns the world's `frame`, its `hash` and its `snapshot`, a .fgcs file in base64.",
    parameters: object({ path: text("Write the file here, and leave it out of the result.") }),
    changes: false,
  },
  restore: {
    help: "Replaces the world with one of three, and goes on recording. Returns an observation.",
    parameters: object({
      snapshot: text("From `snapshot` or `fork`."),
      path: text("A .fgcs file."),
      frame: whole("Any `frame` of this run's recording.", 0),
    }),
    changes: true,
  },
  fork: {
    help:
      "Copies the world, and plays other actions in each copy. The run stays as it is. Returns " +
      "`futures`: the state, `reward`, `terms` and `snapshot` that each ends with.",
    parameters: object(
      {
        futures: {
          type: "array",
          minItems: 1,
          maxItems: MOST_FUTURES,
          items: { type: "array", items: object({ action: ACTION, frames: FRAMES }) },
          description: "For each copy, a list of `{ action, frames }`.",
        },
        snapshot: text("Copy this world instead of the present one."),
      },
      ["futures"],
    ),
    changes: false,
  },
  save: {
    help: "Writes the recording of everything since `open`. Given only a `format`, returns it as base64 `data`.",
    parameters: object({
      path: text("The file."),
      format: {
        type: "string",
        enum: ["fgcrec", "fgclab", "csv"],
        description: "Default: as the path ends, or else `fgcrec`.",
      },
    }),
    changes: true,
  },
  save_scene: {
    help: "Writes a scene as JSON, if it is valid. Returns its `path`.",
    parameters: object(
      { path: text("The file."), scene: sceneOf("As for `open`. Default: the open one.") },
      ["path"],
    ),
    changes: false,
  },
  verify: {
    help: "Simulates a recording again. Returns the verdict, whose `status` is `verified` if it agrees.",
    parameters: object({ path: text("A saved recording. Default: this run's.") }),
    changes: false,
  },
  draw: {
    help: "Draws the arena, paths and fading poses. Returns `format`, and `data`: SVG, or PNG in base64.",
    parameters: object({
      path: text("Write the picture here, and leave it out of the result."),
      format: {
        type: "string",
        enum: ["svg", "png"],
        description: "Default: as the path ends, or else `svg`.",
      },
      from: whole("The first frame. Default: 0.", 0),
      to: whole("The last frame. Default: the present one.", 0),
      poses: whole(
        "How many moments to draw. Default: as many as there is room for.",
        poses[0],
        poses[1],
      ),
      width: whole("In pixels. Default: 800.", width[0], width[1]),
      view: {
        type: "string",
        enum: [...FIGURE_VIEWS],
        description: "The whole arena, or only where things moved.",
      },
    }),
    changes: false,
  },
};
