// The arena's walls, and a grid that finds the ones near a point.
#ifndef FGC_SCENE_WALLS_H
#define FGC_SCENE_WALLS_H

#include "base/maths.h"

// A closed polygon with playable space on its left: the boundary runs anticlockwise, and holes
// clockwise. The first point is not repeated.
typedef struct {
  const fgc_point *points;
  int count;
} fgc_ring;

// Eight words, so that the edges of several lanes transpose into vectors.
typedef struct {
  fgc_point start;
  fgc_point direction; // unit; playable space is on its left
  float length;
  int32_t start_juts; // -1 where that corner points into playable space, else 0
  int32_t end_juts;
  int32_t index;
} fgc_edge;

typedef struct {
  float clearance; // no wall is nearer than this to any point of the cell
  int32_t first;   // its edges are cell_edges[first] up to the next cell's first, ascending
} fgc_wall_cell;

typedef struct {
  fgc_edge *edges; // consecutive collinear pieces are merged
  int edge_count;
  fgc_point low, high; // the boundary's bounding box
  float cell_size;
  float cells_per_metre;
  int columns, rows;
  float reach;          // a cell lists every edge within this distance of any of its points
  fgc_wall_cell *cells; // [rows × columns + 1]
  int32_t *cell_edges;
} fgc_walls;

// The first ring is the boundary. The rings must be valid. `body_radius` is the largest bounding
// radius of any body. A zeroed fgc_walls may be freed.
bool fgc_walls_build(fgc_walls *walls, const fgc_ring *rings, int ring_count, float body_radius);
void fgc_walls_free(fgc_walls *walls);

// Whether a point is in playable space. A point on a wall is not.
bool fgc_walls_contain(const fgc_walls *walls, fgc_point point);

// The distance to the nearest wall, or `limit` if that is less.
float fgc_walls_distance(const fgc_walls *walls, fgc_point point, float limit);

#endif
