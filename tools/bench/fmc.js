// The time of an FMC decision, and the share of it that is not physics.

import { readFileSync } from "node:fs";
import { createController, decisionSeed, Engine, loadModule } from "../../index.js";

/** @import { Planner } from "../../controllers/planner.js" */

const SCENES = ["harvest", "racing"];
const SETTINGS = { walkers: 128, horizon: 16, frames: 6, recording: 1 };

/**
 * The roots that FMC meets as it plays, so that the physics costs what it does in a real run.
 * @param {Planner} planner
 * @param {Engine} world
 * @param {number} count
 */
function playedRoots(planner, world, count) {
  return Array.from({ length: count }, (_, decision) => {
    const root = world.snapshot();
    world.step(planner.decide(root, decisionSeed(7, decision)).action, SETTINGS.frames);
    return root;
  });
}

/**
 * Times each decision whole, as a host sees it: from `begin` to a result with its pruned tree.
 * Each counts at its fastest pass, which is the one least disturbed.
 * @param {Planner} planner
 * @param {Uint8Array[]} roots
 * @param {number} passes
 */
function timeDecisions(planner, roots, passes) {
  const fastest = roots.map(() => ({ ms: Infinity, physicsMs: 0 }));
  planner.engine.profile({ reset: true });
  for (let pass = 0; pass < passes; pass++) {
    for (const [decision, root] of roots.entries()) {
      const start = performance.now();
      planner.decide(root, decisionSeed(7, decision));
      const ms = performance.now() - start;
      const physicsMs = planner.engine.profile({ reset: true }).stepMs;
      if (ms < fastest[decision].ms) fastest[decision] = { ms, physicsMs };
    }
  }
  const totalMs = fastest.reduce((sum, { ms }) => sum + ms, 0);
  const totalPhysicsMs = fastest.reduce((sum, { physicsMs }) => sum + physicsMs, 0);
  return { ms: totalMs / roots.length, outside: 1 - totalPhysicsMs / totalMs };
}

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const module = await loadModule();
  return SCENES.flatMap((id) => {
    const scene = readFileSync(new URL(`../../scenarios/${id}.json`, import.meta.url));
    const planner = createController(module, scene, "fmc", SETTINGS, { recommended: false });
    const world = new Engine(module, scene);
    const roots = playedRoots(planner, world, quick ? 30 : 100);
    const { ms, outside } = timeDecisions(planner, roots, quick ? 5 : 9);
    planner.dispose();
    world.dispose();
    const row = { section: "FMC", name: `${id}, 128 walkers, horizon 16, pruned tree` };
    return [
      { ...row, measure: "decision", value: ms, unit: "ms" },
      { ...row, measure: "outside physics", value: 100 * outside, unit: "%" },
    ];
  });
}
