// fgc-native run: an episode planned by Fractal Monte Carlo.
#include "episode.h"
#include "fmc_settings.h"

#include <stdlib.h>

static int run(const native_arguments *arguments) {
  loaded_scene loaded = load_scene(arguments->operands[0]);
  fgc_wave_settings settings = fmc_settings(member(loaded.description, "scene"), arguments);
  episode self = start_episode(&loaded, &settings, seed_option(arguments), arguments);
  finish_episode(&self, 0, false);
  end_episode(&self);
  unload_scene(&loaded);
  return EXIT_SUCCESS;
}

const native_command run_command = {
    .name = "run",
    .usage = "SCENE [--seed N] [--frames N] [--goal METRIC=TARGET] [--set KEY=VALUE]... "
             "[--threads N] [--physics N]",
    .help = "Plans an episode with Fractal Monte Carlo, and prints the same actions and hash as\n"
            "fgc run SCENE --controller fmc --json.",
    .operand_count = 1,
    .run = run,
};
