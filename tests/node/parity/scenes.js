// Scenes that press on every part of the engine at once. Their hashes are pinned, so they change
// only together with tests/fixtures/parity.json. `shows` lists what must happen in some world.

import { SURVEY } from "../sensors/scenes.js";
import { WORKSHOP, YARD } from "./mechanisms.js";
import { REGATTA } from "./problem-scene.js";

const box = (width, height) => [
  [-width / 2, -height / 2],
  [width / 2, -height / 2],
  [width / 2, height / 2],
  [-width / 2, height / 2],
];
const WEDGE = [
  [-0.6, -0.4],
  [0.7, -0.3],
  [0.1, 0.6],
];
const BOULDER = [
  [0.8, 0],
  [0.45, 0.65],
  [-0.3, 0.7],
  [-0.75, 0.1],
  [-0.5, -0.6],
  [0.3, -0.7],
];
const SHAPES = [
  { vertices: box(1.2, 0.8) },
  { radius: 0.45 },
  { vertices: WEDGE },
  { vertices: BOULDER },
];

const around = ([x, y], vertices) => vertices.map(([dx, dy]) => [x + dx, y + dy]);
const zones = (radius, ...positions) => positions.map((position) => ({ position, radius }));
const vehicle = (position, fields) => ({ position, controlled: true, ...fields });
const kart = (position, fields) =>
  vehicle(position, {
    thrust: 25,
    drag: 0.4,
    actuator: { kind: "kart", brake_deceleration: 3 },
    ...fields,
  });

/** `count` bodies in rows of `columns`, each made by `make(position, index)`. */
const grid = (count, columns, [left, bottom], spacing, make) =>
  Array.from({ length: count }, (_, index) =>
    make(
      [left + (index % columns) * spacing, bottom + Math.floor(index / columns) * spacing],
      index,
    ),
  );

const TWIN_THRUSTERS = {
  kind: "thrusters",
  thrusters: [
    { position: [-0.4, -0.3], direction: [1, 0.2], force: 22 },
    { position: [-0.4, 0.3], direction: [1, -0.2], force: 22, reversible: true },
  ],
};

export const SCENES = {
  // For the thorough solver: a tower of ever heavier crates, and a row of lively balls, are rammed.
  tower: {
    shows: ["wallFrames", "collisions"],
    scene: {
      size: [10, 8],
      environment: { flight: true },
      bodies: [
        vehicle([4, 0.6], {
          mass: 200,
          thrust: 4000,
          restitution: 1,
          actuator: { kind: "holonomic" },
        }),
        ...[0, 1, 2, 3].map((level) => ({
          position: [2 + level / 16, level + 0.5],
          vertices: [
            [-0.5, -0.5],
            [0.5, -0.5],
            [0.5, 0.5],
            [-0.5, 0.5],
          ],
          mass: 8 ** level,
        })),
        ...[6, 7, 8].map((x) => ({ position: [x, 0.5], radius: 0.5, restitution: 0.9 })),
      ],
    },
  },
  // Hulls and circles fall into a funnel, stack, fall asleep, and are ploughed by two vehicles.
  pile: {
    shows: ["wallFrames", "collisions"],
    scene: {
      size: [14, 14],
      boundary: [
        [4, 0],
        [10, 0],
        [14, 5],
        [14, 14],
        [0, 14],
        [0, 5],
      ],
      environment: { flight: true },
      bodies: [
        vehicle([5, 12], { thrust: 30, actuator: { kind: "holonomic" } }),
        vehicle([9, 12], { vertices: box(1.4, 0.8), actuator: TWIN_THRUSTERS }),
        ...grid(8, 4, [4.3, 2.5], 1.8, (position, index) => ({
          position,
          angle: index * 0.7,
          mass: 0.3 + index * 0.4,
          friction: 0.1 + index * 0.1,
          restitution: (index % 3) * 0.3,
          ...SHAPES[index % SHAPES.length],
        })),
      ],
    },
  },

  // A hook on a cable catches rocks, and drags them past a pillar into a base.
  quarry: {
    shows: ["wallFrames", "catches", "deliveries"],
    scene: {
      task: "harvest",
      size: [16, 12],
      holes: [around([11, 7], BOULDER)],
      keep_delivered_rocks: true,
      environment: { flight: true, downward_gravity: 3 },
      gravity: [{ position: [4, 2], strength: 25, softening: 1.5 }],
      bases: zones(4, [3, 2]),
      bodies: [
        vehicle([8, 6], { angle: 1.5, thrust: 24 }),
        { position: [8, 2], vertices: BOULDER, mass: 0.6, cargo: true },
        { position: [10, 1.5], vertices: WEDGE, mass: 0.4, cargo: true },
        { position: [6, 3], radius: 0.5, mass: 0.5, cargo: true },
      ],
      tethers: [{ a: 0, automatic: true, hook_range: 2.2, rest_length: 2, break_force: 40 }],
    },
  },

  // One kart: the scene that takes the lone-contact path through the solver.
  lap: {
    shows: ["wallFrames", "gates"],
    scene: {
      size: [16, 10],
      holes: [around([8, 5], box(6, 1.5))],
      gates: zones(2.5, [12, 2], [13, 8], [3, 8], [3, 2]),
      bodies: [kart([7, 2], { velocity: [6, 0] })],
    },
  },

  // Enough bodies for neighbour lists, and for the cap on contacts to matter round the large one.
  crowd: {
    shows: ["wallFrames", "collisions"],
    scene: {
      size: [12, 12],
      gravity: [{ position: [6, 9], strength: 60 }],
      bodies: [
        { position: [6, 9.5], radius: 1.8, mass: 20 },
        ...grid(35, 9, [1.2, 1], 1.2, (position, index) =>
          index % 6 === 0
            ? kart(position, { radius: 0.4, angle: index })
            : { position, radius: 0.25 },
        ),
      ],
    },
  },

  // Pickups, storage, breaking tethers and respawns all draw on the world's random numbers.
  orchard: {
    shows: ["collisions", "pickups", "deliveries"],
    scene: {
      size: [12, 10],
      respawn_seconds: 0.2,
      cargo: { capacity: 2, unload_seconds: 0.3 },
      refineries: zones(3, [4, 5]),
      bases: zones(2.5, [9.5, 5]),
      pickups: zones(0.8, [2, 2], [3, 7], [5, 4], [6, 8], [8, 2], [4, 3]),
      bodies: [
        vehicle([3, 5], { thrust: 20, actuator: { kind: "holonomic" } }),
        vehicle([5, 6], { thrust: 20, actuator: { action_multipliers: { torque: 0.5 } } }),
        { position: [6.5, 5], vertices: WEDGE, velocity: [2, 0], cargo: true, respawn: true },
        { position: [6, 2], cargo: true },
      ],
      tethers: [
        { a: 0, automatic: true, break_force: 12 },
        { a: 1, b: 3, stiffness: 400 },
      ],
    },
  },

  // Worlds die at different frames, beside living ones in the same vector.
  convoy: {
    shows: ["gates", "dead"],
    scene: {
      task: "tandem",
      size: [22, 16],
      physics: { dt: 0.02, substeps: 3, solver_iterations: 5, lethal_walls: true },
      gates: zones(3, [13, 11], [19, 11]),
      formation_pairs: [{ a: 0, b: 2, distance: 2 }],
      bodies: grid(3, 2, [12, 10], 1.6, (position, index) =>
        vehicle(position, { angle: index, drag: 1.5 }),
      ),
    },
  },

  // An actuator and a world extension that keep state in the row, and draw random numbers.
  plugins: {
    shows: ["wallFrames", "collisions"],
    scene: {
      size: [9, 7],
      extensions: [{ kind: "gusting_wind", velocity: [3, -1], gust: 5, gust_seconds: 0.4 }],
      bodies: [
        vehicle([3, 3], { vertices: WEDGE, actuator: { kind: "lagged_motor", lag: 0.2 } }),
        vehicle([5, 4], { angle: 3, actuator: { kind: "lagged_motor", initial_power: 1 } }),
        { position: [7, 2], vertices: BOULDER },
      ],
    },
  },

  // Bodies at one point, a tether of no length, and a grain at 500 m/s.
  degenerate: {
    shows: ["wallFrames", "collisions"],
    scene: {
      size: [8, 8],
      bodies: [
        vehicle([4, 4]),
        { position: [4, 4] },
        { position: [2, 2], vertices: box(1, 1) },
        { position: [2, 2], vertices: box(1, 1) },
        { position: [6, 6], radius: 0.01, mass: 0.001, restitution: 1, velocity: [400, 300] },
      ],
      tethers: [{ a: 2, b: 3, rest_length: 0 }],
    },
  },
  workshop: { shows: ["wallFrames", "collisions"], scene: WORKSHOP },
  yard: { shows: ["collisions"], scene: YARD },
  regatta: { shows: ["collisions", "dead"], scene: REGATTA },
  survey: { shows: ["collisions"], scene: SURVEY },
};

/** The published method, spelled out so that the settings sized for a scene do not move a pin. */
const PLAIN_FMC = {
  frames: 6,
  elites: 0,
  distance_coef: 1,
  reward_coef: 1,
  noise: 0.2,
  memory: 0,
  team_search: "joint",
  guidance: 0,
  selection: "mean",
};

/** Whole FMC episodes, as options of `runEpisode`. */
export const EPISODES = {
  lap: {
    goal: { metric: "gates", target: 12 },
    maxFrames: 900,
    settings: { ...PLAIN_FMC, walkers: 37, horizon: 8, selection: "best" },
  },
  quarry: {
    goal: { metric: "deliveries", target: 5 },
    maxFrames: 150,
    // Enough walkers that each iteration is shared among the threads.
    settings: { ...PLAIN_FMC, walkers: 403, horizon: 3, elites: 2 },
  },
  convoy: {
    goal: { metric: "survival", target: 100 },
    maxFrames: 100,
    settings: {
      ...PLAIN_FMC,
      walkers: 19,
      horizon: 5,
      frames: 15,
      inertial: false,
      distance_coef: 0.7,
    },
  },
  // Hints steer it, and some of its walkers fail.
  regatta: {
    goal: { metric: "survival", target: 90 },
    maxFrames: 90,
    settings: { ...PLAIN_FMC, walkers: 21, horizon: 6, elites: 1 },
  },
};
