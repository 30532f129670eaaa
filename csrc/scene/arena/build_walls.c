// Turns rings into edges, and builds the tree of boxes over them.
#include "scene/arena/build_walls.h"

#include <stdlib.h>

#include "scene/arena/walls_grid.h"

static fgc_point ring_point(const fgc_ring *ring, int index) {
  return ring->points[index % ring->count];
}

// The leftmost point is a true corner, so no straight run passes through it.
static int leftmost_point(const fgc_ring *ring) {
  int found = 0;
  for (int i = 1; i < ring->count; i++) {
    fgc_point point = ring->points[i];
    fgc_point best = ring->points[found];
    if (point.x < best.x || (point.x == best.x && point.y < best.y)) {
      found = i;
    }
  }
  return found;
}

// The last point of the straight run from `first`. Each point passed narrows the range of slopes
// that keep it within `tolerance` of the line, so a gentle curve is never mistaken for straight.
static int end_of_run(const fgc_ring *ring, int first, int last, float tolerance) {
  fgc_point start = ring_point(ring, first);
  fgc_point step = fgc_point_subtract(ring_point(ring, first + 1), start);
  float reached = fgc_point_length(step);
  if (reached == 0) {
    return first + 1;
  }
  fgc_point axis = fgc_point_scale(step, 1 / reached);
  float least = -tolerance / reached;
  float most = tolerance / reached;
  int end = first + 1;
  for (; end < last; end++) {
    fgc_point offset = fgc_point_subtract(ring_point(ring, end + 1), start);
    float along = fgc_point_dot(axis, offset);
    float aside = fgc_point_cross(axis, offset);
    if (along <= reached || aside < least * along || aside > most * along) {
      break;
    }
    least = fgc_max(least, (aside - tolerance) / along);
    most = fgc_min(most, (aside + tolerance) / along);
    reached = along;
  }
  return end;
}

static void join_edges(fgc_edge *edge, fgc_edge *next) {
  edge->after = next->direction;
  next->before = edge->direction;
  if (fgc_point_cross(edge->direction, next->direction) < 0) {
    edge->juts |= FGC_END_JUTS;
    next->juts |= FGC_START_JUTS;
  }
}

static void add_ring(fgc_walls *walls, const fgc_ring *ring) {
  fgc_edge *edges = walls->edges + walls->edge_count;
  int count = 0;
  int first = leftmost_point(ring);
  int last = first + ring->count;
  while (first < last) {
    int next = end_of_run(ring, first, last, walls->rounding / 4);
    fgc_edge edge = {.start = ring_point(ring, first), .end = ring_point(ring, next)};
    fgc_point span = fgc_point_subtract(edge.end, edge.start);
    edge.length = fgc_point_length(span);
    if (edge.length > 0) {
      edge.direction = (fgc_point){span.x / edge.length, span.y / edge.length};
      edges[count++] = edge;
    }
    first = next;
  }
  for (int i = 0; i < count; i++) {
    join_edges(&edges[i], &edges[(i + 1) % count]);
  }
  walls->edge_count += count;
}

// Position along a Z-order curve over the largest arena, in steps of 1/16 m.
static uint32_t curve_position(const fgc_walls *walls, const fgc_edge *edge) {
  fgc_point corner = {fgc_min(walls->bounds.low.x, 0), fgc_min(walls->bounds.low.y, 0)};
  uint32_t x = (uint32_t)fgc_clamp((edge->start.x + edge->end.x - 2 * corner.x) * 8, 0, 65535);
  uint32_t y = (uint32_t)fgc_clamp((edge->start.y + edge->end.y - 2 * corner.y) * 8, 0, 65535);
  uint32_t position = 0;
  for (int bit = 0; bit < 16; bit++) {
    position |= ((x >> bit & 1) | (y >> bit & 1) << 1) << 2 * bit;
  }
  return position;
}

static int compare_keys(const void *first, const void *second) {
  uint64_t a = *(const uint64_t *)first;
  uint64_t b = *(const uint64_t *)second;
  return (a > b) - (a < b);
}

// The keys are all different, so every C library's sort gives the same order.
static bool sort_edges(fgc_walls *walls) {
  size_t count = (size_t)walls->edge_count;
  uint64_t *keys = fgc_allocate(count * sizeof *keys);
  fgc_edge *sorted = keys ? fgc_allocate(count * sizeof *sorted) : NULL;
  if (sorted) {
    for (size_t i = 0; i < count; i++) {
      keys[i] = (uint64_t)curve_position(walls, &walls->edges[i]) << 32 | i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++) {
      sorted[i] = walls->edges[(uint32_t)keys[i]];
    }
    fgc_release(walls->edges);
    walls->edges = sorted;
  }
  fgc_release(keys);
  return sorted != NULL;
}

static bool build_tree(fgc_walls *walls) {
  int leaves = 1;
  while (leaves < walls->edge_count) {
    leaves *= 2;
  }
  walls->first_leaf = leaves;
  walls->boxes = fgc_allocate(2 * (size_t)leaves * sizeof(fgc_box));
  if (!walls->boxes) {
    return false;
  }
  for (int i = 0; i < leaves; i++) {
    fgc_box box = fgc_box_around((fgc_point){0, 0}, -__builtin_inff());
    if (i < walls->edge_count) {
      const fgc_edge *edge = &walls->edges[i];
      box = fgc_box_union(fgc_box_around(edge->start, 0), fgc_box_around(edge->end, 0));
    }
    walls->boxes[leaves + i] = box;
  }
  for (size_t node = (size_t)leaves - 1; node > 0; node--) {
    walls->boxes[node] = fgc_box_union(walls->boxes[2 * node], walls->boxes[2 * node + 1]);
  }
  return true;
}

static void measure_boundary(fgc_walls *walls, const fgc_ring *boundary) {
  walls->bounds = fgc_box_around(boundary->points[0], 0);
  for (int i = 1; i < boundary->count; i++) {
    walls->bounds = fgc_box_union(walls->bounds, fgc_box_around(boundary->points[i], 0));
  }
  float farthest = fgc_max(fgc_max(walls->bounds.high.x, walls->bounds.high.y),
                           -fgc_min(walls->bounds.low.x, walls->bounds.low.y));
  walls->rounding = fgc_max(4, farthest) * 0x1p-21F;
}

bool fgc_walls_build(fgc_walls *walls, const fgc_ring *rings, int ring_count, float body_radius) {
  size_t points = 0;
  for (int i = 0; i < ring_count; i++) {
    points += (size_t)rings[i].count;
  }
  *walls = (fgc_walls){.edges = fgc_allocate(points * sizeof(fgc_edge))};
  if (!walls->edges) {
    return false;
  }
  measure_boundary(walls, &rings[0]);
  for (int i = 0; i < ring_count; i++) {
    add_ring(walls, &rings[i]);
  }
  return sort_edges(walls) && build_tree(walls) && fgc_walls_build_grid(walls, body_radius);
}

void fgc_walls_free(fgc_walls *walls) {
  fgc_release(walls->edges);
  fgc_release(walls->boxes);
  fgc_release(walls->cells);
  fgc_release(walls->segments);
  *walls = (fgc_walls){0};
}
