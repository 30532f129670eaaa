// Every built-in controller, behind one interface.
//
//   char *settings = fgc_planner_settings(scene, "icem", "{\"walkers\": 64}", true);
//   fgc_engine *model = fgc_engine_create(scene, fgc_planner_worlds("icem", settings), 1, 0);
//   fgc_planner *planner = fgc_planner_create(model, "icem", settings);
//
//   fgc_planner_begin(planner, root, root_size, fgc_decision_seed(seed, decision));
//   while (fgc_planner_advance(planner) == FGC_PLANNER_PAUSED) {
//   }
//   int count = fgc_planner_result(planner, actions, capacity);
//
// Settings are JSON objects. A run depends only on the scene, the settings and the seeds.
#ifndef FGC_API_PLANNER_H
#define FGC_API_PLANNER_H

#include "api/format.h"
#include "api/sampling.h"
#include "api/wave.h"

// Rises with each release in which the same scene, seed and choices may be played differently.
#define FGC_PLANNER_VERSION 2

typedef struct fgc_planner fgc_planner;

// ---- Settings ----

// JSON, to be freed with fgc_release: the version, and each controller with its settings' labels,
// help, defaults and ranges.
FGC_API char *fgc_planner_table(void);

// Complete settings, to be freed with fgc_release. Later sources win: the controller's defaults;
// if `recommended`, the scene's structure and then its controller_defaults; and `given`, or NULL.
FGC_API char *fgc_planner_settings(const fgc_scene *scene, const char *algorithm, const char *given,
                                   bool recommended);

// How many worlds the planner's engine needs, or -1.
FGC_API int fgc_planner_worlds(const char *algorithm, const char *settings);

// ---- Lifetime ----

// The engine is the planner's model: its scene, weights, threads and frame limit apply. It must
// outlive the planner, and be left to it during a decision. Settings left out take the controller's
// own defaults.
FGC_API fgc_planner *fgc_planner_create(fgc_engine *engine, const char *algorithm,
                                        const char *settings);
FGC_API void fgc_planner_destroy(fgc_planner *planner);

// Forgets every earlier decision, as at the start of a run.
FGC_API bool fgc_planner_reset(fgc_planner *planner);

// ---- Deciding ----

typedef enum {
  FGC_PLANNER_FAILED = -1,
  FGC_PLANNER_PAUSED, // there is more to do
  FGC_PLANNER_DONE,
  // The steps of a shooting method; see fgc_planner_delegate.
  FGC_PLANNER_START,
  FGC_PLANNER_POPULATION,
  FGC_PLANNER_PROPOSE,
  FGC_PLANNER_SCORE_STATES,
  FGC_PLANNER_SCORE,
  FGC_PLANNER_LEARN
} fgc_planner_status;

// Starts a decision from a snapshot with the engine's row layout.
FGC_API bool fgc_planner_begin(fgc_planner *planner, const uint8_t *root, size_t size,
                               uint32_t seed);

// Does a bounded amount of work, and returns an fgc_planner_status.
FGC_API int fgc_planner_advance(fgc_planner *planner);

// The best answer so far, as [count][action size], each to be held for the `frames` setting.
// Returns the count, of which at most `capacity` are written. It is at most twice `horizon`.
FGC_API int fgc_planner_result(fgc_planner *planner, float *actions, int capacity);

// How the search stands. The names end with NULL; "budget_used" runs from 0 to 1.
FGC_API const char *fgc_planner_measure_name(const fgc_planner *planner, int index);
FGC_API double fgc_planner_measure(const fgc_planner *planner, int index);

// Why the result is no real answer, or NULL.
FGC_API const char *fgc_planner_warning(const fgc_planner *planner);

// ---- Checkpoints ----

// Adds the planner's whole state to a record, as arrays named "state/NAME".
FGC_API bool fgc_planner_save(const fgc_planner *planner, fgc_record *record);
// Takes the place of fgc_planner_begin. The scene and the settings must be those that were saved.
FGC_API bool fgc_planner_load(fgc_planner *planner, const fgc_record *record);

// ---- Looking inside ----

// The search that a planner owns until it is reset, or NULL if it has the other kind.
FGC_API fgc_wave *fgc_planner_wave(fgc_planner *planner);
FGC_API fgc_sampler *fgc_planner_sampler(fgc_planner *planner);

// Where a shooting controller stands. With team_search "turns", each vehicle has its own rounds.
typedef struct {
  int32_t round; // from 0, within the turn
  int32_t last;  // whether the turn ends with it
  int32_t warm;  // whether an earlier round had this turn; at the start, any earlier decision
  int32_t count; // samples: wanted, to be proposed, just rolled out, or ranked
  int32_t first; // the first of those just rolled out
  int32_t slot;  // the last slot that they have played

  // What learning answers.
  int32_t elites;  // how many of the best samples it learnt from
  int32_t planned; // whether it set the plan, which is otherwise the turn's best sample
  int32_t weighed; // whether it weighed the samples, and gave `effective_samples`
  float effective_samples;

  // For display.
  int32_t index;     // of the latest round, in the decision
  int32_t evaluated; // its samples that have a score
} fgc_round;

// NULL unless the planner shoots. The address is fixed until it is reset.
FGC_API fgc_round *fgc_planner_round(fgc_planner *planner);

// Lets the caller do some steps of a shooting method: bit s of `steps` stands for the status s.
// fgc_planner_advance then returns that status, and goes on when it is next called. In between,
// work on the sampler, and answer in the round. The algorithm "recipe" has no steps of its own.
//
//   START         prepares a decision; do it straight after fgc_planner_begin
//   POPULATION    may change `count`, which is `walkers`
//   PROPOSE       fills samples [0, count)
//   SCORE_STATES  may add to the scores; world w is sample first + w at the end of `slot`
//   SCORE         the same, when they have ended: once for each draw of the world
//   LEARN         follows the ranking
FGC_API bool fgc_planner_delegate(fgc_planner *planner, int steps);

#endif
