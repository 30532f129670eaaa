// A vehicle's next targets, for its sensors. They follow from the row alone.
#ifndef FGC_SENSING_RANKING_H
#define FGC_SENSING_RANKING_H

#include "physics/block.h"

// The cargo that a vehicle hauls in one lane, or -1.
int fgc_hauled_cargo(const fgc_scene *scene, const fgc_pack *pack, int vehicle, int lane);

// Rank 0 is the target that progress is measured to. Gates follow in their order, and anything
// else by distance. When there are too few, it is the vehicle's own place.
fgc_point fgc_ranked_target(const fgc_scene *scene, const fgc_pack *pack, int vehicle, int rank,
                            int lane);

#endif
