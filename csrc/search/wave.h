// The state of a Wave, shared by the files that advance it, read it and save it.
#ifndef FGC_SEARCH_WAVE_H
#define FGC_SEARCH_WAVE_H

#include "api/wave.h"
#include "base/lanes.h"
#include "base/random.h"
#include "search/tree.h"
#include "world/engine.h"
#include "world/poses.h"

// What a walker carries beside its row, and hands on when it is cloned.
typedef struct {
  float *returns;   // [walkers]: the reward summed from the root
  float *hints;     // [walkers]: likewise the hints that are paid every frame
  int32_t *origins; // [walkers]: which of `first_actions` it descends from
  float *actions;   // [walkers][action_size]: the last one played
} fgc_walkers;

// The working arrays of one cloning, each [walkers] unless marked.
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
  int action_size, pose_size;

  // With the engine's rows, this is all that a checkpoint holds.
  bool begun;
  uint32_t seed;
  int iterations;
  int clones;
  uint32_t *root;       // [row_stride]
  float *first_actions; // [walkers][action_size]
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

static inline bool fgc_wave_keeps_ancestry(const fgc_wave_settings *settings) {
  return settings->recording != FGC_RECORDING_OFF || settings->selection == FGC_SELECT_SHARED;
}

static inline int fgc_wave_most_iterations(const fgc_wave_settings *settings) {
  return settings->selection == FGC_SELECT_SHARED ? 2 * settings->horizon : settings->horizon;
}

bool fgc_wave_require_begun(const fgc_wave *wave);

// Sets `alive` and `living` from the rows and the scores.
void fgc_wave_count_living(fgc_wave *wave);

// Whether there are living walkers, and all of them descend from one first action.
bool fgc_wave_shares_a_path(const fgc_wave *wave);

// Sets `sources` and `clones`. Someone must be alive.
void fgc_wave_choose_sources(fgc_wave *wave, fgc_random *random);

// Replace every walker's action, or add noise to it.
void fgc_wave_draw_actions(fgc_wave *wave, fgc_random *random);
void fgc_wave_perturb_actions(fgc_wave *wave, fgc_random *random);

#endif
