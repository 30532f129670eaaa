// The routes of a vector of worlds, as one thread finds them.
//
// A route is found from the middle of a small square, and remembered as a signpost: where to head
// first, and how far it is from there. A signpost depends only on its square, its roadmap and its
// destination, so what a thread happens to remember never changes a result.
#ifndef FGC_TASK_GUIDANCE_ROUTER_H
#define FGC_TASK_GUIDANCE_ROUTER_H

#include "base/lane_vector.h"
#include "base/memory.h"
#include "task/guidance/roadmap.h"

typedef struct {
  struct fgc_signpost *signposts;
  struct fgc_length_table *tables; // for the latest destinations
  int next_table;
  bool *settled;
} fgc_router;

// The ways last found in each lane, for one body on its roadmap. Its next journey mostly begins in
// the same square and has the same end, and then needs no look-up. Like a signpost, it changes no
// result.
typedef struct {
  lane_mask known;
  lane_vector start, end; // the start is its square's middle, unless that is divided
  lane_mask divided, around, closed;
  lane_vector waypoint;
  lanes rest; // m, from the waypoint on
} fgc_last_ways;

typedef struct {
  const fgc_roadmap *map;
  fgc_last_ways *last;
  lane_vector from, to;
  // m. A destination that moves is rounded to this, so that its signposts serve again; else 0.
  float grain;
  lane_mask wanted;
} fgc_journey;

typedef struct {
  lanes length;        // m
  lane_vector heading; // unit: the way to set out
  lane_mask closed;    // there is no route, so these are the straight line's
} fgc_route;

// `waypoints` is the most that any of its roadmaps has.
void fgc_router_carve(fgc_router *router, fgc_arena *arena, int waypoints);

fgc_route fgc_find_route(fgc_router *router, const fgc_journey *journey);

#endif
