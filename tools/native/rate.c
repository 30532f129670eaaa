// fgc-native rate: measures how fast a batch steps.
#include "clock.h"
#include "input.h"

#include <stdio.h>
#include <stdlib.h>

// A rollout is this many steps from the scene's start, each under actions of its own.
enum {
  ROLLOUT_STEPS = 32
};

// A Weyl sequence through a mixer, which other languages' benchmarks can repeat exactly.
static double uniform(uint32_t index) {
  uint32_t x = (index + 1) * 0x9e3779b9U;
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return (x ^ (x >> 16)) / 4294967296.0;
}

static float *random_actions(const cJSON *channels, size_t count) {
  float *actions = allocate(count, sizeof *actions);
  const cJSON *channel = channels->child;
  for (size_t i = 0; i < count; i++) {
    double low = number_or(channel, "low", 0);
    double high = number_or(channel, "high", 0);
    actions[i] = (float)(low + uniform((uint32_t)i) * (high - low));
    channel = channel->next ? channel->next : channels->child;
  }
  return actions;
}

static void measure(fgc_engine *engine, const cJSON *channels, int frames, int rollouts) {
  int worlds = fgc_world_count(engine);
  size_t batch = (size_t)worlds * fgc_action_size(engine);
  float *actions = random_actions(channels, batch * ROLLOUT_STEPS);
  uint32_t *start = allocate((size_t)worlds * fgc_row_words(engine), sizeof *start);
  require(fgc_get_rows(engine, 0, worlds, start));

  double started = seconds_now();
  for (int rollout = 0; rollout < rollouts; rollout++) {
    require(fgc_set_rows(engine, 0, worlds, start));
    for (int step = 0; step < ROLLOUT_STEPS; step++) {
      require(fgc_step(engine, actions + step * batch, frames, NULL));
    }
  }
  double seconds = seconds_now() - started;

  char hash[17];
  require(fgc_hash(engine, worlds - 1, hash));
  double done = fgc_simulated_frames(engine);
  printf("{\"lanes\":%d,\"worldFrames\":%.0f,\"seconds\":%.6f,\"worldFramesPerSecond\":%.0f,"
         "\"hash\":\"%s\"}\n",
         fgc_lane_count(), done, seconds, done / seconds, hash);
  fgc_release(start);
  fgc_release(actions);
}

static int run(const native_arguments *arguments) {
  loaded_scene loaded = load_scene(arguments->operands[0]);
  int worlds = (int)integer_option(arguments, "worlds", 256, 1, FGC_MAX_WORLDS);
  int frames = (int)integer_option(arguments, "frames", 6, 1, FGC_MAX_STEP_FRAMES);
  int rollouts = (int)integer_option(arguments, "rollouts", 20, 1, INT32_MAX);
  fgc_engine *engine =
      fgc_engine_create(loaded.scene, worlds, threads_option(arguments), seed_option(arguments));
  require(engine != NULL);
  measure(engine, member(loaded.description, "channels"), frames, rollouts);
  fgc_engine_destroy(engine);
  unload_scene(&loaded);
  return EXIT_SUCCESS;
}

const native_command rate_command = {
    .name = "rate",
    .usage = "SCENE [--worlds N] [--frames N] [--rollouts N] [--threads N] [--seed N]",
    .help = "Times 20 rollouts of 256 worlds, each of 32 random actions held for 6 frames, and\n"
            "prints the world-frames per second as JSON.",
    .operand_count = 1,
    .run = run,
};
