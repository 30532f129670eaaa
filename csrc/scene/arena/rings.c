// The polygon rules of the boundary and the holes, and the walls that are built from them.
#include "scene/arena/build_walls.h"
#include "scene/arena/polygon.h"
#include "scene/arena/sweep.h"
#include "scene/limits.h"
#include "scene/problem/build.h"
#include "scene/reading/read.h"

// Ring 0 is the boundary, and the holes follow.
static fgc_value *ring_at(const fgc_value *root, int ring) {
  return ring == 0 ? fgc_member(root, "boundary") : fgc_member(root, "holes")->members[ring - 1];
}

static int count_rings(const fgc_value *root) {
  return 1 + fgc_member(root, "holes")->count;
}

static int count_vertices(const fgc_value *root) {
  int count = 0;
  for (int ring = 0; ring < count_rings(root); ring++) {
    count += ring_at(root, ring)->count;
  }
  return count;
}

static bool add_rectangle(fgc_value *boundary, const fgc_value *origin, const fgc_value *size) {
  fgc_value **corners = fgc_extend_list(boundary, 4);
  if (corners) {
    corners[0]->x = corners[3]->x = origin->x;
    corners[0]->y = corners[1]->y = origin->y;
    corners[1]->x = corners[2]->x = origin->x + size->x;
    corners[2]->y = corners[3]->y = origin->y + size->y;
  }
  return corners != NULL;
}

// In single precision, since a corner written as origin + size may round past their sum.
static bool check_within(const fgc_value *ring, const fgc_value *origin, const fgc_value *size) {
  for (int i = 0; i < ring->count; i++) {
    const fgc_value *point = ring->members[i];
    if (point->x < origin->x || point->y < origin->y ||
        (float)point->x > (float)(origin->x + size->x) ||
        (float)point->y > (float)(origin->y + size->y)) {
      return fgc_refuse(point, "outside_size",
                        "it must lie within size, [%g, %g], from the origin, [%g, %g]", size->x,
                        size->y, origin->x, origin->y);
    }
  }
  return true;
}

// From the single-precision value, which is what the engine will see.
static int64_t to_units(double metres) {
  return (int64_t)__builtin_floor((float)metres * FGC_SWEEP_UNITS_PER_METRE + 0.5);
}

static fgc_corner **list_corners(const fgc_value *root, int count) {
  fgc_corner *corners = fgc_scratch(root->compiler, count, sizeof *corners);
  fgc_corner **order = fgc_scratch(root->compiler, count, sizeof(fgc_corner *));
  int listed = 0;
  for (int ring = 0; corners && order && ring < count_rings(root); ring++) {
    const fgc_value *points = ring_at(root, ring);
    fgc_corner *first = corners + listed;
    for (int i = 0; i < points->count; i++) {
      const fgc_value *point = points->members[i];
      first[i] = (fgc_corner){.x = to_units(point->x),
                              .y = to_units(point->y),
                              .ring = ring,
                              .value = point,
                              .previous = &first[(i + points->count - 1) % points->count],
                              .next = &first[(i + 1) % points->count]};
      order[listed++] = &first[i];
    }
  }
  return corners ? order : NULL;
}

static bool refuse_meeting(const fgc_meeting *meeting) {
  // The later ring is the likelier culprit, since the boundary comes first.
  bool swap = meeting->first->ring == meeting->second->ring ? meeting->first > meeting->second
                                                            : meeting->first < meeting->second;
  const fgc_corner *edge = swap ? meeting->second : meeting->first;
  const fgc_corner *other = swap ? meeting->first : meeting->second;
  return fgc_complain(edge->value->parent, meeting->crossing ? "rings_cross" : "rings_touch",
                      "%s %s at [%f, %f]: the edge from %s to %s meets the edge from %s to %s",
                      meeting->crossing ? "crosses" : "touches",
                      edge->ring == other->ring ? "itself" : fgc_path(other->value->parent),
                      meeting->x, meeting->y, fgc_path(edge->value), fgc_path(edge->next->value),
                      fgc_path(other->value), fgc_path(other->next->value));
}

static bool check_arrangement(const fgc_value *root, int vertex_count) {
  fgc_corner **order = list_corners(root, vertex_count);
  fgc_ring_place *places = fgc_scratch(root->compiler, count_rings(root), sizeof *places);
  fgc_meeting meeting;
  if (!order || !places) {
    return false;
  }
  if (!fgc_sweep(order, vertex_count, places, &meeting)) {
    return refuse_meeting(&meeting);
  }
  for (int ring = 0; ring < count_rings(root); ring++) {
    fgc_value *points = ring_at(root, ring);
    int parent = places[ring].parent;
    if (ring > 0 && parent < 0) {
      return fgc_complain(points, "hole_outside", "must lie inside the boundary");
    }
    if (ring > 0 && parent > 0) {
      return fgc_complain(points, "nested_hole", "lies inside %s; holes are solid and cannot nest",
                          fgc_path(ring_at(root, parent)));
    }
    fgc_normalise_polygon(points, places[ring].counterclockwise != (ring == 0));
  }
  return true;
}

bool fgc_check_rings(fgc_value *root) {
  const fgc_value *size = fgc_member(root, "size");
  const fgc_value *origin = fgc_member(root, "origin");
  fgc_value *boundary = ring_at(root, 0);
  if (!fgc_present(boundary) && !add_rectangle(boundary, origin, size)) {
    return false;
  }
  int vertex_count = count_vertices(root);
  if (vertex_count > FGC_MOST_WALL_VERTICES) {
    return fgc_complain(fgc_member(root, "holes"), "too_many",
                        "and the boundary have %d vertices; the limit is %d", vertex_count,
                        FGC_MOST_WALL_VERTICES);
  }
  for (int ring = 0; ring < count_rings(root); ring++) {
    if (check_within(ring_at(root, ring), origin, size)) {
      fgc_check_repeats(ring_at(root, ring));
    }
  }
  return fgc_compiler_ok(root->compiler) && check_arrangement(root, vertex_count);
}

static float largest_radius(const fgc_value *root) {
  const fgc_value *bodies = fgc_member(root, "bodies");
  float largest = (float)FGC_HOOK_RADIUS;
  for (int i = 0; i < bodies->count; i++) {
    largest = fgc_max(largest, fgc_setting_number(bodies->members[i], "bounding_radius"));
  }
  return largest;
}

static void check_centres(const fgc_value *list, const fgc_walls *walls) {
  for (int i = 0; i < list->count && !fgc_compiler_done(list->compiler); i++) {
    const fgc_value *item = list->members[i];
    bool is_held = fgc_setting_flag(item, "jointed") || fgc_setting_flag(item, "fixed");
    if (!is_held && !fgc_ignores_walls(item) &&
        !fgc_walls_contain(walls, fgc_setting_point(item, "position"))) {
      fgc_refuse(fgc_member(item, "position"), "not_playable",
                 "it must be in playable space: inside the boundary and outside every hole");
    }
  }
}

bool fgc_build_walls(fgc_build *build) {
  static const char *const placed[] = {"bodies", "bases", "gates", "pickups", "refineries"};
  fgc_compiler *compiler = &build->compiler;
  const fgc_value *root = compiler->root;
  fgc_ring *rings = fgc_scratch(compiler, count_rings(root), sizeof *rings);
  fgc_point *points = fgc_scratch(compiler, count_vertices(root), sizeof *points);
  if (!rings || !points) {
    return false;
  }
  for (int ring = 0; ring < count_rings(root); ring++) {
    const fgc_value *list = ring_at(root, ring);
    rings[ring] = (fgc_ring){points, list->count};
    for (int i = 0; i < list->count; i++) {
      *points++ = (fgc_point){(float)list->members[i]->x, (float)list->members[i]->y};
    }
  }
  if (!fgc_walls_build(&build->scene->walls, rings, count_rings(root), largest_radius(root))) {
    return fgc_complain(ring_at(root, 0), "too_large", "cannot be built: %s", fgc_last_error());
  }
  for (size_t i = 0; i < sizeof placed / sizeof *placed; i++) {
    check_centres(fgc_member(root, placed[i]), &build->scene->walls);
  }
  return fgc_compiler_ok(compiler);
}
