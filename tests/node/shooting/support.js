import { createController, decisionSeed } from "../../../controllers/index.js";
import { Engine, loadModule } from "../../../wasm/index.js";

export const module = await loadModule();
export const SHOOTERS = ["cem", "icem", "mppi", "dial", "cma", "predictive"];

export const drone = (position) => ({
  controlled: true,
  position,
  drag: 1,
  actuator: { kind: "holonomic" },
});

/** Two vehicles of different kinds, with a wall between them and their first gate. */
export const COURSE = {
  size: [40, 24],
  holes: [
    [
      [13, 8],
      [15, 8],
      [15, 16],
      [13, 16],
    ],
  ],
  bodies: [drone([8, 10]), { controlled: true, position: [8, 14], actuator: { kind: "kart" } }],
  gates: [
    { position: [24, 12], radius: 2 },
    { position: [4, 4], radius: 2 },
  ],
};

export const SMALL = { walkers: 40, horizon: 6, frames: 4 };

/** A world and a planner for it, both freed when test `t` ends. */
export function setUp(
  t,
  scene,
  id,
  settings,
  { on = module, threads = 1, recommended = false } = {},
) {
  const world = new Engine(on, scene);
  const planner = createController(on, scene, id, settings, { threads, recommended });
  t.after(() => {
    planner.dispose();
    world.dispose();
  });
  return { world, planner };
}

/** Plays decisions `first` to `end - 1`, and returns the world's hash. */
export function play({ world, planner }, end, first = 0) {
  for (let decision = first; decision < end; decision++) {
    const { action } = planner.decide(world.snapshot(), decisionSeed(7, decision));
    world.step(action, planner.settings.frames);
  }
  return world.hash();
}
