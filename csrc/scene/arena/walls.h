// The arena's walls: their edges, a tree of boxes for any query, and a grid for the commonest one.
#ifndef FGC_SCENE_ARENA_WALLS_H
#define FGC_SCENE_ARENA_WALLS_H

#include "base/maths.h"

// A closed polygon with playable space on its left: the boundary runs anticlockwise, and holes
// clockwise. The first point is not repeated.
typedef struct {
  const fgc_point *points;
  int count;
} fgc_ring;

// A corner juts when it points into playable space.
enum {
  FGC_START_JUTS = 1,
  FGC_END_JUTS = 2
};

// Laid out as three groups of four words, which lanes_gather reads.
typedef struct {
  fgc_point start;
  fgc_point direction; // unit; playable space is on its left
  fgc_point end;
  float length;
  int32_t juts;
  fgc_point before, after; // the directions of its neighbours
} fgc_edge;

typedef struct {
  fgc_point low, high;
} fgc_box;

typedef struct {
  fgc_point start, span;
} fgc_segment;

typedef struct {
  float clearance;        // no wall is nearer than this to any point of the cell
  float corner_clearance; // nor any second wall that a circle could touch along with the nearest
  // Byte offsets of the first and last segments that can be nearest to a point of the cell. Both
  // are 0, a placeholder, in a cell that is far from every wall or crowded by them.
  int32_t first, last;
} fgc_wall_cell;

typedef struct {
  fgc_edge *edges; // collinear pieces are merged, and neighbours in space are near in order
  int edge_count;
  fgc_box bounds;
  float rounding; // m: several times the spacing of floats at the arena's far corner

  fgc_box *boxes; // a binary heap; box `first_leaf` + i holds edge i
  int first_leaf;

  float cell_size;
  float cells_per_metre;
  int columns, rows;
  fgc_point first_middle; // of the cell in column 0 and row 0
  fgc_point last_cell;    // the last column and row
  fgc_wall_cell *cells;
  fgc_segment *segments;
} fgc_walls;

// Whether a point is in playable space. A point on a wall is not.
bool fgc_walls_contain(const fgc_walls *walls, fgc_point point);

// The way from the nearest wall to a point; if no wall is within `limit`, a vector that long.
fgc_point fgc_walls_offset(const fgc_walls *walls, fgc_point point, float limit);

// The distance to the nearest wall, or `limit` if that is less.
float fgc_walls_distance(const fgc_walls *walls, fgc_point point, float limit);

static inline fgc_box fgc_box_around(fgc_point centre, float reach) {
  return (fgc_box){{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}};
}

static inline fgc_box fgc_box_union(fgc_box a, fgc_box b) {
  return (fgc_box){{fgc_min(a.low.x, b.low.x), fgc_min(a.low.y, b.low.y)},
                   {fgc_max(a.high.x, b.high.x), fgc_max(a.high.y, b.high.y)}};
}

// Visits, in order, the edges whose boxes meet `box`, which may shrink along the way.
typedef struct {
  const fgc_walls *walls;
  fgc_box box;
  unsigned node;
} fgc_edge_search;

static inline fgc_edge_search fgc_search_edges(const fgc_walls *walls, fgc_box box) {
  return (fgc_edge_search){walls, box, 1};
}

// NULL after the last.
const fgc_edge *fgc_next_edge(fgc_edge_search *search);

// The way from an edge's nearest point to `point`.
static inline fgc_point fgc_edge_offset(const fgc_edge *edge, fgc_point point) {
  fgc_point from_start = fgc_point_subtract(point, edge->start);
  float along = fgc_clamp(fgc_point_dot(from_start, edge->direction), 0, edge->length);
  return fgc_point_subtract(from_start, fgc_point_scale(edge->direction, along));
}

// How far a point is from an edge's line, positive on the playable side.
static inline float fgc_edge_height(const fgc_edge *edge, fgc_point point) {
  return fgc_point_cross(edge->direction, fgc_point_subtract(point, edge->start));
}

#endif
