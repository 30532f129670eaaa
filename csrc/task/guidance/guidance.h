// What route guidance pays. The progress reward measures straight lines, which lead into dead ends;
// guidance measures the way round the walls to the same targets.
#ifndef FGC_TASK_GUIDANCE_GUIDANCE_H
#define FGC_TASK_GUIDANCE_GUIDANCE_H

#include "api/guidance.h"
#include "task/guidance/guide.h"

// More than a rollout can gain.
#define FGC_USUAL_DEATH_COST 200
#define FGC_USUAL_MOMENTUM_BONUS 0.6
#define FGC_USUAL_NOSE_DOWN_COST 8
// In step with the metres, or a bounce would become a cheap way to turn.
#define FGC_USUAL_WALL_FACTOR 1

static inline fgc_guidance fgc_usual_guidance(float weight) {
  return (fgc_guidance){weight, FGC_USUAL_DEATH_COST, (float)FGC_USUAL_MOMENTUM_BONUS,
                        FGC_USUAL_NOSE_DOWN_COST, FGC_USUAL_WALL_FACTOR};
}

// Before an action.
void fgc_begin_guidance(fgc_navigator *navigator);

// Each of these credits the vehicles, and returns their sum, in the given lanes.

// After the action: for its metres, its frames on a wall and a death.
lanes fgc_pay_guidance(fgc_navigator *navigator, const fgc_guidance *guidance,
                       const lane_mask *ended);

// After the last action of a future: for the state that it ends in.
lanes fgc_pay_prospects(fgc_navigator *navigator, const fgc_guidance *guidance,
                        const lane_mask *living);

// Why the first lane's world cannot be guided round the walls, or NULL.
const char *fgc_route_trouble(fgc_navigator *navigator);

#endif
