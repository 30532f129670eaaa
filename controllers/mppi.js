// Model predictive path integral control (Williams et al., 2017): move the mean to an average of
// its samples, weighted by a softmax of their scores.

import { registerController } from "./registry.js";
import { Shooting } from "./shooting.js";
import {
  fractionParameter,
  SHOOTING_NEEDS,
  SHOOTING_PARAMETERS,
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
      if (!settings.mppi_warm_start) sampler.mean.fill(0);
      sampler.sigma.fill(settings.mppi_sigma);
    },
    propose(sampler, { count }) {
      // The correction needs the samples as they were drawn. Rollouts clip their own copies.
      sampler.drawGaussian({ count, beta: settings.mppi_beta, clip: false });
    },
    learn(sampler) {
      const effectiveSamples = sampler.weigh({
        temperature: settings.mppi_temperature,
        relative: Boolean(settings.mppi_relative),
        correction: settings.mppi_correction,
      });
      sampler.average();
      sampler.copy("plan", "mean");
      return { effectiveSamples, planned: true };
    },
  };
}

registerController("mppi", {
  label: "Path integral (MPPI)",
  help: "Moves a mean plan to a reward-weighted average of its samples.",
  parameters: {
    ...SHOOTING_PARAMETERS,
    mppi_temperature: {
      label: "Temperature",
      help: "The drop in score that divides a sample's weight by e. Lower is greedier.",
      default: 1,
      min: 0.0001,
      max: 100000,
      step: 0.1,
    },
    mppi_relative: {
      type: "boolean",
      label: "Relative temperature",
      help: "Measure the temperature in gaps between the best score and the upper quartile.",
      default: false,
    },
    mppi_sigma: sigmaParameter("Sigma", 0.5, "The fixed deviation; 1 is half the range."),
    mppi_beta: {
      label: "Noise colour",
      help: "The exponent of the noise's spectrum: 0 is white, and higher is smoother.",
      default: 0,
      min: 0,
      max: 8,
      step: 0.25,
    },
    mppi_correction: fractionParameter(
      "Sampling correction",
      1,
      "The weight of the pull toward mid-range, which for a kart is half brake.",
    ),
    mppi_warm_start: {
      type: "boolean",
      label: "Warm start",
      help: "Start each decision from the last plan instead of the channels' midpoints.",
      default: true,
    },
  },
  ...SHOOTING_NEEDS,
  create: (context) => new Shooting(context, recipe(context.settings)),
});
