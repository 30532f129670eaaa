// The plan that a Wave remembers from its last search, and the walkers that follow it.
#include <string.h>

#include "base/maths.h"
#include "search/wave.h"

static float *planned_action(const fgc_wave *wave, int slot) {
  return wave->plan + fgc_min_int(slot, wave->settings.horizon - 1) * wave->action_size;
}

// Takes a flock's channels from its best branch, less the actions that have been played since.
static void remember_branch(fgc_wave *wave, int flock, int played) {
  fgc_tree *tree = &wave->tree;
  int best = fgc_wave_best_of(wave, fgc_flock_of(wave, flock));
  int depth = fgc_tree_trace(tree, (tree->depth - 1) * tree->width + best);
  for (int slot = 0; slot < wave->settings.horizon; slot++) {
    int node = tree->trail[fgc_min_int(played + slot, depth - 1)];
    fgc_wave_take_channels(wave, flock, planned_action(wave, slot),
                           tree->actions + node * wave->action_size);
  }
}

void fgc_wave_remember(fgc_wave *wave, const uint32_t *next_root) {
  uint32_t frames = next_root[FGC_HEADER_TICK] - wave->root[FGC_HEADER_TICK];
  uint32_t played = frames / (uint32_t)wave->settings.frames;
  if (wave->begun && wave->tree.depth > 0 && played <= (uint32_t)wave->tree.depth) {
    for (int flock = 0; flock < wave->flocks; flock++) {
      remember_branch(wave, flock, (int)played);
    }
    return;
  }
  for (int slot = 0; slot < wave->settings.horizon; slot++) {
    memcpy(planned_action(wave, slot), wave->engine->scene->action_rest,
           (size_t)wave->action_size * sizeof(float));
  }
}

// A follower keeps its offset from the plan, and takes only a share of its random change.
static void follow(fgc_wave *wave, int walker, float boldness) {
  int size = wave->action_size;
  const float *planned = planned_action(wave, wave->iterations);
  const float *planned_before = planned;
  const float *before = planned;
  if (wave->iterations > 0) {
    planned_before = planned_action(wave, wave->iterations - 1);
    before = wave->spare_walkers.actions + wave->sources[walker] * size;
  }
  float *action = wave->walkers.actions + walker * size;
  for (int i = 0; i < size; i++) {
    float offset = (before[i] - planned_before[i]) + boldness * (action[i] - before[i]);
    action[i] = fgc_clamp(planned[i] + offset, wave->action_low[i], wave->action_high[i]) + 0.0F;
  }
}

// Leaves the walker only its own flock's channels; the leader, none.
static void keep_to_plan(fgc_wave *wave, int walker, int flock) {
  const float *planned = planned_action(wave, wave->iterations);
  float *action = wave->walkers.actions + walker * wave->action_size;
  for (int i = 0; i < wave->action_size; i++) {
    action[i] = wave->channel_flocks[i] == flock ? action[i] : planned[i];
  }
}

void fgc_wave_follow_plan(fgc_wave *wave) {
  for (int index = 0; index < wave->flocks; index++) {
    fgc_flock flock = fgc_flock_of(wave, index);
    float followers = wave->additions.memory * (float)flock.count;
    for (int place = 0; place < flock.count; place++) {
      int walker = flock.first + flock.count - 1 - place;
      if ((float)place < followers) {
        follow(wave, walker, (float)place / followers);
      }
      if (wave->flocks > 1 || walker == flock.leader) {
        keep_to_plan(wave, walker, walker == flock.leader ? -1 : index);
      }
    }
  }
}
