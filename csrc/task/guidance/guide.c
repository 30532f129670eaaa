#include "task/guidance/guide.h"

#include "task/targets.h"

// Of a point in a hull, over one of its edges.
static float height_over_edge(const fgc_body *body, int edge, fgc_point point) {
  fgc_point start = body->vertices[edge];
  fgc_point span = fgc_point_subtract(body->vertices[(edge + 1) % body->vertex_count], start);
  return fgc_point_cross(span, fgc_point_subtract(point, start)) / fgc_point_length(span);
}

// Of the narrowest gap that it can be steered through, end on.
static float half_width(const fgc_body *body) {
  float least = body->radius;
  for (int edge = 0; edge < body->vertex_count; edge++) {
    float width = 0;
    for (int i = 0; i < body->vertex_count; i++) {
      width = fgc_max(width, height_over_edge(body, edge, body->vertices[i]));
    }
    least = fgc_min(least, width / 2);
  }
  return least;
}

static float inner_radius(const fgc_body *body) {
  float least = body->radius;
  for (int edge = 0; edge < body->vertex_count; edge++) {
    least = fgc_min(least, height_over_edge(body, edge, (fgc_point){0, 0}));
  }
  return least;
}

// The radius that a body's routes must clear, or 0 if it has none. Nobody steers cargo, so it may
// come to a gap any way round; and whoever brings it must pass too.
static float route_radius(const fgc_scene *scene, const fgc_body *body, float widest_vehicle) {
  fgc_errand errand = fgc_errand_of(scene);
  if (body->cargo && errand == FGC_ERRAND_CARGO) {
    return fgc_max(body->radius, widest_vehicle);
  }
  return body->controlled && errand != FGC_ERRAND_NONE ? half_width(body) : 0;
}

static float widest_vehicle(const fgc_scene *scene) {
  float widest = 0;
  for (int i = 0; i < scene->vehicle_count; i++) {
    widest = fgc_max(widest, half_width(&scene->bodies[scene->vehicles[i].body]));
  }
  return widest;
}

// From the widest down.
static bool build_roadmaps(fgc_guide *guide, const fgc_scene *scene) {
  float vehicles = widest_vehicle(scene);
  float built = __FLT_MAX__;
  while (guide->roadmap_count < FGC_MOST_ROADMAPS) {
    float next = 0;
    for (int i = 0; i < scene->body_count; i++) {
      float radius = route_radius(scene, &scene->bodies[i], vehicles);
      next = radius < built ? fgc_max(next, radius) : next;
    }
    if (next == 0) {
      break;
    }
    if (!fgc_roadmap_build(&guide->roadmaps[guide->roadmap_count++], &scene->walls, next)) {
      return false;
    }
    built = next;
  }
  return true;
}

static void assign_roadmaps(fgc_guide *guide, const fgc_scene *scene) {
  float vehicles = widest_vehicle(scene);
  for (int i = 0; i < scene->body_count; i++) {
    float radius = route_radius(scene, &scene->bodies[i], vehicles);
    for (int map = 0; map < guide->roadmap_count && guide->roadmaps[map].radius >= radius; map++) {
      guide->body_roadmaps[i] = &guide->roadmaps[map];
    }
  }
}

// Rounded to this, a load's position stays inside it, and so out of the walls.
static float cargo_grain(const fgc_scene *scene) {
  float grain = 1;
  for (const fgc_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
    grain = body->cargo ? fgc_min(grain, inner_radius(body)) : grain;
  }
  return grain;
}

static void carve(fgc_guide *guide, fgc_arena *arena, const fgc_scene *scene, int threads) {
  int waypoints = 0;
  for (int i = 0; i < guide->roadmap_count; i++) {
    waypoints = fgc_max_int(waypoints, guide->roadmaps[i].count);
  }
  guide->body_roadmaps = FGC_TAKE(arena, const fgc_roadmap *, scene->body_count);
  guide->navigators = FGC_TAKE(arena, fgc_navigator, threads * FGC_MOST_PACKS);
  for (int thread = 0; thread < threads; thread++) {
    fgc_router *router = FGC_TAKE(arena, fgc_router, 1);
    fgc_router_carve(router ? router : &(fgc_router){0}, arena, waypoints);
    for (int pack = 0; pack < FGC_MOST_PACKS; pack++) {
      fgc_leg *legs = FGC_TAKE(arena, fgc_leg, scene->vehicle_count);
      fgc_last_ways *last_ways = FGC_TAKE(arena, fgc_last_ways, scene->body_count);
      if (router) {
        guide->navigators[thread * FGC_MOST_PACKS + pack] =
            (fgc_navigator){.guide = guide, .router = router, .legs = legs, .last_ways = last_ways};
      }
    }
  }
}

static bool set_up(fgc_guide *guide, const fgc_scene *scene, int threads) {
  if (!build_roadmaps(guide, scene)) {
    return false;
  }
  fgc_arena arena = {0};
  carve(guide, &arena, scene, threads);
  if (!fgc_arena_allocate(&arena, "Route guidance")) {
    return false;
  }
  guide->memory = arena.memory;
  carve(guide, &arena, scene, threads);
  assign_roadmaps(guide, scene);
  guide->cargo_grain = cargo_grain(scene);
  return true;
}

fgc_guide *fgc_guide_create(const fgc_scene *scene, int threads) {
  fgc_guide *guide = fgc_allocate(sizeof *guide);
  if (guide && !set_up(guide, scene, threads)) {
    fgc_guide_destroy(guide);
    return NULL;
  }
  return guide;
}

void fgc_guide_destroy(fgc_guide *guide) {
  if (!guide) {
    return;
  }
  for (int i = 0; i < guide->roadmap_count; i++) {
    fgc_roadmap_free(&guide->roadmaps[i]);
  }
  fgc_release(guide->memory);
  fgc_release(guide);
}
