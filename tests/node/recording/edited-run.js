// A small problem, and a run of it in which everything that can change does.
import { editedEngine } from "../../../web/recording/run.js";
import { startRun, step } from "./support.js";

/** A puck that is paid to be at `mark`, which also sets where it starts. */
export const PUCK = {
  name: "Puck",
  size: [40, 10],
  bodies: [
    { name: "puck", position: [5, 5], controlled: true, drag: 2, actuator: { kind: "holonomic" } },
  ],
  problem: {
    parameters: { mark: { value: 8, range: [2, 38] } },
    start: { "puck.x": "mark - 3" },
    let: { miss: "abs(puck.x - mark)" },
    variables: { peak: { next: "max(peak, puck.speed)" }, age: { next: "age + 1" } },
    terms: { near: { cost: "miss", weight: 0.5 } },
    hints: { calm: { cost: "puck.speed", weight: 0.1 } },
    fail: { strayed: "puck.y > 8" },
    goal: { when: "miss < 0.5" },
  },
};

export const withProblem = (changes) => ({ ...PUCK, problem: { ...PUCK.problem, ...changes } });

/** More variables, terms and parameters, in another order. */
export const WIDER = withProblem({
  parameters: { price: { value: 2, range: [0, 5] }, ...PUCK.problem.parameters },
  variables: { spent: { start: "100", next: "spent + price" }, ...PUCK.problem.variables },
  terms: { toll: { cost: "price" }, ...PUCK.problem.terms },
});

const NARROWER = withProblem({ variables: { age: { next: "age + 1" } }, terms: {} });

/** Edits at frames 101 and 262, in different chunks; the last frame is 282. */
export function editedRun() {
  const run = startRun(PUCK);
  const { recorder } = run;
  const edit = (scene) => {
    run.engine = editedEngine(run.engine, JSON.stringify(scene));
    recorder.edit(run.engine, JSON.stringify(scene));
  };
  recorder.apply(step([0.3, 0, 0], 50));
  recorder.apply({ kind: "parameters", parameters: { mark: 7.1 } });
  recorder.apply(step([0.3, 0, 0], 50));
  recorder.apply({ kind: "weights", weights: { near: 9 } });
  edit(WIDER);
  recorder.apply({ kind: "weights", weights: { toll: 3 } });
  recorder.apply(step([0.2, 0, 0.1], 160));
  edit(NARROWER);
  recorder.apply({ kind: "parameters", parameters: { mark: 30 } });
  recorder.apply(step([-0.2, 0, 0], 20));
  return run;
}
