// The ways round the walls for a disc of one radius: a visibility graph.
//
// A shortest route bends only at corners that jut into playable space. So a few waypoints stand
// round each such corner, a radius away, and two are linked where the disc can go straight between
// them. Nothing here has a grid, so the arena's size does not matter.
#ifndef FGC_TASK_GUIDANCE_ROADMAP_H
#define FGC_TASK_GUIDANCE_ROADMAP_H

#include "scene/arena/walls.h"

#define FGC_MOST_WAYPOINTS 4096

// m: the length of a route that does not exist.
#define FGC_NO_ROUTE __FLT_MAX__

typedef struct {
  fgc_point position;
  fgc_point outward; // unit, from its corner
  float spread;      // the sine of half the turn that a route can make at it
} fgc_waypoint;

typedef struct {
  const fgc_walls *walls;
  float radius;
  bool too_intricate; // it would need over FGC_MOST_WAYPOINTS, so it has none
  int count;
  fgc_waypoint *waypoints;
  uint8_t *links; // [count][count] bits
  uint8_t *memory;
} fgc_roadmap;

// The walls must outlive it. A zeroed roadmap may be freed.
bool fgc_roadmap_build(fgc_roadmap *map, const fgc_walls *walls, float radius);
void fgc_roadmap_free(fgc_roadmap *map);

// The place near a playable point at which the disc is clear of the walls, or as clear as it gets.
fgc_point fgc_roadmap_ease(const fgc_roadmap *map, fgc_point point);

// Whether the disc can go straight from one point to the other. An end that is too near a wall is
// excused, if the leg comes no nearer to that wall.
bool fgc_roadmap_is_clear(const fgc_roadmap *map, fgc_point from, fgc_point to);

// Writes the length of the route from each waypoint to a destination. `settled` is working space.
// Both are [count].
void fgc_roadmap_measure(const fgc_roadmap *map, fgc_point destination, float *lengths,
                         bool *settled);

// The waypoint that the shortest route from a point makes for, by those lengths; or -1.
int fgc_roadmap_first_waypoint(const fgc_roadmap *map, const float *lengths, fgc_point from);

#endif
