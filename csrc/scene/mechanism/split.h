// Cuts a polygon into convex pieces.
#ifndef FGC_SCENE_MECHANISM_SPLIT_H
#define FGC_SCENE_MECHANISM_SPLIT_H

#include "scene/limits.h"
#include "scene/mechanism/plane.h"

typedef struct {
  fgc_place points[FGC_MOST_SHAPE_VERTICES];
  int count;
} fgc_outline;

typedef void fgc_piece_receiver(void *context, const fgc_outline *piece);

fgc_outline fgc_outline_of(const fgc_value *list);

// The point at any index from -count up, going round.
static inline fgc_place fgc_outline_point(const fgc_outline *outline, int index) {
  return outline->points[(index + outline->count) % outline->count];
}

// The first side that meets a later one anywhere but at a shared corner, or -1.
int fgc_find_crossing(const fgc_outline *outline);

// The outline must be anticlockwise and must not cross itself. One of fewer than three points is
// passed on as it is.
void fgc_split_outline(fgc_outline outline, fgc_piece_receiver *receive, void *context);

#endif
