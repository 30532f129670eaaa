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

int fgc_wave_best_of(const fgc_wave *wave, fgc_flock flock) {
  int best = flock.first;
  for (int walker = best + 1; walker < flock.first + flock.count; walker++) {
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

static float mean_first_action(const fgc_wave *wave, fgc_flock flock, int channel) {
  double sum = 0;
  int living = 0;
  for (int walker = flock.first; walker < flock.first + flock.count; walker++) {
    sum += wave->alive[walker] ? first_action_of(wave, walker)[channel] : 0;
    living += wave->alive[walker];
  }
  return fgc_clamp((float)(sum / living), wave->action_low[channel], wave->action_high[channel]);
}

// With nobody alive in the flock, the one that did best is still worth following.
static void write_first_action(const fgc_wave *wave, int index, float *action) {
  fgc_flock flock = fgc_flock_of(wave, index);
  int best = fgc_wave_best_of(wave, flock);
  fgc_wave_take_channels(wave, index, action, first_action_of(wave, best));
  bool averages = wave->settings.selection == FGC_SELECT_MEAN && wave->alive[best];
  for (int channel = 0; averages && channel < wave->action_size; channel++) {
    if (wave->channel_flocks[channel] == index) {
      action[channel] = mean_first_action(wave, flock, channel);
    }
  }
}

// Leaves the branch of a flock's best walker in the tree's trail, and returns how much of it the
// living share, the leader aside. Branches that have met stay together, so each is followed only up
// to that point.
static int trace_shared_path(fgc_wave *wave, fgc_flock flock) {
  fgc_tree *tree = &wave->tree;
  int last_layer = tree->depth - 1;
  int shared = fgc_tree_trace(tree, last_layer * tree->width + fgc_wave_best_of(wave, flock));
  for (int walker = flock.first; walker < flock.first + flock.count; walker++) {
    if (!wave->alive[walker] || walker == flock.leader) {
      continue;
    }
    int layer = last_layer;
    int place = walker;
    while (layer >= 0 && tree->trail[layer] != layer * tree->width + place) {
      place = tree->sources[layer-- * tree->width + place];
    }
    shared = fgc_min_int(shared, layer + 1);
  }
  return shared;
}

// As far as every flock agrees with itself, and at least one action.
static int write_shared_path(fgc_wave *wave, float *actions, int capacity) {
  int size = wave->action_size;
  int count = wave->tree.depth;
  for (int flock = 0; flock < wave->flocks; flock++) {
    count = fgc_min_int(count, fgc_max_int(trace_shared_path(wave, fgc_flock_of(wave, flock)), 1));
    for (int slot = 0; slot < count && slot < capacity; slot++) {
      fgc_wave_take_channels(wave, flock, actions + slot * size,
                             wave->tree.actions + wave->tree.trail[slot] * size);
    }
  }
  return count;
}

int fgc_wave_plan(fgc_wave *wave, float *actions, int capacity) {
  // When every future of a problem fails, the one that fails last is the answer.
  bool has_answer = wave->iterations > 0 && (wave->living > 0 || wave->engine->scene->has_problem);
  if (has_answer && wave->living > 0 && wave->settings.selection == FGC_SELECT_SHARED) {
    return write_shared_path(wave, actions, capacity);
  }
  if (capacity < 1) {
    return 1;
  }
  memcpy(actions, wave->engine->scene->action_rest, (size_t)wave->action_size * sizeof *actions);
  for (int flock = 0; has_answer && flock < wave->flocks; flock++) {
    write_first_action(wave, flock, actions);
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
  int best = fgc_wave_best_of(wave, (fgc_flock){.count = wave->settings.walkers});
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
