// Wave Jump: grow a Wave, and play the whole path on which its survivors agree.

import { registerController } from "./registry.js";
import { WAVE_PARAMETERS, WaveSearch, waveMemory } from "./wave-search.js";

registerController("wave-jump", {
  label: "Wave Jump",
  help: "Searches like FMC, then plays the whole path that every survivor shares.",
  parameters: WAVE_PARAMETERS,
  worlds: ({ walkers }) => walkers,
  // It needs the ancestry whether or not it is recorded, and may search to twice the horizon.
  memory: ({ walkers, horizon }, descriptor) => waveMemory(walkers, 2 * horizon, descriptor),
  mostFrames: ({ horizon, frames }) => horizon * frames,
  create: (context) => new WaveSearch(context, "shared"),
});
