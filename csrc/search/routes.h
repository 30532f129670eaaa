// How far it is to a point when walls are in the way.
//
// A route's length is the straight distance plus a detour, read from a grid that is filled outward
// from the destination. In plain view the detour is zero, so lengths there are exact and smooth,
// and they follow a destination that has moved a little since the grid was filled.
#ifndef FGC_SEARCH_ROUTES_H
#define FGC_SEARCH_ROUTES_H

#include "scene/walls.h"

typedef struct fgc_routes fgc_routes;

// Metres of detour at each node of the grid. NULL stands for a straight line.
typedef const float *fgc_detours;

// Routes avoid gaps that are too narrow for `radius`. The walls must outlive them.
fgc_routes *fgc_routes_create(const fgc_walls *walls, float radius);
void fgc_routes_destroy(fgc_routes *routes);

// Ends the life of every fgc_detours handed out so far. Their grids stay cached.
void fgc_routes_renew(fgc_routes *routes);

// The first 64 different destinations after a renewal get detours, whatever the cache holds.
fgc_detours fgc_routes_to(fgc_routes *routes, fgc_point destination);

// These two are safe to call from several threads. Where there is no route, the detour is 0.
bool fgc_routes_connect(const fgc_routes *routes, fgc_detours detours, fgc_point from);
float fgc_routes_detour(const fgc_routes *routes, fgc_detours detours, fgc_point from);

#endif
