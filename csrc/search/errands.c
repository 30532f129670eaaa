// What each vehicle should do next, and how far that is.
#include "search/errands.h"

// In the scene's own order of priority.
enum {
  ERRAND_NONE,
  ERRAND_GATE,
  ERRAND_UNLOAD,
  ERRAND_COLLECT,
  ERRAND_FETCH, // a rock, with a free hook or none
  ERRAND_CARRY,
  ERRAND_WAIT // beside a delivered rock, until it leaves the base
};

// What things are worth, in metres.
static const float pickup_metres = 4;
static const float catch_metres = 4;
static const float delivery_metres = 15;
static const float unloading_metres = 20;
static const float rival_metres = 12;         // added to a target that another vehicle is nearer to
static const float out_of_reach_metres = 500; // added to one that is walled in, or a locked rock

// A pushed rock's metres count more than the vehicle's, which must circle it between pushes.
static const float pushing_weight = 3;

// Targets are chosen from where a vehicle will be this much later, so that it keeps to its choice.
static const float foresight_seconds = 0.4F;

static fgc_point position_ahead(const uint32_t *body) {
  fgc_point velocity = point_at(body + FGC_BODY_VELOCITY_X);
  return fgc_point_add(point_at(body), fgc_point_scale(velocity, foresight_seconds));
}

// ---- Distances ----

static float route_length(const fgc_guide *guide, fgc_detours detours, fgc_point from,
                          fgc_point to) {
  return fgc_point_distance(from, to) + fgc_routes_detour(guide->routes, detours, from);
}

// The route to the nearest of some zones, ending at a share of its radius.
static float zone_distance(const fgc_guide *guide, const fgc_zone *zones,
                           const fgc_detours *detours, int count, float share, fgc_point from) {
  float least = __FLT_MAX__;
  for (int i = 0; i < count; i++) {
    float length = route_length(guide, detours[i], from, zones[i].position);
    least = fgc_min(least, length - share * zones[i].radius);
  }
  return fgc_max(least, 0);
}

static float gate_distance(const fgc_guide *guide, int gate, fgc_point from) {
  return zone_distance(guide, guide->scene->gates + gate, guide->gates + gate, 1, 1, from);
}

static float base_distance(const fgc_guide *guide, fgc_point from) {
  const fgc_scene *scene = guide->scene;
  float share = scene->keep_delivered_rocks ? 0.5F : 1;
  return zone_distance(guide, scene->bases, guide->bases, scene->base_count, share, from);
}

float fgc_target_cost(const fgc_guide *guide, const fgc_sighting *seen, const uint32_t *body,
                      int vehicle, fgc_point target) {
  float cost = fgc_point_distance(position_ahead(body), target) +
               fgc_routes_detour(guide->routes, seen->detours, point_at(body));
  if (!fgc_routes_connect(guide->routes, seen->detours, point_at(body))) {
    cost += out_of_reach_metres;
  }
  return seen->nearest_vehicle == vehicle ? cost : cost + rival_metres;
}

// ---- Errands ----

static fgc_leg make_leg(int errand, int target, int32_t done, float remaining) {
  return (fgc_leg){.errand = errand, .target = target, .done = done, .remaining = remaining};
}

static bool is_hauling(const fgc_leg *leg) {
  return leg->errand == ERRAND_FETCH || leg->errand == ERRAND_CARRY;
}

static fgc_leg gate_leg(const fgc_guide *guide, const uint32_t *row, int vehicle) {
  const fgc_scene *scene = guide->scene;
  uint32_t passed = row[scene->layout.gates + vehicle];
  int gate = (int)(passed % (uint32_t)scene->gate_count);
  fgc_point position = point_at(body_words(scene, row, scene->vehicles[vehicle].body));
  return make_leg(ERRAND_GATE, gate, (int32_t)passed, gate_distance(guide, gate, position));
}

static fgc_leg unloading_leg(const fgc_guide *guide, const uint32_t *row, int vehicle) {
  const fgc_scene *scene = guide->scene;
  const uint32_t *body = body_words(scene, row, scene->vehicles[vehicle].body);
  float load = point_at(storage_words(scene, row, vehicle) + FGC_STORAGE_LOAD).x;
  float distance = zone_distance(guide, scene->refineries, guide->refineries, scene->refinery_count,
                                 0.8F, point_at(body));
  return make_leg(ERRAND_UNLOAD, -1, (int32_t)(body[FGC_BODY_FLAGS] >> FGC_FLAG_COUNT_SHIFT),
                  distance + unloading_metres * load / (float)scene->storage_capacity);
}

static int choose_pickup(const fgc_guide *guide, const uint32_t *row, int vehicle) {
  const fgc_scene *scene = guide->scene;
  const uint32_t *body = body_words(scene, row, scene->vehicles[vehicle].body);
  int chosen = -1;
  float least = __FLT_MAX__;
  for (int i = 0; i < scene->pickup_count; i++) {
    const uint32_t *pickup = pickup_words(scene, row, i);
    // No route is shorter than the straight line, which is cheap to measure.
    if (pickup[FGC_PICKUP_COOLDOWN] ||
        fgc_point_distance(position_ahead(body), point_at(pickup)) >= least) {
      continue;
    }
    float cost = fgc_target_cost(guide, &guide->pickups[i], body, vehicle, point_at(pickup));
    if (cost < least) {
      least = cost;
      chosen = i;
    }
  }
  return chosen;
}

static fgc_leg collecting_leg(const fgc_guide *guide, const uint32_t *row, int vehicle,
                              int pickup) {
  const fgc_scene *scene = guide->scene;
  const uint32_t *body = body_words(scene, row, scene->vehicles[vehicle].body);
  fgc_leg leg =
      make_leg(ERRAND_COLLECT, pickup, (int32_t)(body[FGC_BODY_FLAGS] >> FGC_FLAG_COUNT_SHIFT), 0);
  if (pickup < 0 || pickup_words(scene, row, pickup)[FGC_PICKUP_COOLDOWN]) {
    leg.target = choose_pickup(guide, row, vehicle);
  }
  if (leg.target >= 0) {
    const fgc_sighting *seen = &guide->pickups[leg.target];
    fgc_point position = point_at(pickup_words(scene, row, leg.target));
    bool moved = position.x != seen->position.x || position.y != seen->position.y;
    leg.remaining = route_length(guide, moved ? NULL : seen->detours, point_at(body), position);
  }
  return leg;
}

static int choose_rock(const fgc_guide *guide, const uint32_t *row, int vehicle) {
  const fgc_scene *scene = guide->scene;
  const uint32_t *body = body_words(scene, row, scene->vehicles[vehicle].body);
  int chosen = -1;
  float least = __FLT_MAX__;
  for (int rock = 0; rock < scene->body_count; rock++) {
    if (!is_rock(scene, row, rock)) {
      continue;
    }
    fgc_point position = point_at(body_words(scene, row, rock));
    float cost =
        fgc_target_cost(guide, &guide->bodies[rock], body, vehicle, position) +
        (is_locked(scene, row, rock) ? out_of_reach_metres : base_distance(guide, position));
    if (cost < least) {
      least = cost;
      chosen = rock;
    }
  }
  return chosen;
}

// Without a hook, a vehicle makes for the side of the rock that is farther from the base.
static float pushing_distance(const fgc_guide *guide, const uint32_t *row, int body, int rock) {
  const fgc_scene *scene = guide->scene;
  fgc_point from = point_at(body_words(scene, row, body));
  fgc_point centre = point_at(body_words(scene, row, rock));
  float carry = base_distance(guide, centre);
  fgc_point uphill = {base_distance(guide, (fgc_point){centre.x + 0.5F, centre.y}) - carry,
                      base_distance(guide, (fgc_point){centre.x, centre.y + 0.5F}) - carry};
  float reach = scene->bodies[body].radius + scene->bodies[rock].radius;
  float scale = reach / fgc_max(fgc_point_length(uphill), 1e-3F);
  fgc_point behind = fgc_point_add(centre, fgc_point_scale(uphill, scale));
  return route_length(guide, guide->bodies[rock].detours, from, behind) + pushing_weight * carry;
}

static fgc_leg hauling_leg(const fgc_guide *guide, const uint32_t *row, int vehicle, int rock) {
  const fgc_scene *scene = guide->scene;
  int index = scene->vehicles[vehicle].hauling_tether;
  int32_t delivered = (int32_t)row[FGC_HEADER_DELIVERIES];
  int held = index < 0 ? -1 : (int32_t)row[scene->layout.tethers + index * FGC_TETHER_WORDS];
  if (is_rock(scene, row, held) && !is_locked(scene, row, held)) {
    float carry = base_distance(guide, point_at(body_words(scene, row, held)));
    return make_leg(ERRAND_CARRY, held, delivered, carry);
  }
  if (!is_rock(scene, row, rock) || is_locked(scene, row, rock)) {
    rock = choose_rock(guide, row, vehicle);
  }
  if (rock < 0) {
    return make_leg(ERRAND_NONE, -1, delivered, 0);
  }
  bool has_hook = index >= 0 && scene->tethers[index].automatic;
  int seeker = has_hook ? scene->tethers[index].source : scene->vehicles[vehicle].body;
  fgc_point centre = point_at(body_words(scene, row, rock));
  fgc_point from = point_at(body_words(scene, row, seeker));
  float approach = route_length(guide, guide->bodies[rock].detours, from, centre);
  if (is_locked(scene, row, rock)) {
    return make_leg(ERRAND_WAIT, rock, delivered, approach);
  }
  if (!has_hook) {
    return make_leg(ERRAND_FETCH, rock, delivered, pushing_distance(guide, row, seeker, rock));
  }
  return make_leg(ERRAND_FETCH, rock, delivered,
                  approach + catch_metres + base_distance(guide, centre));
}

fgc_leg fgc_find_leg(const fgc_guide *guide, const uint32_t *row, int vehicle, int target) {
  const fgc_scene *scene = guide->scene;
  if (scene->gate_count > 0) {
    return gate_leg(guide, row, vehicle);
  }
  if (is_returning(scene, row, vehicle)) {
    return unloading_leg(guide, row, vehicle);
  }
  if (scene->pickup_count > 0) {
    return collecting_leg(guide, row, vehicle, target);
  }
  if (scene->base_count > 0) {
    return hauling_leg(guide, row, vehicle, target);
  }
  return make_leg(ERRAND_NONE, -1, 0, 0);
}

// From the near edge of each gate passed to the edge of the next: enough that passing never loses.
static float passed_gates_length(const fgc_guide *guide, int gate, int passed) {
  const fgc_scene *scene = guide->scene;
  float length = 0;
  for (int i = 0; i < passed; i++) {
    const fgc_zone *zone = &scene->gates[gate];
    gate = (gate + 1) % scene->gate_count;
    length += zone->radius + gate_distance(guide, gate, zone->position);
  }
  return length;
}

float fgc_guide_follow(const fgc_guide *guide, const uint32_t *row, int vehicle, fgc_leg *leg) {
  fgc_leg before = *leg;
  *leg = fgc_find_leg(guide, row, vehicle, before.target);
  leg->pace = before.pace;
  int finished = (int)((uint32_t)leg->done - (uint32_t)before.done);
  float gain = before.remaining - leg->remaining;
  bool collecting = before.errand == ERRAND_COLLECT || before.errand == ERRAND_UNLOAD;
  if (finished > 0 && before.errand == ERRAND_GATE) {
    return gain + passed_gates_length(guide, before.target, finished);
  }
  if (finished > 0) {
    return (float)finished * (collecting ? pickup_metres : delivery_metres);
  }
  if (leg->errand == before.errand && leg->target == before.target) {
    leg->pace = gain;
    return gain;
  }
  // The ways to two pickups cannot be compared. Those by two rocks can: both end at a base.
  return is_hauling(leg) && is_hauling(&before) ? gain : 0;
}
