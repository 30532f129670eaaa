// What a Wave has found: the actions to play, their risk, and the population's measures.
#include <string.h>

#include "api/problem.h"
#include "base/maths.h"
#include "search/wave.h"

enum {
  RISK_SAMPLES = 16,
  RISK_SLOTS = 3,
  RISK_STREAM = 1 << 30 // beyond every iteration's
};

static float standing_of(const fgc_wave *wave, int walker) {
  const uint32_t *row = fgc_engine_row(wave->engine, walker);
  if (wave->engine->scene->has_problem && row[FGC_HEADER_DEATH] != 0) {
    return fgc_failure_score(row[FGC_HEADER_TICK] - wave->root[FGC_HEADER_TICK]);
  }
  return wave->scores[walker];
}

static int best_walker(const fgc_wave *wave) {
  int best = 0;
  for (int walker = 1; walker < wave->settings.walkers; walker++) {
    int livelier = wave->alive[walker] - wave->alive[best];
    if (livelier > 0 || (livelier == 0 && standing_of(wave, walker) > standing_of(wave, best))) {
      best = walker;
    }
  }
  return best;
}

static const float *first_action_of(const fgc_wave *wave, int walker) {
  return wave->first_actions + wave->walkers.origins[walker] * wave->action_size;
}

static float within_bounds(const fgc_wave *wave, int channel, float value) {
  return fgc_clamp(value, wave->action_low[channel], wave->action_high[channel]);
}

static float mean_first_action(const fgc_wave *wave, int channel) {
  double sum = 0;
  for (int walker = 0; walker < wave->settings.walkers; walker++) {
    sum += wave->alive[walker] ? first_action_of(wave, walker)[channel] : 0;
  }
  return (float)(sum / wave->living);
}

// Leaves the best walker's branch in the tree's trail, and returns how much of it all the living
// share. Branches that have met stay together, so each is followed only up to that point.
static int trace_shared_path(fgc_wave *wave) {
  fgc_tree *tree = &wave->tree;
  int last_layer = tree->depth - 1;
  int shared = fgc_tree_trace(tree, last_layer * tree->width + best_walker(wave));
  for (int walker = 0; walker < tree->width; walker++) {
    int layer = last_layer;
    int place = walker;
    while (wave->alive[walker] && layer >= 0 && tree->trail[layer] != layer * tree->width + place) {
      place = tree->sources[layer-- * tree->width + place];
    }
    shared = fgc_min_int(shared, layer + 1);
  }
  return shared;
}

static int write_shared_path(fgc_wave *wave, float *actions, int capacity) {
  int size = wave->action_size;
  int count = fgc_max_int(trace_shared_path(wave), 1);
  for (int slot = 0; slot < count && slot < capacity; slot++) {
    memcpy(actions + slot * size, wave->tree.actions + wave->tree.trail[slot] * size,
           (size_t)size * sizeof(float));
  }
  return count;
}

int fgc_wave_plan(fgc_wave *wave, float *actions, int capacity) {
  int selection = wave->settings.selection;
  bool has_answer = wave->iterations > 0 && (wave->living > 0 || wave->engine->scene->has_problem);
  // When every future of a problem fails, the one that fails last is still worth following.
  selection = wave->living > 0 ? selection : FGC_SELECT_BEST;
  if (has_answer && selection == FGC_SELECT_SHARED) {
    return write_shared_path(wave, actions, capacity);
  }
  const float *best = first_action_of(wave, best_walker(wave));
  for (int channel = 0; channel < wave->action_size && capacity > 0; channel++) {
    float value = 0;
    if (has_answer) {
      value = selection == FGC_SELECT_BEST ? best[channel] : mean_first_action(wave, channel);
    }
    actions[channel] = within_bounds(wave, channel, value);
  }
  return 1;
}

// Fills [RISK_SAMPLES][RISK_SLOTS][action_size]: the selected action, then a random one twice.
static void draw_continuations(fgc_wave *wave, float *actions) {
  fgc_random random = fgc_random_seeded(wave->seed, RISK_STREAM);
  int size = wave->action_size;
  fgc_wave_plan(wave, actions, 1);
  for (int sample = 0; sample < RISK_SAMPLES; sample++) {
    float *slots = actions + sample * RISK_SLOTS * size;
    for (int channel = 0; channel < size; channel++) {
      float low = wave->action_low[channel];
      float drawn = low + (wave->action_high[channel] - low) * fgc_random_uniform(&random);
      slots[channel] = actions[channel];
      slots[size + channel] = drawn;
      slots[2 * size + channel] = drawn;
    }
  }
}

float fgc_wave_risk(fgc_wave *wave) {
  if (!fgc_wave_require_begun(wave)) {
    return -1;
  }
  if (!wave->risk_engine) {
    wave->risk_engine = fgc_engine_create(wave->engine->scene, RISK_SAMPLES, 1, 0);
  }
  size_t bytes = sizeof(float) * RISK_SAMPLES * RISK_SLOTS * (size_t)wave->action_size;
  float *actions = wave->risk_engine ? fgc_allocate(bytes) : NULL;
  if (!actions) {
    return -1;
  }
  fgc_set_physics(wave->risk_engine, fgc_engine_physics(wave->engine));
  fgc_copy_settings(wave->risk_engine, wave->engine);
  draw_continuations(wave, actions);
  fgc_advance advance = {.count = RISK_SAMPLES,
                         .slots = RISK_SLOTS,
                         .frames = wave->settings.frames,
                         .actions = actions,
                         .root = wave->root};
  fgc_engine_advance(wave->risk_engine, &advance);
  fgc_release(actions);
  int deaths = 0;
  for (int sample = 0; sample < RISK_SAMPLES; sample++) {
    deaths += wave->risk_engine->dead[sample];
  }
  return (float)deaths / RISK_SAMPLES;
}

void fgc_wave_measures(const fgc_wave *wave, float *measures) {
  double sum = 0;
  for (int walker = 0; walker < wave->settings.walkers; walker++) {
    sum += wave->alive[walker] ? wave->walkers.returns[walker] : 0;
  }
  int best = best_walker(wave);
  measures[FGC_WAVE_ITERATIONS] = (float)wave->iterations;
  measures[FGC_WAVE_LIVING] = (float)wave->living;
  measures[FGC_WAVE_CLONES] = (float)wave->clones;
  measures[FGC_WAVE_BEST_WALKER] = (float)best;
  measures[FGC_WAVE_BEST_RETURN] = wave->walkers.returns[best];
  measures[FGC_WAVE_MEAN_RETURN] = wave->living > 0 ? (float)(sum / wave->living) : 0;
}

void fgc_wave_cloud(const fgc_wave *wave, float *poses) {
  const fgc_engine *engine = wave->engine;
  for (int walker = 0; walker < wave->settings.walkers; walker++) {
    fgc_read_poses(engine->scene, fgc_engine_row(engine, walker), poses + walker * wave->pose_size);
  }
}
