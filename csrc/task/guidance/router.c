#include "task/guidance/router.h"

#include "base/lane_maths.h"

enum {
  SIGNPOST_BITS = 13,
  TABLES = 64
};

// A square's side, in radii: the middle of a vehicle's square then lies inside the vehicle.
static const float square_radii = 0.7F;
static const float least_square = 0.25F; // m

typedef enum {
  WAY_STRAIGHT,
  WAY_AROUND,
  WAY_CLOSED,
  WAY_DIVIDED // a wall may run through the square, so each point must find its own way
} way_kind;

typedef struct {
  way_kind kind;
  fgc_point waypoint;
  float rest; // m, from the waypoint on
} way;

typedef struct fgc_signpost {
  const fgc_roadmap *map;
  fgc_point middle, destination;
  way way;
} fgc_signpost;

typedef struct fgc_length_table {
  const fgc_roadmap *map;
  fgc_point destination;
  float *lengths; // [waypoints]
} fgc_length_table;

void fgc_router_carve(fgc_router *router, fgc_arena *arena, int waypoints) {
  router->signposts = FGC_TAKE(arena, fgc_signpost, 1 << SIGNPOST_BITS);
  router->settled = FGC_TAKE(arena, bool, waypoints);
  router->tables = FGC_TAKE(arena, fgc_length_table, TABLES);
  for (int i = 0; i < TABLES; i++) {
    float *lengths = FGC_TAKE(arena, float, waypoints);
    if (router->tables) {
      router->tables[i].lengths = lengths;
    }
  }
}

static bool same_point(fgc_point a, fgc_point b) {
  return a.x == b.x && a.y == b.y;
}

static const float *lengths_to(fgc_router *router, const fgc_roadmap *map, fgc_point destination) {
  for (const fgc_length_table *table = router->tables; table < router->tables + TABLES; table++) {
    if (table->map == map && same_point(table->destination, destination)) {
      return table->lengths;
    }
  }
  fgc_length_table *oldest = &router->tables[router->next_table];
  router->next_table = (router->next_table + 1) % TABLES;
  oldest->map = map;
  oldest->destination = destination;
  fgc_roadmap_measure(map, destination, oldest->lengths, router->settled);
  return oldest->lengths;
}

static way find_way(fgc_router *router, const fgc_roadmap *map, fgc_point from, fgc_point to) {
  fgc_point start = fgc_roadmap_ease(map, from);
  fgc_point end = fgc_roadmap_ease(map, to);
  if (fgc_roadmap_is_clear(map, start, end)) {
    return (way){.kind = WAY_STRAIGHT};
  }
  const float *lengths = lengths_to(router, map, end);
  int first = fgc_roadmap_first_waypoint(map, lengths, start);
  if (first < 0) {
    return (way){.kind = WAY_CLOSED};
  }
  float rest = lengths[first] + fgc_point_distance(end, to);
  return (way){WAY_AROUND, map->waypoints[first].position, rest};
}

static float square_side(const fgc_roadmap *map) {
  return fgc_max(square_radii * map->radius, least_square);
}

FGC_OUT_OF_LINE void put_up(fgc_router *router, fgc_signpost *post, const fgc_roadmap *map,
                            fgc_point middle, fgc_point destination) {
  float half_diagonal = 0.71F * square_side(map);
  bool divided = fgc_walls_distance(map->walls, middle, 2 * half_diagonal) < half_diagonal;
  *post = (fgc_signpost){map, middle, destination, {.kind = WAY_DIVIDED}};
  if (!divided) {
    post->way = find_way(router, map, middle, destination);
  }
}

FGC_INLINE lane_vector rounded(lane_vector point, float grain) {
  lanes shift = lanes_of(FGC_ROUNDING_SHIFT);
  return (lane_vector){((point.x * (1 / grain) + shift) - shift) * grain,
                       ((point.y * (1 / grain) + shift) - shift) * grain};
}

FGC_INLINE lane_bits signpost_places(lane_vector middle, lane_vector destination) {
  lane_bits bits = (lane_bits)middle.x * 0x9e3779b9U;
  bits = (bits ^ (bits >> 15) ^ (lane_bits)middle.y) * 0x7feb352dU;
  bits = (bits ^ (bits >> 15) ^ (lane_bits)destination.x) * 0x846ca68bU;
  bits = (bits ^ (bits >> 15) ^ (lane_bits)destination.y) * 0x9e3779b9U;
  return bits >> (32 - SIGNPOST_BITS);
}

FGC_INLINE lane_mask same_points(lane_vector a, lane_vector b) {
  return lanes_held(a.x == b.x) & (a.y == b.y);
}

// Finds the ways of the given lanes one by one, and keeps them as the last.
FGC_OUT_OF_LINE void look_up(fgc_router *router, const fgc_journey *journey,
                             const lane_vector *middles, const lane_mask *missing) {
  const fgc_roadmap *map = journey->map;
  fgc_last_ways *last = journey->last;
  lane_bits places = signpost_places(*middles, last->end);
  FOR_EACH_LANE(lane, *missing) {
    fgc_signpost *post = &router->signposts[places[lane]];
    fgc_point start = vector_lane(middles, lane);
    fgc_point end = vector_lane(&last->end, lane);
    if (post->map != map || !same_point(post->middle, start) ||
        !same_point(post->destination, end)) {
      put_up(router, post, map, start, end);
    }
    const way *found = &post->way;
    way own;
    last->divided[lane] = -(found->kind == WAY_DIVIDED);
    if (found->kind == WAY_DIVIDED) {
      start = vector_lane(&journey->from, lane);
      own = find_way(router, map, start, end);
      found = &own;
    }
    vector_set_lane(&last->start, lane, start);
    vector_set_lane(&last->waypoint, lane, found->waypoint);
    last->rest[lane] = found->rest;
    last->around[lane] = -(found->kind == WAY_AROUND);
    last->closed[lane] = -(found->kind == WAY_CLOSED);
  }
}

fgc_route fgc_find_route(fgc_router *router, const fgc_journey *journey) {
  fgc_last_ways *last = journey->last;
  lane_vector middles = rounded(journey->from, square_side(journey->map));
  lane_vector ends = journey->grain > 0 ? rounded(journey->to, journey->grain) : journey->to;
  lane_mask known = last->known &
                    same_points(last->start, vector_select(last->divided, journey->from, middles)) &
                    same_points(last->end, ends);
  lane_mask missing = journey->wanted & ~known;
  if (lanes_any(missing)) {
    last->end = vector_select(missing, ends, last->end);
    last->known |= missing;
    look_up(router, journey, &middles, &missing);
  }
  lane_mask around = journey->wanted & last->around;
  lane_vector leg =
      vector_subtract(vector_select(around, last->waypoint, journey->to), journey->from);
  lanes distance = vector_length(leg);
  return (fgc_route){lanes_where(around, last->rest) + distance,
                     vector_scale(leg, 1 / lanes_max(distance, lanes_of(1e-6F))),
                     journey->wanted & last->closed};
}
