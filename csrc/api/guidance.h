// Route guidance: a hint that pays for the way round the walls to each vehicle's target. Planners
// add it to their scores, and no world and no reward depends on it. docs/learn/score.md has the
// formula.
#ifndef FGC_API_GUIDANCE_H
#define FGC_API_GUIDANCE_H

#include "api/engine.h"

// Five floats, each from 0 to a million. They are the controllers' settings of the same names.
typedef struct {
  float weight;         // `guidance`: a metre scores this many progress weights; 0 switches all off
  float death_cost;     // m, for each vehicle of a world that dies
  float momentum_bonus; // s for which the speed that a future ends with is credited
  float nose_down_cost; // m, for a vehicle with a hook that ends a future pointing straight down
  float wall_factor;    // the wall penalty is charged again, times this and the weight
} fgc_guidance;

// Steps every world as fgc_step does, and writes [2][worlds] scores: what guidance pays for the
// action, and what it would add if a future ended there.
FGC_API bool fgc_step_with_guidance(fgc_engine *engine, const float *actions, int frames,
                                    const fgc_guidance *guidance, float *scores);

#endif
