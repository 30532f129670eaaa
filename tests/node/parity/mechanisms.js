// Two scenes that between them use every part of the mechanisms. Their hashes are pinned.

const limb = (name, position, to) => ({
  name,
  position,
  friction: 0.9,
  shapes: [{ kind: "capsule", from: [0, 0], to, radius: 0.06 }],
});
const TEETH = Array.from({ length: 41 }, (_, i) => [i / 5 - 4, ((i * i) % 7) / 40]);
const ELL = [
  [0, 0],
  [0.8, 0],
  [0.8, 0.2],
  [0.2, 0.2],
  [0.2, 0.6],
  [0, 0.6],
];

/** From the side: a walker on rough ground, among crates, a swing on a moving beam, and a rope. */
export const WORKSHOP = {
  origin: [-4, 0],
  size: [8, 5],
  boundary: [...TEETH, [4, 5], [-4, 5]],
  environment: { flight: true },
  bodies: [
    {
      name: "trunk",
      position: [0, 1.2],
      controlled: true,
      actuator: { kind: "holonomic" },
      thrust: 60,
      shapes: [{ kind: "box", size: [0.8, 0.2], radius: 0.02 }],
    },
    limb("thigh", [-0.3, 1.2], [0, -0.5]),
    limb("shin", [-0.3, 0.7], [0, -0.4]),
    limb("piston", [0.3, 1.1], [0, -0.7]),
    { name: "head", position: [0.5, 1.4], shapes: [{ radius: 0.15 }] },
    { position: [1, 0.3], shapes: [{ kind: "polygon", vertices: ELL }], mass: 0.2 },
    { position: [1.5, 1], shapes: [{ kind: "box", size: [0.4, 0.4] }], mass: 40 },
    { position: [-1, 2], radius: 0.25, restitution: 0.8 },
    { name: "beam", path: { x: "sin(3 * t) - 1", y: "2.5", angle: "t" }, radius: 0.2 },
    limb("swing", [0, 0], [0, -1.2]),
    { position: [-1.5, 0.3], fixed: true, shapes: [{ kind: "box", size: [1, 0.3], angle: -0.4 }] },
  ],
  joints: [
    { body: "thigh", parent: "trunk", limits: [-1, 1], armature: 0.02, motor: { gear: 6 } },
    { body: "shin", parent: "thigh", clockwise: true, motor: { kind: "position", force_limit: 4 } },
    {
      kind: "slider",
      body: "piston",
      parent: "trunk",
      axis: [0.2, 1],
      limits: [-0.2, 0.2],
      stiffness: 80,
      friction: 1,
      motor: { kind: "velocity" },
    },
    { kind: "weld", body: "head", parent: "trunk" },
    { body: "swing", parent: "beam", damping: 0.05 },
  ],
  tethers: [
    { a: 7, to_world: true, anchor_b: [-0.5, 3], rope: true, rigid: true, rest_length: 2 },
    { a: 0, b: 5, anchor_a: [0.4, 0], anchor_b: [0, 0.6], break_force: 40 },
  ],
  problem: { terms: { knocks: { cost: "shin.impact + trunk.com_vx" } } },
};

/** From above, and not thorough: a kart tows a trailer into a block, cargo and the wind. */
export const YARD = {
  size: [8, 6],
  physics: { thorough: false, solver_iterations: 4 },
  bodies: [
    {
      name: "kart",
      position: [3, 3],
      controlled: true,
      thrust: 40,
      actuator: { kind: "holonomic" },
    },
    {
      name: "trailer",
      position: [1.6, 3],
      shapes: [{ kind: "box", size: [1.2, 0.6] }],
      mass: 1,
      wheels: [{ position: [-0.3, 0.3] }, { position: [-0.3, -0.3] }],
    },
    { position: [3.7, 2.8], shapes: [{ kind: "polygon", vertices: ELL }], floor_friction: 0.2 },
    { position: [3, 4.2], radius: 0.3, cargo: true, respawn: true },
  ],
  joints: [{ body: "trailer", parent: "kart", anchor: [1, 0], limits: [-1.2, 1.2] }],
  tethers: [{ a: 0, automatic: true }],
  bases: [{ position: [4.5, 4.5], radius: 1.2 }],
  extensions: [{ kind: "gusting_wind" }],
};
