// fgc-native rate: measures how fast a batch steps, gathers and saves.
#include "clock.h"
#include "input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

// Uniform actions leave a kart nearly still. Flat out, vehicles keep meeting walls and each other.
static void narrow_to_flat_out(const cJSON *channel, double *low, double *high) {
  const char *role = cJSON_GetStringValue(member(channel, "role"));
  if (strcmp(role, "brake") == 0) {
    *high = *low;
  } else if (strcmp(role, "throttle") == 0) {
    *low = *high / 2;
  }
}

static float *random_actions(const cJSON *channels, size_t count, bool flat_out) {
  float *actions = allocate(count, sizeof *actions);
  const cJSON *channel = channels->child;
  for (size_t i = 0; i < count; i++) {
    double low = number_or(channel, "low", 0);
    double high = number_or(channel, "high", 0);
    if (flat_out) {
      narrow_to_flat_out(channel, &low, &high);
    }
    actions[i] = (float)(low + uniform((uint32_t)i) * (high - low));
    channel = channel->next ? channel->next : channels->child;
  }
  return actions;
}

static double stepping_seconds(fgc_engine *engine, const float *actions, int frames, int rollouts) {
  int worlds = fgc_world_count(engine);
  size_t batch = (size_t)worlds * fgc_action_size(engine);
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
  fgc_release(start);
  return seconds;
}

// Bytes of rows a second. Each world takes its neighbour's row, so none stays in place.
static double gather_rate(fgc_engine *engine, int repeats) {
  int worlds = fgc_world_count(engine);
  int32_t *sources = allocate(worlds, sizeof *sources);
  for (int world = 0; world < worlds; world++) {
    sources[world] = (world + 1) % worlds;
  }
  double started = seconds_now();
  for (int i = 0; i < repeats; i++) {
    require(fgc_gather(engine, sources));
  }
  double seconds = seconds_now() - started;
  fgc_release(sources);
  return (double)repeats * worlds * fgc_row_words(engine) * sizeof(uint32_t) / seconds;
}

// Bytes of snapshots a second, their checksums included.
static double snapshot_rate(fgc_engine *engine, int repeats) {
  int worlds = fgc_world_count(engine);
  size_t size = fgc_snapshot_size(engine, worlds);
  uint8_t *bytes = allocate(size, 1);
  double started = seconds_now();
  for (int i = 0; i < repeats; i++) {
    require(fgc_snapshot(engine, 0, worlds, bytes));
  }
  double seconds = seconds_now() - started;
  fgc_release(bytes);
  return (double)repeats * (double)size / seconds;
}

static void measure(fgc_engine *engine, const float *actions, int frames, int rollouts) {
  double seconds = stepping_seconds(engine, actions, frames, rollouts);
  double done = fgc_simulated_frames(engine);
  char hash[17];
  require(fgc_hash(engine, fgc_world_count(engine) - 1, hash));
  double gathered = gather_rate(engine, rollouts * ROLLOUT_STEPS);
  double saved = snapshot_rate(engine, rollouts * ROLLOUT_STEPS);
  printf("{\"lanes\":%d,\"worldFrames\":%.0f,\"seconds\":%.6f,\"worldFramesPerSecond\":%.0f,"
         "\"gatherBytesPerSecond\":%.0f,\"snapshotBytesPerSecond\":%.0f,\"hash\":\"%s\"}\n",
         fgc_lane_count(), done, seconds, done / seconds, gathered, saved, hash);
}

static int run(const native_arguments *arguments) {
  loaded_scene loaded = load_scene(arguments->operands[0]);
  int worlds = (int)integer_option(arguments, "worlds", 256, 1, FGC_MAX_WORLDS);
  int frames = (int)integer_option(arguments, "frames", 6, 1, FGC_MAX_STEP_FRAMES);
  int rollouts = (int)integer_option(arguments, "rollouts", 20, 1, INT32_MAX / ROLLOUT_STEPS);
  bool flat_out = integer_option(arguments, "flat-out", 0, 0, 1) != 0;
  fgc_engine *engine =
      fgc_engine_create(loaded.scene, worlds, threads_option(arguments), seed_option(arguments));
  require(engine && fgc_set_physics(engine, physics_option(arguments)));
  size_t count = (size_t)worlds * fgc_action_size(engine) * ROLLOUT_STEPS;
  float *actions = random_actions(member(loaded.description, "channels"), count, flat_out);
  measure(engine, actions, frames, rollouts);
  fgc_release(actions);
  fgc_engine_destroy(engine);
  unload_scene(&loaded);
  return EXIT_SUCCESS;
}

const native_command rate_command = {
    .name = "rate",
    .usage = "SCENE [--worlds N] [--frames N] [--rollouts N] [--threads N] [--seed N] "
             "[--flat-out 0|1] [--physics N]",
    .help = "Times 20 rollouts of 256 worlds, each of 32 random actions held for 6 frames, then\n"
            "as many gathers and snapshots as steps. Prints world-frames and bytes per second as\n"
            "JSON. Flat out, the throttle stays above half and the brake off.",
    .operand_count = 1,
    .run = run,
};
