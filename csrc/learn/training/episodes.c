// Playing a generation's episodes, a slice at a time.
#include <string.h>

#include "api/inputs.h"
#include "base/random.h"
#include "learn/training/training.h"
#include "physics/block.h"

// Actions in a slice. After each, the inputs are sampled and the living worlds close ranks.
enum {
  SLICE_SLOTS = 20
};

// Starts may fail, so they are made on the caller's thread, where the failure can be read.
static bool start_heats(fgc_training *training) {
  fgc_random random = fgc_random_seeded(training->seed, 2 * (uint32_t)training->generation + 1);
  training->slots = (training->episode_slots - 1) / fgc_episode_divisor(training->generation) + 1;
  bool varied = fgc_training_setting(training, "varied_starts") != 0;
  for (int i = 0; i < training->heat_count; i++) {
    uint32_t seed = (uint32_t)fgc_random_bits(&random);
    if (!(varied ? fgc_reset_varied : fgc_reset)(training->heats[i].engine, 0, seed)) {
      return false;
    }
  }
  return true;
}

static void begin_episode(const fgc_training *training, int index) {
  fgc_heat *heat = &training->heats[index];
  fgc_gather(heat->engine, (const int32_t[FGC_HEAT_WORLDS]){0});
  fgc_draw_candidates(training, index);
  memset(heat->input_sums, 0, 2 * (size_t)training->policy->network.input_count * sizeof(double));
  memset(&heat->tally, 0, sizeof heat->tally);
}

static void sample_inputs(const fgc_policy *policy, fgc_heat *heat) {
  int count = policy->network.input_count;
  fgc_read_inputs(heat->engine, heat->inputs);
  for (int world = 0; world < FGC_HEAT_WORLDS; world++) {
    // A world that has just died counts, or episodes shorter than a slice would leave no samples.
    if (heat->engine->frames_advanced[world] == 0) {
      continue;
    }
    heat->tally.input_samples++;
    for (int i = 0; i < count; i++) {
      double offset = (double)heat->inputs[world * count + i] - policy->mean[i];
      heat->input_sums[2 * (ptrdiff_t)i] += offset;
      heat->input_sums[2 * i + 1] += offset * offset;
    }
  }
}

static void play_slice(void *context, int index, int worker) {
  const fgc_training *training = context;
  fgc_heat *heat = &training->heats[index];
  fgc_engine *engine = heat->engine;
  if (training->slot == 0) {
    begin_episode(training, index);
  }
  fgc_policy_pilot pilot = fgc_pilot_for(training->policy);
  pilot.own_weights = heat->weights;
  pilot.weight_stride = training->weight_stride;
  pilot.lane_weights =
      training->lane_weights + (ptrdiff_t)worker * FGC_MOST_PACKS * training->weight_stride;
  int slots_left = training->slots - training->slot;
  float hints[FGC_HEAT_WORLDS * SLICE_SLOTS];
  fgc_advance advance = {.count = FGC_HEAT_WORLDS,
                         .slots = fgc_min_int(slots_left, SLICE_SLOTS),
                         .frames = training->policy->frames,
                         .pilot = &pilot.pilot,
                         .slot_hints = hints,
                         .pays_final_hints = slots_left <= SLICE_SLOTS,
                         .guidance = heat->guidance,
                         .skips_own_hints = fgc_training_setting(training, "hints") == 0};
  fgc_engine_advance(engine, &advance);
  for (int world = 0; world < FGC_HEAT_WORLDS; world++) {
    float score = engine->rewards[world];
    for (int slot = 0; slot < advance.slots; slot++) {
      score += hints[world * advance.slots + slot];
    }
    heat->tally.scores[world] +=
        score + (advance.pays_final_hints ? engine->final_hints[world] : 0);
    heat->tally.rewards[world] += engine->rewards[world];
    heat->tally.lived[world] += engine->frames_advanced[world];
  }
  sample_inputs(training->policy, heat);
}

static bool any_alive(const fgc_training *training) {
  for (int i = 0; i < training->heat_count * FGC_HEAT_WORLDS; i++) {
    if (!training->heats[i / FGC_HEAT_WORLDS].engine->dead[i % FGC_HEAT_WORLDS]) {
      return true;
    }
  }
  return false;
}

static bool evolve(fgc_training *training) {
  if (training->slot == 0 && !start_heats(training)) {
    return false;
  }
  fgc_pool_run(training->pool, play_slice, training, training->heat_count);
  training->slot += SLICE_SLOTS;
  if (training->slot >= training->slots || !any_alive(training)) {
    training->slot = 0;
    fgc_learn_from_heats(training);
  }
  return true;
}

int fgc_training_advance(fgc_training *training) {
  if (!fgc_has_trained(training) &&
      !(fgc_has_evolved(training) ? fgc_fit_value : evolve)(training)) {
    return FGC_TRAINING_FAILED;
  }
  return fgc_has_trained(training) ? FGC_TRAINING_DONE : FGC_TRAINING_PAUSED;
}
