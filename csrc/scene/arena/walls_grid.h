// The grid part of fgc_walls.
#ifndef FGC_SCENE_ARENA_WALLS_GRID_H
#define FGC_SCENE_ARENA_WALLS_GRID_H

#include "scene/arena/walls.h"

// Needs the edges and their tree.
bool fgc_walls_build_grid(fgc_walls *walls, float body_radius);

#endif
