// Tasks of the DeepMind Control Suite. Its models are read from the folder that FGC_BENCH_SUITE
// names, which is dm_control/suite in that package. An episode is 1,000 frames, each worth 0 to 1.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { importMjcf } from "../../../web/scene/mjcf/model-file.js";

export const SUITE_FRAMES = 1000;

/** Each has its model, the suite's control step, and its reward with our hints. */
const TASKS = {
  cheetah: {
    model: "cheetah",
    physics: { dt: 0.01, substeps: 1 },
    problem: {
      look_ahead: 0.5,
      terms: { task: { reward: "clamp(torso.com_vx / 10, 0, 1)" } },
      hints: { backwards: { cost: "max(-torso.com_vx / 10, 0)" } },
    },
  },
  "walker-run": {
    model: "walker",
    physics: { dt: 0.025, substeps: 5 },
    tumbles: true,
    problem: {
      look_ahead: 0.6,
      let: { standing: "(3 * near(rootz.q + 1.3, 1.2, 100, 0.6) + (1 + cos(rooty.q)) / 2) / 4" },
      terms: { task: { reward: "standing * (5 * clamp(torso.com_vx / 8, 0, 1) + 1) / 6" } },
    },
  },
  hopper: {
    model: "hopper",
    physics: { dt: 0.02, substeps: 4 },
    tumbles: true,
    problem: {
      look_ahead: 1,
      let: { height: "torso.y - foot.y" },
      terms: { task: { reward: "near(height, 0.6, 2, 0) * clamp(torso.com_vx / 2, 0, 1)" } },
      hints: {
        stand: { reward: "clamp(height / 0.7, 0, 1)", weight: 0.5 },
        move: { reward: "min(torso.com_vx / 2, 1)", weight: 0.3 },
      },
    },
  },
};

/**
 * Any way up, with each limited joint anywhere in its range.
 * @param {import("../../../wasm/description.js").SceneDocument} document
 */
function tumbledStart({ joints = [] }) {
  const limited = joints.flatMap(({ name, limits }) =>
    limits ? [[`${name}.q`, `uniform(${limits.join(", ")})`]] : [],
  );
  return { "rooty.q": "uniform(-pi, pi)", ...Object.fromEntries(limited) };
}

/**
 * Null, with a note, when no folder is named.
 * @param {keyof typeof TASKS} name
 */
export function suiteScene(name) {
  const folder = process.env.FGC_BENCH_SUITE;
  if (!folder) {
    console.error(`${name} is left out. Set FGC_BENCH_SUITE to the folder dm_control/suite.`);
    return null;
  }
  const task = TASKS[name];
  const readInclude = (/** @type {string} */ path) => readFileSync(join(folder, path), "utf8");
  const { document } = importMjcf(readInclude(`${task.model}.xml`), { readInclude });
  const start = "tumbles" in task ? { start: tumbledStart(document) } : {};
  const physics = { ...document.physics, ...task.physics };
  return { ...document, physics, problem: { ...task.problem, ...start } };
}
