// Planning under doubt: every sample is played in several draws of the world, and its scores are
// merged into one. All samples meet the same draws, so that luck cannot set one above another.
#ifndef FGC_PLANNER_DOUBT_H
#define FGC_PLANNER_DOUBT_H

#include "planner/options.h"
#include "search/sampler.h"

enum {
  FGC_MOST_DRAWS = 64,
  FGC_MOST_DOUBTED = 16
};

typedef struct {
  int index;    // among the scene's parameters
  float spread; // either side of its present value
} fgc_doubted;

typedef struct {
  int draws;    // 1 without doubt
  double worst; // how many of the lowest scores are averaged; the last may count in part
  bool reseeds; // whether each draw has random numbers of its own
  fgc_doubted parameters[FGC_MOST_DOUBTED];
  int parameter_count;
  float *scores; // [batch][1 + vehicles][draws]: the score, and then the credits
} fgc_doubt;

extern const fgc_option fgc_doubt_options[];

// Refuses a parameter that the scene does not have.
bool fgc_doubt_read(fgc_doubt *doubt, const fgc_options *options, const fgc_scene *scene);
void fgc_doubt_carve(fgc_doubt *doubt, fgc_arena *arena, const fgc_sampler *sampler);

// As fgc_sampler_roll_out, in one draw. It leaves the root and the parameters as they were.
bool fgc_doubt_roll_out(const fgc_doubt *doubt, int draw, fgc_sampler *sampler, int first,
                        int count, int first_slot, int slots);

// Sets aside one draw's scores of a batch. After the last draw, the sampler has the merged ones.
void fgc_doubt_collect(fgc_doubt *doubt, int draw, fgc_sampler *sampler, int first, int count);

#endif
