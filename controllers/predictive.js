// Predictive Sampling (Howell et al., 2022): try the plan beside smooth changes to it, and keep
// whichever is best.

import { registerController, SettingError } from "./registry.js";
import { Shooting } from "./shooting.js";
import {
  notAbove,
  SHOOTING_NEEDS,
  SHOOTING_PARAMETERS,
  sigmaParameter,
} from "./shooting-parameters.js";

/** Held for ever, these channels spin a vehicle. */
const TURNING_CHANNELS = ["torque", "steering"];

/**
 * Moves the plan on by one slot. The new last slot repeats the one before, but goes straight.
 * @param {import("../wasm/sampling.js").Sampler} sampler
 */
function shiftAndStraighten(sampler) {
  sampler.shift();
  const { channels } = sampler.engine;
  const lastSlot = sampler.plan.subarray(sampler.length - channels.length);
  for (const [index, { name }] of channels.entries()) {
    if (TURNING_CHANNELS.includes(name)) lastSlot[index] = 0;
  }
}

/**
 * @param {import("./types.js").Settings} settings
 * @returns {import("./shooting.js").Recipe}
 */
function recipe(settings) {
  const { predictive_knots: knots, predictive_sigma: maxSigma } = settings;
  const minSigma = settings.predictive_min_sigma;
  const parallel = String(settings.team_search) === "parallel";
  return {
    start(sampler, warm) {
      if (warm) shiftAndStraighten(sampler);
      // No kernel here reads the Gaussian. It shows the plan and a typical deviation on the page.
      sampler.mean.set(sampler.plan);
      sampler.sigma.fill(Math.sqrt(minSigma * maxSigma));
    },
    propose(sampler, { count }) {
      sampler.copy(0, "plan");
      sampler.drawSpline({ first: 1, count: count - 1, knots, minSigma, maxSigma });
    },
    learn(sampler) {
      if (parallel) sampler.combine();
      else sampler.copy("plan", sampler.order[0]);
      sampler.copy("mean", "plan");
      return { elites: 1, planned: true };
    },
  };
}

const { team_search } = SHOOTING_PARAMETERS;

registerController("predictive", {
  label: "Predictive Sampling",
  help: "Keeps the best of the current plan and smooth random changes to it.",
  parameters: {
    ...SHOOTING_PARAMETERS,
    team_search: {
      ...team_search,
      help: "Whether several vehicles are searched as one, each in turn, or all at once on their own scores.",
      choices: [...team_search.choices, { value: "parallel", label: "Each for itself" }],
    },
    predictive_knots: {
      type: "integer",
      label: "Knots",
      help: "The corners of each random change. Fewer make it smoother.",
      default: 4,
      min: 1,
      max: 64,
      step: 1,
    },
    predictive_sigma: sigmaParameter(
      "Greatest sigma",
      1,
      "The deviation of the boldest changes; 1 is half the range.",
    ),
    predictive_min_sigma: sigmaParameter(
      "Least sigma",
      0.03,
      "The deviation of the finest changes.",
    ),
  },
  ...SHOOTING_NEEDS,
  validate(settings) {
    notAbove("predictive_min_sigma", "predictive_sigma")(settings);
    if (String(settings.team_search) === "parallel" && settings.guidance === 0) {
      throw new SettingError(
        "guidance",
        'guidance must be above 0 with team_search "parallel": it is each vehicle\'s own score.',
      );
    }
  },
  create: (context) => new Shooting(context, recipe(context.settings)),
});
