// Fractal Monte Carlo: grow a Wave from the present, and play the first action that it favours.

import { registerController } from "./registry.js";
import { WAVE_PARAMETERS, WaveSearch, waveMemory } from "./wave-search.js";

registerController("fmc", {
  label: "Fractal Monte Carlo",
  help: "Clones the walkers that are well rewarded and unlike the rest, then plays one action.",
  parameters: {
    ...WAVE_PARAMETERS,
    selection: {
      type: "choice",
      label: "Action played",
      help: "The mean first action of the living walkers, or the best walker's.",
      default: "mean",
      choices: [
        { value: "mean", label: "Mean of the living" },
        { value: "best", label: "Best walker" },
      ],
    },
  },
  worlds: ({ walkers }) => walkers,
  memory: ({ walkers, horizon, recording }, descriptor) =>
    waveMemory(walkers, recording ? horizon : 0, descriptor),
  create: (context) => new WaveSearch(context, String(context.settings.selection)),
});
