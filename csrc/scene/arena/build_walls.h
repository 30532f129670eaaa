// Makes the walls from the rings of a scene.
#ifndef FGC_SCENE_ARENA_BUILD_WALLS_H
#define FGC_SCENE_ARENA_BUILD_WALLS_H

#include "scene/arena/walls.h"

// The first ring is the boundary. The rings must be valid. `body_radius` is the largest bounding
// radius of any body. A zeroed fgc_walls may be freed.
bool fgc_walls_build(fgc_walls *walls, const fgc_ring *rings, int ring_count, float body_radius);
void fgc_walls_free(fgc_walls *walls);

#endif
