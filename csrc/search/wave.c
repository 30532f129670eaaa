// One iteration of the Wave: clone, choose actions, step, and remember.
#include "search/wave.h"

#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/maths.h"
#include "world/guidance.h"

void fgc_wave_count_living(fgc_wave *wave) {
  int living = 0;
  for (int walker = 0; walker < wave->settings.walkers; walker++) {
    bool world_lives = fgc_engine_row(wave->engine, walker)[FGC_HEADER_DEATH] == 0;
    bool alive = world_lives && fgc_is_finite(wave->scores[walker]);
    wave->alive[walker] = alive;
    living += alive;
  }
  wave->living = living;
}

bool fgc_wave_begin(fgc_wave *wave, const uint8_t *root, size_t size, uint32_t seed) {
  fgc_engine *engine = wave->engine;
  if (!fgc_broadcast(engine, root, size)) {
    return false;
  }
  if (fgc_wave_remembers(wave)) {
    fgc_wave_remember(wave, fgc_engine_row(engine, 0));
  }
  memcpy(wave->root, fgc_engine_row(engine, 0), (size_t)engine->row_stride * sizeof *wave->root);
  wave->route_warning = fgc_guidance_warning(engine, &wave->additions.guidance, wave->root);
  wave->begun = true;
  wave->seed = seed;
  wave->iterations = 0;
  wave->clones = 0;
  wave->tree.depth = 0;
  for (int walker = 0; walker < wave->settings.walkers; walker++) {
    wave->walkers.returns[walker] = 0;
    wave->walkers.hints[walker] = 0;
    wave->scores[walker] = 0;
    wave->walkers.origins[walker] = walker;
    wave->sources[walker] = walker;
  }
  fgc_wave_count_living(wave);
  return true;
}

static bool shares_a_path(const fgc_wave *wave, fgc_flock flock) {
  int shared = -1;
  for (int walker = flock.first; walker < flock.first + flock.count; walker++) {
    if (!wave->alive[walker] || walker == flock.leader) {
      continue;
    }
    if (shared >= 0 && wave->walkers.origins[walker] != shared) {
      return false;
    }
    shared = wave->walkers.origins[walker];
  }
  return true;
}

static bool flocks_share_paths(const fgc_wave *wave) {
  bool shared = true;
  for (int flock = 0; shared && flock < wave->flocks; flock++) {
    shared = shares_a_path(wave, fgc_flock_of(wave, flock));
  }
  return shared;
}

static bool is_over(const fgc_wave *wave) {
  const fgc_wave_settings *settings = &wave->settings;
  double cost = (double)settings->walkers * settings->frames;
  if (wave->living == 0 || fgc_frames_left(wave->engine) < cost) {
    return true;
  }
  if (wave->iterations >= fgc_wave_most_iterations(settings)) {
    return true;
  }
  return wave->iterations >= settings->horizon && flocks_share_paths(wave);
}

static void clone_walkers(fgc_wave *wave) {
  fgc_walkers from = wave->walkers;
  fgc_walkers to = wave->spare_walkers;
  int size = wave->action_size;
  for (int walker = 0; walker < wave->settings.walkers; walker++) {
    int source = wave->sources[walker];
    to.returns[walker] = from.returns[source];
    to.hints[walker] = from.hints[source];
    to.origins[walker] = from.origins[source];
    for (int channel = 0; channel < size; channel++) {
      to.actions[walker * size + channel] = from.actions[source * size + channel];
    }
  }
  wave->walkers = to;
  wave->spare_walkers = from;
  fgc_gather(wave->engine, wave->sources);
}

static void choose_actions(fgc_wave *wave, fgc_random *random) {
  if (wave->iterations > 0 && wave->settings.inertial) {
    fgc_wave_perturb_actions(wave, random);
  } else {
    fgc_wave_draw_actions(wave, random);
  }
  if (fgc_wave_remembers(wave)) {
    fgc_wave_follow_plan(wave);
  }
  if (wave->iterations == 0) {
    size_t count = (size_t)wave->settings.walkers * (size_t)wave->action_size;
    memcpy(wave->first_actions, wave->walkers.actions, count * sizeof(float));
  }
}

static void step_walkers(fgc_wave *wave) {
  const fgc_engine *engine = wave->engine;
  bool hinted = fgc_wave_is_hinted(wave);
  fgc_advance advance = {.count = wave->settings.walkers,
                         .slots = 1,
                         .frames = wave->settings.frames,
                         .actions = wave->walkers.actions,
                         .slot_hints = hinted ? wave->step_hints : NULL,
                         .pays_final_hints = hinted,
                         .guidance = wave->additions.guidance};
  fgc_engine_advance(wave->engine, &advance);
  for (int walker = 0; walker < advance.count; walker++) {
    wave->walkers.returns[walker] += engine->rewards[walker];
    wave->scores[walker] = wave->walkers.returns[walker];
    if (hinted) {
      wave->walkers.hints[walker] += wave->step_hints[walker];
      wave->scores[walker] += wave->walkers.hints[walker] + engine->final_hints[walker];
    }
  }
  fgc_wave_count_living(wave);
}

static void grow_tree(fgc_wave *wave) {
  fgc_tree *tree = &wave->tree;
  size_t width = (size_t)tree->width;
  size_t action_size = (size_t)tree->action_size;
  size_t first = (size_t)tree->depth++ * width;
  memcpy(tree->sources + first, wave->sources, width * sizeof(int32_t));
  memcpy(tree->returns + first, wave->walkers.returns, width * sizeof(float));
  memcpy(tree->actions + first * action_size, wave->walkers.actions,
         width * action_size * sizeof(float));
  fgc_wave_cloud(wave, tree->poses + first * (size_t)tree->pose_size);
  for (size_t walker = 0; walker < width; walker++) {
    tree->dead[first + walker] = !wave->alive[walker];
  }
}

static void iterate(fgc_wave *wave) {
  // A stream for each iteration leaves no random state to save. Stream 0 is the worlds'.
  fgc_random random = fgc_random_seeded(wave->seed, 1 + (uint32_t)wave->iterations);
  // At first the walkers are all alike, so none would clone.
  if (wave->iterations > 0) {
    fgc_wave_choose_sources(wave, &random);
    clone_walkers(wave);
  }
  choose_actions(wave, &random);
  step_walkers(wave);
  if (fgc_wave_keeps_ancestry(wave)) {
    grow_tree(wave);
  }
  wave->iterations++;
}

int fgc_wave_advance(fgc_wave *wave) {
  if (!fgc_wave_require_begun(wave)) {
    return -1;
  }
  if (is_over(wave)) {
    return 1;
  }
  fgc_counters *counters = &wave->engine->counters;
  double start = counters->timed ? fgc_milliseconds() : 0;
  iterate(wave);
  counters->plan_iterations++;
  counters->plan_milliseconds += counters->timed ? fgc_milliseconds() - start : 0;
  return is_over(wave);
}

static uint32_t scramble(uint32_t bits) {
  bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
  return bits ^ (bits >> 16);
}

uint32_t fgc_decision_seed(uint32_t seed, uint32_t decision) {
  return scramble(scramble(seed + 0x9e3779b9U) + decision);
}
