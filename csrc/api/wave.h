// The Wave: a population of possible worlds that clones its fitter members as it advances.
// Fractal Monte Carlo and Wave Jump are this search with different ways to choose what to play.
//
//   fgc_wave_begin(wave, root, root_size, seed);
//   while (fgc_wave_advance(wave) == 0) {
//   }
//   int count = fgc_wave_plan(wave, actions, capacity);
//
// A search depends only on its root, seed and settings: never on threads or the width of the lanes.
#ifndef FGC_API_WAVE_H
#define FGC_API_WAVE_H

#include "api/base.h"
#include "api/format.h"

typedef struct fgc_wave fgc_wave;

typedef enum {
  FGC_RECORDING_OFF,
  FGC_RECORDING_PRUNED, // the walkers and their ancestors
  FGC_RECORDING_FULL    // abandoned branches too
} fgc_recording;

typedef enum {
  FGC_SELECT_MEAN,  // the mean first action of the living
  FGC_SELECT_BEST,  // the first action of the living walker with the highest return
  FGC_SELECT_SHARED // the whole path that the living share, searching on for one if need be
} fgc_selection;

// Ten 32-bit words.
typedef struct {
  int32_t walkers;     // 1 to 8192, and at most the engine's worlds
  int32_t horizon;     // iterations: 1 to 4096
  int32_t frames;      // per iteration: 1 to 4096
  int32_t elites;      // 0 to 8192; more than the walkers means all of them
  float distance_coef; // 0 to 10
  float reward_coef;   // 0 to 10
  float noise;         // 0 to 10, in the channels' own units
  int32_t inertial;    // whether an action is the last one plus noise, rather than uniform
  int32_t recording;   // an fgc_recording
  int32_t selection;   // an fgc_selection
} fgc_wave_settings;

FGC_API void fgc_wave_defaults(fgc_wave_settings *settings);

// Walker i is world i of the engine, which must outlive the wave and be left to it during a search.
FGC_API fgc_wave *fgc_wave_create(fgc_engine *engine, const fgc_wave_settings *settings);
FGC_API void fgc_wave_destroy(fgc_wave *wave);

// ---- Searching ----

// The seed of a run's decision, counted from 0, as the page and the command derive it.
FGC_API uint32_t fgc_decision_seed(uint32_t seed, uint32_t decision);

// Makes every walker a copy of the root, a snapshot with the engine's row layout.
FGC_API bool fgc_wave_begin(fgc_wave *wave, const uint8_t *root, size_t size, uint32_t seed);

// Runs one iteration. Returns 1 when the search is over, 0 when it is not, and -1 when none has
// begun. It ends at the horizon, when all are dead, or when the engine's frame limit is too near.
FGC_API int fgc_wave_advance(fgc_wave *wave);

// What to play, as [count][action size], each for `frames` frames. Returns the count, of which at
// most `capacity` are written: 1, or up to twice the horizon under FGC_SELECT_SHARED. Before the
// first iteration, or with nobody alive, it is the neutral action.
FGC_API int fgc_wave_plan(fgc_wave *wave, float *actions, int capacity);

// The share of 16 continuations that end dead, or -1. Each plays the plan's first action from the
// root, and then a random one for twice as long. It is not counted as the engine's work.
FGC_API float fgc_wave_risk(fgc_wave *wave);

// ---- Looking ----

typedef enum {
  FGC_WAVE_ITERATIONS,
  FGC_WAVE_LIVING,
  FGC_WAVE_CLONES,      // walkers that cloned in the last iteration
  FGC_WAVE_BEST_WALKER, // the living walker with the highest return; failing that, any such walker
  FGC_WAVE_BEST_RETURN,
  FGC_WAVE_MEAN_RETURN, // of the living
  FGC_WAVE_MEASURE_COUNT
} fgc_wave_measure;

// Writes [FGC_WAVE_MEASURE_COUNT].
FGC_API void fgc_wave_measures(const fgc_wave *wave, float *measures);

// Writes each walker's traced positions, [walkers][2 × traces].
FGC_API void fgc_wave_cloud(const fgc_wave *wave, float *poses);

// The tree's nodes are numbered by depth: 0 is the root, and the walkers come last, in their order.
// There are none when recording is off.
FGC_API int fgc_wave_tree_size(fgc_wave *wave);

// Writes the tree. Node n has a parent (-1 for the root), the action that led from the parent
// ([action size]), the traced positions ([2 × traces]), its return, and whether it is dead.
FGC_API void fgc_wave_tree(fgc_wave *wave, int32_t *parents, float *actions, float *poses,
                           float *returns, uint8_t *dead);

// Plays a node's branch from the root, in world 0 of another engine of the same scene.
FGC_API bool fgc_wave_replay(fgc_wave *wave, int node, fgc_engine *engine);

// ---- Checkpoints ----

// Adds the search to a record, as arrays named "state/NAME".
FGC_API bool fgc_wave_save(const fgc_wave *wave, fgc_record *record);
// Continues a search that was saved with the same scene and settings.
FGC_API bool fgc_wave_load(fgc_wave *wave, const fgc_record *record);

#endif
