#include "search/routes.h"

#include "base/memory.h"

enum {
  CACHED_GRIDS = 64,
  TARGET_NODES = 16000,
  MARGIN = 2, // unplayable nodes around the grid, so that no step leaves it
  STEP_COUNT = 16
};

// In metres. Finer than the first gains nothing; coarser than the second would miss whole walls.
static const float finest_spacing = 0.75F;
static const float coarsest_spacing = 3;

static const float unreached = __FLT_MAX__;
static const float root_two = 1.41421356F;
static const float root_five = 2.23606798F;

// With a knight's moves as well as a king's, no direction is more than 3% too long.
static const int8_t steps[STEP_COUNT][2] = {{1, 0},  {0, 1},   {-1, 0},  {0, -1}, {1, 1},  {-1, 1},
                                            {1, -1}, {-1, -1}, {2, 1},   {1, 2},  {-2, 1}, {-1, 2},
                                            {2, -1}, {1, -2},  {-2, -1}, {-1, -2}};

typedef struct {
  int destination;  // a node; 0, which is in the margin, while the grid is unused
  uint64_t renewal; // when it was last asked for
  float *detours;   // [node_count]
} cached_grid;

struct fgc_routes {
  fgc_point origin;
  float spacing;
  float passable_clearance;
  int columns, rows;
  int node_count;    // 0 when every route is taken to be straight
  float *clearances; // [node_count]; 0 where a node is in a wall, or nearly
  int32_t *heap;     // [node_count]: the nodes to visit, nearest first
  int32_t *places;   // [node_count]: each one's index in the heap, or -1
  int heap_size;
  uint64_t renewal;
  cached_grid grids[CACHED_GRIDS];
  uint8_t *memory;
};

static bool has_jutting_corner(const fgc_walls *walls) {
  for (int i = 0; i < walls->edge_count; i++) {
    if (walls->edges[i].juts) {
      return true;
    }
  }
  return false;
}

static fgc_routes measure_grid(const fgc_walls *walls, float radius) {
  fgc_point extent = fgc_point_subtract(walls->bounds.high, walls->bounds.low);
  float spacing = fgc_max(fgc_sqrt(extent.x * extent.y / TARGET_NODES), finest_spacing);
  fgc_routes routes = {
      .origin = {walls->bounds.low.x - MARGIN * spacing, walls->bounds.low.y - MARGIN * spacing},
      .spacing = spacing,
      // Less than the radius, since no node need lie on the middle of a passage.
      .passable_clearance = radius - 0.25F * spacing,
      .columns = (int)(extent.x / spacing) + 2 * MARGIN + 2,
      .rows = (int)(extent.y / spacing) + 2 * MARGIN + 2,
      .renewal = 1,
  };
  if (spacing <= coarsest_spacing && has_jutting_corner(walls)) {
    routes.node_count = routes.columns * routes.rows;
  }
  return routes;
}

static void carve(fgc_routes *routes, fgc_arena *arena) {
  routes->clearances = FGC_TAKE(arena, float, routes->node_count);
  routes->heap = FGC_TAKE(arena, int32_t, routes->node_count);
  routes->places = FGC_TAKE(arena, int32_t, routes->node_count);
  for (int i = 0; i < CACHED_GRIDS; i++) {
    routes->grids[i].detours = FGC_TAKE(arena, float, routes->node_count);
  }
}

static fgc_point node_position(const fgc_routes *routes, int node) {
  int row = node / routes->columns;
  fgc_point place = {(float)(node % routes->columns), (float)row};
  return fgc_point_add(routes->origin, fgc_point_scale(place, routes->spacing));
}

// A node that nearly touches a wall is left out, or it could be read from the wall's other side.
static void measure_clearances(fgc_routes *routes, const fgc_walls *walls, float radius) {
  float limit = fgc_max(radius, 2 * routes->spacing);
  for (int node = 0; node < routes->node_count; node++) {
    fgc_point position = node_position(routes, node);
    if (fgc_walls_contain(walls, position)) {
      float clearance = fgc_walls_distance(walls, position, limit);
      routes->clearances[node] = clearance < 0.4F * routes->spacing ? 0 : clearance;
    }
  }
}

fgc_routes *fgc_routes_create(const fgc_walls *walls, float radius) {
  fgc_routes shape = measure_grid(walls, radius);
  fgc_arena arena = {0};
  FGC_TAKE(&arena, fgc_routes, 1);
  carve(&shape, &arena);
  if (!fgc_arena_allocate(&arena, "Route guidance")) {
    return NULL;
  }
  fgc_routes *routes = FGC_TAKE(&arena, fgc_routes, 1);
  *routes = shape;
  routes->memory = arena.memory;
  carve(routes, &arena);
  measure_clearances(routes, walls, radius);
  return routes;
}

void fgc_routes_destroy(fgc_routes *routes) {
  if (routes) {
    fgc_release(routes->memory);
  }
}

static void put_in_heap(fgc_routes *routes, int place, int node) {
  routes->heap[place] = node;
  routes->places[node] = place;
}

// Adds a node, or moves it up after its length has fallen.
static void raise_node(fgc_routes *routes, const float *lengths, int node) {
  int place = routes->places[node] < 0 ? routes->heap_size++ : routes->places[node];
  while (place > 0 && lengths[node] < lengths[routes->heap[(place - 1) / 2]]) {
    put_in_heap(routes, place, routes->heap[(place - 1) / 2]);
    place = (place - 1) / 2;
  }
  put_in_heap(routes, place, node);
}

static int take_nearest(fgc_routes *routes, const float *lengths) {
  const int32_t *heap = routes->heap;
  int nearest = heap[0];
  int last = heap[--routes->heap_size];
  int place = 0;
  for (int child = 1; child < routes->heap_size; child = 2 * place + 1) {
    child += child + 1 < routes->heap_size && lengths[heap[child + 1]] < lengths[heap[child]];
    if (lengths[last] <= lengths[heap[child]]) {
      break;
    }
    put_in_heap(routes, place, heap[child]);
    place = child;
  }
  put_in_heap(routes, place, last);
  routes->places[nearest] = -1;
  return nearest;
}

// The length, in spacings, of the shortest chain of steps across open ground.
static float open_length(int columns, int rows) {
  int across = columns < 0 ? -columns : columns;
  int up = rows < 0 ? -rows : rows;
  float longer = (float)fgc_max_int(across, up);
  float shorter = (float)fgc_min_int(across, up);
  if (2 * shorter <= longer) {
    return shorter * root_five + (longer - 2 * shorter);
  }
  return (longer - shorter) * root_five + (2 * shorter - longer) * root_two;
}

// A step is free of walls when the clear discs around its two ends overlap.
static void visit_neighbours(fgc_routes *routes, float *lengths, int node) {
  for (int i = 0; i < STEP_COUNT; i++) {
    int next = node + steps[i][0] + steps[i][1] * routes->columns;
    float step = routes->spacing * (i < 4 ? 1 : i < 8 ? root_two : root_five);
    float clearance = routes->clearances[next];
    if (lengths[node] + step < lengths[next] && clearance > 0 &&
        clearance + routes->clearances[node] > step) {
      lengths[next] = lengths[node] + step;
      raise_node(routes, lengths, next);
    }
  }
}

// Dijkstra's algorithm. A route may start or end in a tight spot, but not pass through one.
static void fill_detours(fgc_routes *routes, int destination, float *lengths) {
  for (int node = 0; node < routes->node_count; node++) {
    lengths[node] = unreached;
    routes->places[node] = -1;
  }
  lengths[destination] = 0;
  raise_node(routes, lengths, destination);
  float approach = 2 * fgc_max(routes->passable_clearance, routes->spacing);
  while (routes->heap_size > 0) {
    int node = take_nearest(routes, lengths);
    if (routes->clearances[node] >= routes->passable_clearance || lengths[node] < approach) {
      visit_neighbours(routes, lengths, node);
    }
  }
  int columns = routes->columns;
  for (int node = 0; node < routes->node_count; node++) {
    if (lengths[node] != unreached) {
      int across = node % columns - destination % columns;
      int up = node / columns - destination / columns;
      lengths[node] -= routes->spacing * open_length(across, up);
    }
  }
}

// A point's place in the grid, in spacings, kept `inset` nodes from its edges.
static fgc_point grid_place(const fgc_routes *routes, fgc_point point, int inset) {
  fgc_point place = fgc_point_scale(fgc_point_subtract(point, routes->origin), 1 / routes->spacing);
  return (fgc_point){fgc_clamp(place.x, (float)inset, (float)(routes->columns - inset - 2)),
                     fgc_clamp(place.y, (float)inset, (float)(routes->rows - inset - 2))};
}

// Returns 0 when there is no playable node nearby.
static int nearest_node(const fgc_routes *routes, fgc_point point) {
  fgc_point place = grid_place(routes, point, 1);
  int corner = ((int)place.y - 1) * routes->columns + (int)place.x - 1;
  int nearest = 0;
  float least = unreached;
  for (int i = 0; i < 16; i++) {
    int node = corner + i / 4 * routes->columns + i % 4;
    float distance = fgc_point_distance(node_position(routes, node), point);
    if (routes->clearances[node] > 0 && distance < least) {
      least = distance;
      nearest = node;
    }
  }
  return nearest;
}

void fgc_routes_renew(fgc_routes *routes) {
  routes->renewal++;
}

fgc_detours fgc_routes_to(fgc_routes *routes, fgc_point destination) {
  int node = routes->node_count > 0 ? nearest_node(routes, destination) : 0;
  if (node == 0) {
    return NULL;
  }
  cached_grid *oldest = routes->grids;
  for (cached_grid *grid = routes->grids; grid < routes->grids + CACHED_GRIDS; grid++) {
    if (grid->destination == node) {
      grid->renewal = routes->renewal;
      return grid->detours;
    }
    oldest = grid->renewal < oldest->renewal ? grid : oldest;
  }
  if (oldest->renewal == routes->renewal) {
    return NULL;
  }
  oldest->destination = node;
  oldest->renewal = routes->renewal;
  fill_detours(routes, node, oldest->detours);
  return oldest->detours;
}

// Blends the reached nodes of the `width` × `width` around a place, the nearer ones more.
static bool blend(const fgc_routes *routes, fgc_detours detours, fgc_point place, int width,
                  float *detour) {
  int first_column = (int)place.x + 1 - width / 2;
  int first_row = (int)place.y + 1 - width / 2;
  float reach = 0.5F * (float)width;
  float sum = 0;
  float total = 0;
  for (int row = first_row; row < first_row + width; row++) {
    for (int column = first_column; column < first_column + width; column++) {
      float value = detours[row * routes->columns + column];
      if (value != unreached) {
        float weight =
            (reach - fgc_abs((float)column - place.x)) * (reach - fgc_abs((float)row - place.y));
        sum += weight * value;
        total += weight;
      }
    }
  }
  *detour = total > 0 ? sum / total : 0;
  return total > 0;
}

static bool read_detour(const fgc_routes *routes, fgc_detours detours, fgc_point from,
                        float *detour) {
  *detour = 0;
  if (!detours) {
    return true;
  }
  fgc_point place = grid_place(routes, from, MARGIN);
  return blend(routes, detours, place, 2, detour) ||
         blend(routes, detours, place, 2 * MARGIN + 2, detour);
}

bool fgc_routes_connect(const fgc_routes *routes, fgc_detours detours, fgc_point from) {
  float detour = 0;
  return read_detour(routes, detours, from, &detour);
}

float fgc_routes_detour(const fgc_routes *routes, fgc_detours detours, fgc_point from) {
  float detour = 0;
  read_detour(routes, detours, from, &detour);
  return detour;
}
