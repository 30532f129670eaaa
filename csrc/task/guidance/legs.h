// The targets of task/targets.h, chosen and measured by their routes instead of straight lines.
#ifndef FGC_TASK_GUIDANCE_LEGS_H
#define FGC_TASK_GUIDANCE_LEGS_H

#include "task/guidance/guide.h"

// Sets every vehicle's leg, in the running lanes, from the worlds as they stand.
void fgc_choose_legs(fgc_navigator *navigator);

// The metres that a vehicle has gained since then, in the given lanes. The ledger's aims must be
// up to date.
lanes fgc_metres_gained(fgc_navigator *navigator, int vehicle, const lane_mask *wanted);

#endif
