// The cross-entropy method: fit a Gaussian to the best samples, and draw from it again.

import { registerController } from "./registry.js";
import { Shooting } from "./shooting.js";
import {
  fractionParameter,
  notAbove,
  SHOOTING_NEEDS,
  SHOOTING_PARAMETERS,
  share,
  sigmaParameter,
} from "./shooting-parameters.js";

/**
 * @param {import("./types.js").Settings} settings
 * @returns {import("./shooting.js").Recipe}
 */
function recipe(settings) {
  return {
    start(sampler, warm) {
      if (warm) sampler.shift();
      if (warm && settings.cem_warm_start) sampler.mean.set(sampler.plan);
      else sampler.mean.fill(0);
      sampler.sigma.fill(settings.cem_sigma);
    },
    propose(sampler, { count, round, warm }) {
      sampler.drawGaussian({ count });
      if (round === 0 && warm && settings.cem_warm_start) sampler.copy(0, "plan");
    },
    learn(sampler, { count }) {
      const elites = Math.max(share(settings.cem_elite_fraction, count), 1);
      sampler.refit({ elites, minSigma: settings.cem_min_sigma });
      return { elites };
    },
  };
}

registerController("cem", {
  label: "Cross-entropy (CEM)",
  help: "Refits a Gaussian over action sequences to the best of each round.",
  parameters: {
    ...SHOOTING_PARAMETERS,
    cem_elite_fraction: fractionParameter(
      "Elite fraction",
      0.15,
      "The share of samples that the Gaussian is refitted to; at least one is.",
    ),
    cem_sigma: sigmaParameter("Sigma", 1, "Each decision's first deviation; 1 is half the range."),
    cem_min_sigma: sigmaParameter("Least sigma", 0.03, "The floor under the refitted deviation."),
    cem_warm_start: {
      type: "boolean",
      label: "Warm start",
      help: "Start each decision from the last plan instead of the channels' midpoints.",
      default: false,
    },
  },
  ...SHOOTING_NEEDS,
  validate: notAbove("cem_min_sigma", "cem_sigma"),
  create: (context) => new Shooting(context, recipe(context.settings)),
});
