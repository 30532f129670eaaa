// The state of a Wave, shared by the files that advance it, read it and save it.
#ifndef FGC_SEARCH_WAVE_H
#define FGC_SEARCH_WAVE_H

#include "api/wave.h"
#include "base/lanes.h"
#include "base/random.h"
#include "search/tree.h"
#include "world/engine.h"
#include "world/poses.h"

// What is added to the published search. docs/learn/wave.md describes each.
typedef struct {
  fgc_guidance guidance;
  float memory;   // the share of the walkers that follow the last plan
  bool in_flocks; // each vehicle is searched by walkers of its own
} fgc_wave_additions;

// Walkers that clone only one another.
typedef struct {
  int first, count;
  int leader; // the one that plays the remembered plan as it is, and never clones; or -1
} fgc_flock;

// What a walker carries beside its row, and hands on when it is cloned.
typedef struct {
  float *returns;   // [walkers]: the reward summed from the root
  float *hints;     // [walkers]: likewise the hints that are paid along the way
  int32_t *origins; // [walkers]: which of `first_actions` it descends from
  float *actions;   // [walkers][action_size]: the last one played
} fgc_walkers;

// The working arrays of one flock's cloning, each [walkers] unless marked.
typedef struct {
  float *observations; // [worlds][observation_size]
  int32_t *seats;      // who sits in each slot once the elites have taken the first ones
  int32_t *living;     // the slots in which someone living sits
  int32_t *companions;
  float *distances, *returns, *fitness;
} fgc_cloning;

struct fgc_wave {
  fgc_engine *engine;
  fgc_wave_settings settings;
  fgc_wave_additions additions;
  int action_size, pose_size;
  int flocks;
  int32_t *channel_flocks;   // [action_size]: the flock that searches each
  const char *route_warning; // about the root, or NULL

  // With the engine's rows, this is all that a checkpoint holds.
  bool begun;
  uint32_t seed;
  int iterations;
  int clones;
  uint32_t *root;       // [row_stride]
  float *first_actions; // [walkers][action_size]
  float *plan;          // [horizon][action_size], if it remembers one
  fgc_walkers walkers;
  float *scores; // [walkers]: the return and all hints, the final ones as if it stopped here
  fgc_tree tree; // grown only if fgc_wave_keeps_ancestry

  uint8_t *alive; // [walkers]: the world lives, and its score is finite
  int living;

  fgc_cloning cloning;
  float *step_hints; // [walkers]
  int32_t *sources;  // [worlds]: the walker that each one continues from
  fgc_walkers spare_walkers;
  float *action_low, *action_high; // [FGC_MAX_LANES][action_size], to line up with any lanes

  fgc_engine *risk_engine; // made when first needed
  uint8_t *memory;
};

fgc_wave *fgc_wave_create_with(fgc_engine *engine, const fgc_wave_settings *settings,
                               const fgc_wave_additions *additions);

// Whether a walker's score differs from its return.
static inline bool fgc_wave_is_hinted(const fgc_wave *wave) {
  return wave->engine->scene->hint_count > 0 || wave->additions.guidance.weight > 0;
}

static inline bool fgc_wave_remembers(const fgc_wave *wave) {
  return wave->additions.memory > 0 || wave->flocks > 1;
}

static inline bool fgc_wave_keeps_ancestry(const fgc_wave *wave) {
  return wave->settings.recording != FGC_RECORDING_OFF ||
         wave->settings.selection == FGC_SELECT_SHARED || fgc_wave_remembers(wave);
}

static inline fgc_flock fgc_flock_of(const fgc_wave *wave, int index) {
  int first = index * wave->settings.walkers / wave->flocks;
  int end = (index + 1) * wave->settings.walkers / wave->flocks;
  bool led = wave->additions.memory > 0 && end - first > 1;
  return (fgc_flock){first, end - first, led ? end - 1 : -1};
}

static inline void fgc_wave_take_channels(const fgc_wave *wave, int flock, float *to,
                                          const float *from) {
  for (int i = 0; i < wave->action_size; i++) {
    to[i] = wave->channel_flocks[i] == flock ? from[i] : to[i];
  }
}

static inline int fgc_wave_most_iterations(const fgc_wave_settings *settings) {
  return settings->selection == FGC_SELECT_SHARED ? 2 * settings->horizon : settings->horizon;
}

bool fgc_wave_require_begun(const fgc_wave *wave);

// Sets `alive` and `living` from the rows and the scores.
void fgc_wave_count_living(fgc_wave *wave);

// The living walker with the highest score; failing that, the best of the dead.
int fgc_wave_best_of(const fgc_wave *wave, fgc_flock flock);

// Sets `sources` and `clones`. Someone must be alive.
void fgc_wave_choose_sources(fgc_wave *wave, fgc_random *random);

// Replace every walker's action, or add noise to it.
void fgc_wave_draw_actions(fgc_wave *wave, fgc_random *random);
void fgc_wave_perturb_actions(fgc_wave *wave, fgc_random *random);

// Sets `plan` for a search from the next root, from the tree and the scores of the last.
void fgc_wave_remember(fgc_wave *wave, const uint32_t *next_root);

// Draws the actions just chosen toward that plan.
void fgc_wave_follow_plan(fgc_wave *wave);

#endif
