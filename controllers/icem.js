// iCEM (Pinneri et al., 2020): CEM with noise that is smooth in time, a memory of elites, and a
// population that shrinks from round to round.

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
  const { walkers } = settings;
  const eliteCount = Math.max(share(settings.icem_elite_fraction, walkers), 1);
  const keptCount = share(settings.icem_keep_fraction, eliteCount);
  return {
    start(sampler, warm) {
      if (warm) sampler.shift(keptCount);
      sampler.sigma.fill(settings.icem_sigma);
    },
    population(round) {
      // A product, since Math.pow may differ between browsers.
      let divisor = 1;
      for (let i = 0; i < round; i++) divisor *= settings.icem_decay;
      return Math.min(walkers, Math.max(2 * eliteCount, Math.floor(walkers / divisor)));
    },
    propose(sampler, { count, round, last, warm }) {
      const kept = warm ? Math.min(keptCount, count - 1) : 0;
      sampler.drawKept({ count: kept, newTail: round === 0 });
      sampler.drawGaussian({ first: kept, count: count - kept, beta: settings.icem_beta });
      if (last && count > 1) sampler.copy(count - 1, "mean");
    },
    learn(sampler, { count }) {
      // In a round that was cut short, the elites are still at most its better half.
      const elites = Math.min(eliteCount, count === walkers ? count : Math.ceil(count / 2));
      sampler.refit({ elites, memory: settings.icem_alpha, minSigma: settings.icem_min_sigma });
      sampler.keep(Math.min(keptCount, count));
      return { elites };
    },
  };
}

registerController("icem", {
  label: "Improved cross-entropy (iCEM)",
  help: "CEM with smooth noise, remembered elites and a shrinking population.",
  parameters: {
    ...SHOOTING_PARAMETERS,
    icem_elite_fraction: fractionParameter(
      "Elite fraction",
      0.1,
      "The share of samples that the Gaussian is refitted to; at least one is.",
    ),
    icem_keep_fraction: fractionParameter(
      "Kept fraction",
      0.3,
      "The share of the elites that the next round tries again.",
    ),
    icem_decay: {
      label: "Population decay",
      help: "Divides the samples each round, down to twice the elites.",
      default: 1.25,
      min: 1,
      max: 10,
      step: 0.05,
    },
    icem_beta: {
      label: "Noise colour",
      help: "The exponent of the noise's spectrum: 0 is white, and higher is smoother.",
      default: 2,
      min: 0,
      max: 8,
      step: 0.25,
    },
    icem_alpha: fractionParameter(
      "Momentum",
      0.1,
      "How much of the old mean and deviation a refit keeps.",
    ),
    icem_sigma: sigmaParameter(
      "Sigma",
      0.5,
      "Each decision's first deviation; 1 is half the range.",
    ),
    icem_min_sigma: sigmaParameter("Least sigma", 0.01, "The floor under the refitted deviation."),
  },
  ...SHOOTING_NEEDS,
  validate: notAbove("icem_min_sigma", "icem_sigma"),
  create: (context) => new Shooting(context, recipe(context.settings)),
});
