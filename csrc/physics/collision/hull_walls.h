// Where a hull touches the walls.
#ifndef FGC_PHYSICS_COLLISION_HULL_WALLS_H
#define FGC_PHYSICS_COLLISION_HULL_WALLS_H

#include "physics/collision/nearest_wall.h"

// Adds the hull's wall contacts to the pack, for the lanes in which a wall is within its reach.
void fgc_touch_hull_and_walls(const fgc_block *block, fgc_pack *pack, fgc_lane_body *hull,
                              const fgc_nearest_wall *nearest);

#endif
