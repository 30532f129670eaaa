// Where a hull touches another body.
#ifndef FGC_PHYSICS_COLLISION_HULL_PAIRS_H
#define FGC_PHYSICS_COLLISION_HULL_PAIRS_H

#include "physics/block.h"

// Each narrows `touch->live`, which starts as the lanes worth testing, and fills in the rest for
// the first body when any lane remains.
void fgc_touch_circle_and_hull(const fgc_lane_body *circle, const fgc_lane_body *hull,
                               float touch_gap, fgc_touch *touch);
void fgc_touch_hulls(const fgc_lane_body *a, const fgc_lane_body *b, float touch_gap,
                     fgc_touch *touch);

#endif
