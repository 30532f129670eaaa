#include "task/guidance/roadmap.h"

#include "base/memory.h"

// The cosine of the greatest turn at one waypoint, 23°. Waypoints are the corners of a polygon
// drawn round the disc, so they stand at most 1 / cos(23° / 2), or 2%, too far out.
static const float greatest_turn_cosine = 0.92F;

enum {
  MOST_HALVINGS = 3, // of a corner's turn, which is under 180°
  EASING_STEPS = 6
};

// ---- Straight legs ----

// The least distance from a wall that counts as a radius, allowing for rounding.
static float least_clearance(const fgc_roadmap *map) {
  return fgc_max(0.999F * map->radius - map->walls->rounding, 0.5F * map->radius);
}

static float edge_distance(const fgc_edge *edge, fgc_point point) {
  return fgc_point_length(fgc_edge_offset(edge, point));
}

// Two segments that do not cross are nearest at an end of one of them.
static bool obstructs(const fgc_edge *wall, const fgc_edge *leg, float clearance) {
  float start_side = fgc_edge_height(leg, wall->start);
  float end_side = fgc_edge_height(leg, wall->end);
  if (fgc_min(start_side, end_side) >= clearance || fgc_max(start_side, end_side) <= -clearance) {
    return false;
  }
  if (start_side * end_side <= 0 &&
      fgc_edge_height(wall, leg->start) * fgc_edge_height(wall, leg->end) < 0) {
    return true;
  }
  float at_ends = fgc_min(edge_distance(wall, leg->start), edge_distance(wall, leg->end));
  float between = fgc_min(edge_distance(leg, wall->start), edge_distance(leg, wall->end));
  return between < fgc_min(clearance, 0.999F * at_ends);
}

static fgc_box box_along(const fgc_edge *leg, float along, float reach) {
  return fgc_box_around(fgc_point_add(leg->start, fgc_point_scale(leg->direction, along)), reach);
}

// The leg is searched in stretches that double, since most long ones are blocked early.
bool fgc_roadmap_is_clear(const fgc_roadmap *map, fgc_point from, fgc_point to) {
  fgc_edge leg = {.start = from, .end = to, .length = fgc_point_distance(from, to)};
  if (leg.length == 0) {
    return true;
  }
  leg.direction = fgc_point_scale(fgc_point_subtract(to, from), 1 / leg.length);
  float clearance = least_clearance(map);
  float near = 0;
  while (near < leg.length) {
    float far = fgc_min(2 * near + 16 * map->radius, leg.length);
    fgc_edge_search search =
        fgc_search_edges(map->walls, fgc_box_union(box_along(&leg, near, map->radius),
                                                   box_along(&leg, far, map->radius)));
    for (const fgc_edge *wall = fgc_next_edge(&search); wall; wall = fgc_next_edge(&search)) {
      if (obstructs(wall, &leg, clearance)) {
        return false;
      }
    }
    near = far;
  }
  return true;
}

fgc_point fgc_roadmap_ease(const fgc_roadmap *map, fgc_point point) {
  for (int step = 0; step < EASING_STEPS; step++) {
    fgc_point offset = fgc_walls_offset(map->walls, point, map->radius);
    float clearance = fgc_point_length(offset);
    if (clearance >= least_clearance(map) || clearance == 0) {
      break;
    }
    // A move of less than the clearance cannot cross a wall.
    float move = fgc_min(map->radius - clearance, 0.9F * clearance);
    point = fgc_point_add(point, fgc_point_scale(offset, move / clearance));
  }
  return point;
}

// A shortest route only grazes a corner, so most legs to a waypoint need no test against the walls.
static bool grazes(const fgc_roadmap *map, const fgc_waypoint *waypoint, fgc_point other) {
  fgc_point leg = fgc_point_subtract(other, waypoint->position);
  float inward = fgc_abs(fgc_point_dot(leg, waypoint->outward));
  return inward <= fgc_point_length(leg) * waypoint->spread + map->radius;
}

// ---- Building ----

static fgc_point left_of(fgc_point direction) {
  return (fgc_point){-direction.y, direction.x};
}

// Of two unit vectors, the second clockwise of the first. Their sum vanishes at a half turn and
// their difference at none, so both are used.
static fgc_point bisector(fgc_point first, fgc_point last) {
  fgc_point sum =
      fgc_point_add(fgc_point_add(first, last), left_of(fgc_point_subtract(last, first)));
  return fgc_point_scale(sum, 1 / fgc_point_length(sum));
}

// Only counts it, until the waypoints have their memory.
static void add_waypoint(fgc_roadmap *map, fgc_point corner, fgc_point first, fgc_point last) {
  fgc_point outward = bisector(first, last);
  float distance = map->radius / fgc_point_dot(outward, first);
  fgc_point position = fgc_point_add(corner, fgc_point_scale(outward, distance));
  if (fgc_walls_distance(map->walls, position, map->radius) < least_clearance(map) ||
      !fgc_walls_contain(map->walls, position)) {
    return;
  }
  if (map->waypoints) {
    float spread = fgc_abs(fgc_point_cross(outward, first));
    map->waypoints[map->count] = (fgc_waypoint){position, outward, spread};
  }
  map->count++;
}

// Halves the turn between the normals of a corner's two walls until each part is small enough.
static void round_corner(fgc_roadmap *map, const fgc_edge *edge) {
  fgc_point normals[(1 << MOST_HALVINGS) + 1] = {left_of(edge->direction)};
  int last = 1 << MOST_HALVINGS;
  normals[last] = left_of(edge->after);
  int step = last;
  for (; step > 1 && fgc_point_dot(normals[0], normals[step]) < greatest_turn_cosine; step /= 2) {
    for (int i = 0; i < last; i += step) {
      normals[i + step / 2] = bisector(normals[i], normals[i + step]);
    }
  }
  for (int i = 0; i < last; i += step) {
    add_waypoint(map, edge->end, normals[i], normals[i + step]);
  }
}

static void place_waypoints(fgc_roadmap *map) {
  map->count = 0;
  for (int i = 0; i < map->walls->edge_count && map->count <= FGC_MOST_WAYPOINTS; i++) {
    if (map->walls->edges[i].juts & FGC_END_JUTS) {
      round_corner(map, &map->walls->edges[i]);
    }
  }
}

static void add_link(fgc_roadmap *map, int from, int to) {
  int bit = from * map->count + to;
  map->links[bit / 8] |= (uint8_t)(1 << bit % 8);
}

static bool is_linked(const fgc_roadmap *map, int from, int to) {
  int bit = from * map->count + to;
  return map->links[bit / 8] >> bit % 8 & 1;
}

static void link_waypoints(fgc_roadmap *map) {
  for (int i = 0; i < map->count; i++) {
    for (int j = 0; j < i; j++) {
      const fgc_waypoint *a = &map->waypoints[i];
      const fgc_waypoint *b = &map->waypoints[j];
      if (grazes(map, a, b->position) && grazes(map, b, a->position) &&
          fgc_roadmap_is_clear(map, a->position, b->position)) {
        add_link(map, i, j);
        add_link(map, j, i);
      }
    }
  }
}

static void carve(fgc_roadmap *map, fgc_arena *arena) {
  map->waypoints = FGC_TAKE(arena, fgc_waypoint, map->count);
  map->links = FGC_TAKE(arena, uint8_t, map->count * map->count / 8 + 1);
}

bool fgc_roadmap_build(fgc_roadmap *map, const fgc_walls *walls, float radius) {
  *map = (fgc_roadmap){.walls = walls, .radius = radius};
  place_waypoints(map);
  if (map->count > FGC_MOST_WAYPOINTS) {
    map->too_intricate = true;
    map->count = 0;
    return true;
  }
  fgc_arena arena = {0};
  carve(map, &arena);
  if (!fgc_arena_allocate(&arena, "Route guidance")) {
    return false;
  }
  map->memory = arena.memory;
  carve(map, &arena);
  place_waypoints(map);
  link_waypoints(map);
  return true;
}

void fgc_roadmap_free(fgc_roadmap *map) {
  fgc_release(map->memory);
}

// ---- Routes ----

static bool leads_to(const fgc_roadmap *map, fgc_point point, const fgc_waypoint *waypoint) {
  return grazes(map, waypoint, point) && fgc_roadmap_is_clear(map, point, waypoint->position);
}

static int nearest_unsettled(const float *lengths, const bool *settled, int count) {
  int nearest = -1;
  float least = FGC_NO_ROUTE;
  for (int i = 0; i < count; i++) {
    if (!settled[i] && lengths[i] < least) {
      least = lengths[i];
      nearest = i;
    }
  }
  return nearest;
}

// Dijkstra's algorithm.
void fgc_roadmap_measure(const fgc_roadmap *map, fgc_point destination, float *lengths,
                         bool *settled) {
  const fgc_waypoint *waypoints = map->waypoints;
  for (int i = 0; i < map->count; i++) {
    bool in_view = leads_to(map, destination, &waypoints[i]);
    lengths[i] = in_view ? fgc_point_distance(destination, waypoints[i].position) : FGC_NO_ROUTE;
    settled[i] = false;
  }
  for (int from = nearest_unsettled(lengths, settled, map->count); from >= 0;
       from = nearest_unsettled(lengths, settled, map->count)) {
    settled[from] = true;
    for (int to = 0; to < map->count; to++) {
      if (is_linked(map, from, to)) {
        float leg = fgc_point_distance(waypoints[from].position, waypoints[to].position);
        lengths[to] = fgc_min(lengths[to], lengths[from] + leg);
      }
    }
  }
}

int fgc_roadmap_first_waypoint(const fgc_roadmap *map, const float *lengths, fgc_point from) {
  int first = -1;
  float least = FGC_NO_ROUTE;
  for (int i = 0; i < map->count; i++) {
    if (lengths[i] >= least) {
      continue;
    }
    float length = lengths[i] + fgc_point_distance(from, map->waypoints[i].position);
    if (length < least && leads_to(map, from, &map->waypoints[i])) {
      least = length;
      first = i;
    }
  }
  return first;
}
