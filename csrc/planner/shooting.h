// What the shooting controllers share: rounds of propose, roll out and learn, in bounded steps,
// within the engine's frame limit, and resumable between any two steps.
#ifndef FGC_PLANNER_SHOOTING_H
#define FGC_PLANNER_SHOOTING_H

#include "planner/assistant.h"
#include "planner/doubt.h"
#include "planner/method.h"
#include "search/sampler.h"

typedef struct fgc_shooting fgc_shooting;

// A method's steps, as fgc_planner_delegate describes them. Each may be NULL.
typedef struct fgc_recipe {
  // Refuses what the method cannot do, with -1; else says how many numbers it keeps in `memory`.
  int (*prepare)(const fgc_shooting *shooting);
  void (*start)(fgc_shooting *shooting, fgc_round *round);
  void (*population)(fgc_shooting *shooting, fgc_round *round);
  void (*propose)(fgc_shooting *shooting, fgc_round *round);
  void (*learn)(fgc_shooting *shooting, fgc_round *round);
} fgc_recipe;

// The values of team_search.
enum {
  FGC_TEAM_JOINT,
  FGC_TEAM_TURNS,
  FGC_TEAM_PARALLEL
};

// Where a search stands, as a checkpoint holds it. All but the scores are whole numbers.
typedef struct {
  double seed;
  double decisions; // begun so far
  double rounds;    // finished in this decision, over all turns
  double done;
  double count; // samples in the latest round
  double evaluated;
  double best_score; // in this turn
  double best_return;
  double informed; // rounds that had a finite score to learn from
  double elites, effective_samples, weighed;
} fgc_progress;

struct fgc_shooting {
  const fgc_options *options;
  const fgc_recipe *recipe;
  fgc_sampler *sampler;
  fgc_doubt doubt;
  fgc_assistant assistant;
  int turns;
  int delegated; // see fgc_planner_delegate

  // With the sampler's arrays, this is all that a checkpoint holds.
  fgc_progress progress;
  uint8_t *root; // a snapshot
  int root_size;
  uint8_t *warm_turns; // [turns]
  double *memory;      // the recipe's own
  int memory_size;

  fgc_planner_status step; // the one just done
  fgc_round round;
  int turn;
  int restarts, seeds; // to be drawn in this round, the seeds by the policy

  // The batch in flight. A checkpoint leaves it out, and it starts over.
  int batch_samples, batch_slots; // at most; they never change a result
  int draw, next_slot;
  uint8_t *allocation;
};

extern const fgc_family fgc_shooting_family;

// Has no steps of its own, and is not listed: the caller delegates them all.
extern const fgc_method fgc_recipe_method;

// For recipes.

static inline int fgc_shooting_integer(const fgc_shooting *shooting, const char *name) {
  return fgc_option_integer(shooting->options, name);
}

static inline float fgc_shooting_float(const fgc_shooting *shooting, const char *name) {
  return fgc_option_float(shooting->options, name);
}

// The share of a count that a setting gives, rounded down. The margin keeps 0.29 × 100 from 28.
static inline int fgc_shooting_share(const fgc_shooting *shooting, const char *name, int count) {
  double share = fgc_option_number(shooting->options, name) * count + 1e-9;
  return (int)share;
}

void fgc_shooting_fill_sigma(fgc_shooting *shooting, float sigma);

// A setting for methods whose published form starts from the midpoints.
// clang-format off
#define CENTRE_OPTION \
  OPTION(INTEGER, "centre", "Search around", 0, \
         "Where a search with no plan starts: each channel's midpoint, or the value at which it does nothing.", \
         CHOICES({"midpoints", "The midpoints"}, {"rest", "The rest values"}))
// clang-format on

// Puts the mean where a search with no plan starts: see the setting `centre`.
void fgc_shooting_centre_mean(fgc_shooting *shooting);

// Starts a decision with the mean at the plan, which moves on by a slot unless it is the first.
void fgc_shooting_resume_plan(fgc_shooting *shooting, fgc_round *round);

// Learns as MPPI does: the mean and the plan become the average under fgc_sampler_weigh.
void fgc_shooting_average(fgc_shooting *shooting, fgc_round *round, float temperature,
                          bool relative, float correction);

// For the family's own files.

int fgc_rounds_per_turn(const fgc_shooting *shooting, double decisions);
bool fgc_shooting_take_root(fgc_shooting *shooting, const uint8_t *root, size_t size,
                            uint32_t seed);
void fgc_shooting_show_progress(fgc_shooting *shooting);
bool fgc_shooting_begin(void *search, const uint8_t *root, size_t size, uint32_t seed);
int fgc_shooting_advance(void *search);
bool fgc_shooting_save(const void *search, fgc_record *record);
bool fgc_shooting_load(void *search, const fgc_record *record);

#endif
