// The guide's lifetime, and the routes that it finds for each root.
#include "base/memory.h"
#include "search/errands.h"

enum {
  GATES_AHEAD = 6 // more than a rollout is likely to reach
};

static const float swing_metres = 0.6F;

// ---- Preparing for a root ----

static void sight(fgc_guide *guide, const uint32_t *root, fgc_sighting *seen, fgc_point position) {
  const fgc_scene *scene = guide->scene;
  *seen = (fgc_sighting){position, fgc_routes_to(guide->routes, position), -1};
  float least = __FLT_MAX__;
  for (int vehicle = 0; vehicle < scene->vehicle_count; vehicle++) {
    const uint32_t *body = body_words(scene, root, scene->vehicles[vehicle].body);
    float cost = fgc_target_cost(guide, seen, body, -1, position);
    if (cost < least && !is_returning(scene, root, vehicle)) {
      least = cost;
      seen->nearest_vehicle = vehicle;
    }
  }
}

static void route_gates(fgc_guide *guide, const uint32_t *root) {
  const fgc_scene *scene = guide->scene;
  memset((void *)guide->gates, 0, (size_t)scene->gate_count * sizeof *guide->gates);
  for (uint32_t ahead = 0; ahead < GATES_AHEAD; ahead++) {
    for (int vehicle = 0; vehicle < scene->vehicle_count; vehicle++) {
      uint32_t gate = (root[scene->layout.gates + vehicle] + ahead) % (uint32_t)scene->gate_count;
      guide->gates[gate] = fgc_routes_to(guide->routes, scene->gates[gate].position);
    }
  }
}

static void route_zones(fgc_guide *guide, const fgc_zone *zones, int count, fgc_detours *detours) {
  for (int i = 0; i < count; i++) {
    detours[i] = fgc_routes_to(guide->routes, zones[i].position);
  }
}

static void route_pickups(fgc_guide *guide, const uint32_t *root) {
  const fgc_scene *scene = guide->scene;
  route_zones(guide, scene->refineries, scene->refinery_count, guide->refineries);
  for (int i = 0; i < scene->pickup_count; i++) {
    const uint32_t *pickup = pickup_words(scene, root, i);
    guide->pickups[i] = (fgc_sighting){.nearest_vehicle = -1};
    if (!pickup[FGC_PICKUP_COOLDOWN]) {
      sight(guide, root, &guide->pickups[i], point_at(pickup));
    }
  }
}

static void route_rocks(fgc_guide *guide, const uint32_t *root) {
  const fgc_scene *scene = guide->scene;
  route_zones(guide, scene->bases, scene->base_count, guide->bases);
  for (int body = 0; body < scene->body_count; body++) {
    guide->bodies[body] = (fgc_sighting){.nearest_vehicle = -1};
    if (is_rock(scene, root, body)) {
      sight(guide, root, &guide->bodies[body], point_at(body_words(scene, root, body)));
    }
  }
}

const fgc_leg *fgc_guide_begin(fgc_guide *guide, const uint32_t *root) {
  const fgc_scene *scene = guide->scene;
  fgc_routes_renew(guide->routes);
  if (scene->gate_count > 0) {
    route_gates(guide, root);
  } else if (scene->pickup_count > 0) {
    route_pickups(guide, root);
  } else if (scene->base_count > 0) {
    route_rocks(guide, root);
  }
  for (int vehicle = 0; vehicle < scene->vehicle_count; vehicle++) {
    guide->root_legs[vehicle] = fgc_find_leg(guide, root, vehicle, -1);
  }
  return guide->root_legs;
}

// ---- Lifetime ----

static void carve(fgc_guide *guide, fgc_arena *arena) {
  const fgc_scene *scene = guide->scene;
  guide->gates = FGC_TAKE(arena, fgc_detours, scene->gate_count);
  guide->bases = FGC_TAKE(arena, fgc_detours, scene->base_count);
  guide->refineries = FGC_TAKE(arena, fgc_detours, scene->refinery_count);
  guide->pickups = FGC_TAKE(arena, fgc_sighting, scene->pickup_count);
  guide->bodies = FGC_TAKE(arena, fgc_sighting, scene->body_count);
  guide->root_legs = FGC_TAKE(arena, fgc_leg, scene->vehicle_count);
}

// Half the width of the narrowest gap worth trying. A towed rock swings, and needs room to spare.
static float route_radius(const fgc_scene *scene) {
  bool hauling = scene->gate_count == 0 && scene->pickup_count == 0;
  float radius = 0;
  for (const fgc_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
    if (body->controlled) {
      radius = fgc_max(radius, body->radius);
    } else if (hauling && body->cargo) {
      radius = fgc_max(radius, body->radius + swing_metres);
    }
  }
  return radius;
}

fgc_guide *fgc_guide_create(const fgc_scene *scene) {
  fgc_guide shape = {.scene = scene};
  fgc_arena arena = {0};
  FGC_TAKE(&arena, fgc_guide, 1);
  carve(&shape, &arena);
  if (!fgc_arena_allocate(&arena, "Route guidance")) {
    return NULL;
  }
  fgc_guide *guide = FGC_TAKE(&arena, fgc_guide, 1);
  *guide = (fgc_guide){.scene = scene, .memory = arena.memory};
  carve(guide, &arena);
  guide->routes = fgc_routes_create(&scene->walls, route_radius(scene));
  if (!guide->routes) {
    fgc_guide_destroy(guide);
    return NULL;
  }
  return guide;
}

void fgc_guide_destroy(fgc_guide *guide) {
  if (guide) {
    fgc_routes_destroy(guide->routes);
    fgc_release(guide->memory);
  }
}
