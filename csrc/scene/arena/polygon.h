// Rings and hulls as lists of points in the tree of values.
#ifndef FGC_SCENE_ARENA_POLYGON_H
#define FGC_SCENE_ARENA_POLYGON_H

#include "scene/diagnostics.h"

// The vertex at any index from -count up, going round.
static inline const fgc_value *fgc_vertex(const fgc_value *polygon, int index) {
  return polygon->members[(index + polygon->count) % polygon->count];
}

// Refuses neighbours that are one point in single precision.
bool fgc_check_repeats(const fgc_value *polygon);

// Above zero for a counterclockwise polygon.
double fgc_signed_area(const fgc_value *polygon);

// Starts the list at its least point, and reverses it if asked. However a polygon was written, it
// then gives the same bits and the same identity.
void fgc_normalise_polygon(fgc_value *polygon, bool reverse);

// The rotational inertia of a hull about the origin, for a unit mass at uniform density.
double fgc_hull_inertia(const fgc_value *hull);

double fgc_hull_radius(const fgc_value *hull);

static inline double fgc_length(double x, double y) {
  return __builtin_sqrt(x * x + y * y);
}

#endif
