#include "task/guidance/legs.h"

#include "task/storage.h"
#include "task/targets.h"
#include "task/task.h"

// A pushed load's metres count more than the vehicle's, which must circle it between pushes.
static const float pushing_weight = 3;

// A body on its way somewhere.
typedef struct {
  fgc_navigator *navigator;
  const fgc_roadmap *map;
  const fgc_motion *motion;
  fgc_last_ways *last;
} traveller;

static traveller traveller_of(fgc_navigator *navigator, int body) {
  return (traveller){navigator, navigator->guide->body_roadmaps[body],
                     &navigator->ledger->pack->motions[body], &navigator->last_ways[body]};
}

static int body_of(const fgc_navigator *navigator, int vehicle) {
  return navigator->ledger->scene->vehicles[vehicle].body;
}

// A hook goes only where its vehicle can.
static traveller seeker_of(fgc_navigator *navigator, int vehicle) {
  const fgc_ledger *ledger = navigator->ledger;
  traveller seeker = traveller_of(navigator, body_of(navigator, vehicle));
  seeker.motion = &ledger->pack->motions[fgc_cargo_seeker(ledger->scene, vehicle)];
  return seeker;
}

FGC_INLINE fgc_route route_to(const traveller *who, lane_vector place, float grain,
                              lane_mask wanted) {
  fgc_journey journey = {who->map,           who->last, vector_copy(who->motion->position),
                         vector_copy(place), grain,     wanted};
  return fgc_find_route(who->navigator->router, &journey);
}

// ---- The nearest of several ----

typedef enum {
  PICKUPS,
  REFINERIES,
  BASES,
  FREE_CARGO
} place_kind;

typedef struct {
  lane_ints index;
  lane_vector place;
} option;

typedef struct {
  lane_ints index; // -1 where there is none
  lane_vector place;
  fgc_route route;
} choice;

static int count_places(const fgc_ledger *ledger, place_kind kind) {
  const fgc_scene *scene = ledger->scene;
  const int counts[] = {scene->pickup_count, scene->refinery_count, scene->base_count,
                        ledger->cargo_count};
  return counts[kind];
}

// Far away where it is not to be had.
FGC_INLINE lane_vector place_of(const traveller *who, place_kind kind, int index) {
  const fgc_ledger *ledger = who->navigator->ledger;
  if (kind == PICKUPS) {
    return vector_copy(ledger->pickups[index]);
  }
  if (kind != FREE_CARGO) {
    const fgc_zone *zones = kind == BASES ? ledger->scene->bases : ledger->scene->refineries;
    return vector_of(zones[index].position);
  }
  const fgc_motion *cargo = &ledger->pack->motions[ledger->cargo[index]];
  lane_mask free = fgc_is_free_cargo(cargo) & ints_of(cargo != who->motion ? -1 : 0);
  return (lane_vector){lanes_select(free, cargo->position.x, lanes_of(FGC_FAR_AWAY)),
                       cargo->position.y};
}

// A place with a route is better than any without one.
FGC_INLINE lanes cost_of(const fgc_route *route) {
  return route->length + lanes_where(route->closed, lanes_of(FGC_FAR_AWAY / 1000));
}

// Takes a place in the lanes where it is the first, or better than the one chosen.
static void consider(const traveller *who, choice *chosen, const option *other, float grain,
                     const lane_mask *wanted) {
  fgc_route route = route_to(who, other->place, grain, *wanted);
  lane_mask better = *wanted & ((chosen->index < 0) | (cost_of(&route) < cost_of(&chosen->route)));
  chosen->index = ints_select(better, other->index, chosen->index);
  chosen->place = vector_select(better, other->place, chosen->place);
  chosen->route = (fgc_route){lanes_select(better, route.length, chosen->route.length),
                              vector_select(better, route.heading, chosen->route.heading),
                              ints_select(better, route.closed, chosen->route.closed)};
}

// No route is shorter than the straight line. So the nearest in a straight line is tried first, and
// the others only where a wall is in its way.
static choice choose_nearest(const traveller *who, place_kind kind, const lane_mask *wanted) {
  int count = count_places(who->navigator->ledger, kind);
  float grain = kind == FREE_CARGO ? who->navigator->guide->cargo_grain : 0;
  lane_vector nowhere = vector_of((fgc_point){0, 0});
  option first = {ints_of(-1), nowhere};
  lanes least = lanes_of(FGC_FAR_AWAY * FGC_FAR_AWAY / 4);
  for (int i = 0; i < count; i++) {
    lane_vector place = place_of(who, kind, i);
    lanes distance_squared = vector_distance_squared(place, who->motion->position);
    lane_mask nearer = distance_squared < least;
    least = lanes_min(least, distance_squared);
    first.index = ints_select(nearer, ints_of(i), first.index);
    first.place = vector_select(nearer, place, first.place);
  }
  choice chosen = {ints_of(-1), nowhere, {lanes_of(0), nowhere, ints_of(0)}};
  lane_mask found = *wanted & (first.index >= 0);
  consider(who, &chosen, &first, grain, &found);
  lane_mask hindered = found & (cost_of(&chosen.route) > 1.01F * lanes_sqrt(least));
  for (int i = 0; i < count && lanes_any(hindered); i++) {
    option other = {ints_of(i), place_of(who, kind, i)};
    lanes distance = vector_distance(other.place, who->motion->position);
    lane_mask rival = hindered & (first.index != i) & (distance < cost_of(&chosen.route));
    if (lanes_any(rival)) {
      consider(who, &chosen, &other, grain, &rival);
    }
  }
  return chosen;
}

// Field by field, because WebAssembly calls out of the module to zero a whole structure.
FGC_INLINE void clear_leg(fgc_leg *leg, lane_ints target) {
  leg->target = target;
  leg->place.x = leg->place.y = leg->length = leg->speed = lanes_of(0);
  leg->unloading = leg->done = leg->closed = ints_of(0);
}

// Adds a stretch to a leg, in the given lanes.
FGC_INLINE void extend(fgc_leg *leg, const traveller *who, const fgc_route *route, float weight,
                       lane_mask wanted) {
  leg->length += lanes_where(wanted, weight * route->length);
  leg->speed += lanes_where(wanted, weight * vector_dot(who->motion->velocity, route->heading));
  leg->closed |= wanted & route->closed;
}

// ---- Gates ----

static void choose_gate(fgc_navigator *navigator, int vehicle, fgc_leg *leg) {
  const fgc_ledger *ledger = navigator->ledger;
  traveller who = traveller_of(navigator, body_of(navigator, vehicle));
  fgc_route route = route_to(&who, ledger->aims[vehicle].gate, 0, ledger->pack->running);
  leg->done = ledger->aims[vehicle].gates_passed;
  extend(leg, &who, &route, 1, ledger->pack->running);
}

static lane_vector gate_places(const fgc_scene *scene, const lane_bits *passed) {
  lane_vector places = {0};
  for (int lane = 0; lane < FGC_LANES; lane++) {
    vector_set_lane(&places, lane,
                    scene->gates[(*passed)[lane] % (uint32_t)scene->gate_count].position);
  }
  return places;
}

// The course runs from centre to centre, so a gate passed on the side of the next gains the most.
static lanes gained_on_course(fgc_navigator *navigator, int vehicle, const lane_mask *wanted) {
  const fgc_ledger *ledger = navigator->ledger;
  const fgc_aim *aim = &ledger->aims[vehicle];
  const fgc_leg *leg = &navigator->legs[vehicle];
  traveller who = traveller_of(navigator, body_of(navigator, vehicle));
  lanes gained = leg->length - route_to(&who, aim->gate, 0, *wanted).length;
  lane_bits passed = (lane_bits)leg->done;
  lane_mask behind = *wanted & (leg->done != aim->gates_passed);
  while (lanes_any(behind)) {
    lane_vector from = gate_places(ledger->scene, &passed);
    passed += 1;
    fgc_journey link = {who.map, who.last, from, gate_places(ledger->scene, &passed), 0, behind};
    gained += lanes_where(behind, fgc_find_route(navigator->router, &link).length);
    behind &= (lane_ints)passed != aim->gates_passed;
  }
  return gained;
}

// ---- Pickups and refineries ----

static lane_ints pickups_collected(const traveller *who) {
  return who->motion->flags >> FGC_FLAG_COUNT_SHIFT;
}

static void head_for(const traveller *who, place_kind kind, fgc_leg *leg, lane_mask wanted) {
  if (lanes_any(wanted)) {
    choice chosen = choose_nearest(who, kind, &wanted);
    wanted &= chosen.index >= 0;
    leg->target &= ~wanted;
    leg->place = vector_select(wanted, chosen.place, leg->place);
    if (kind == REFINERIES) {
      wanted &= ~fgc_is_in_refinery(who->navigator->ledger->scene, who->motion->position);
    }
    extend(leg, who, &chosen.route, 1, wanted);
  }
}

static void choose_pickup(fgc_navigator *navigator, int vehicle, fgc_leg *leg) {
  const fgc_ledger *ledger = navigator->ledger;
  traveller who = traveller_of(navigator, body_of(navigator, vehicle));
  leg->done = pickups_collected(&who);
  leg->unloading = fgc_is_returning(ledger, vehicle);
  head_for(&who, PICKUPS, leg, ledger->pack->running & ~leg->unloading);
  head_for(&who, REFINERIES, leg, ledger->pack->running & leg->unloading);
}

static lanes gained_in_collecting(fgc_navigator *navigator, int vehicle, const lane_mask *wanted) {
  const fgc_ledger *ledger = navigator->ledger;
  const fgc_leg *leg = &navigator->legs[vehicle];
  traveller who = traveller_of(navigator, body_of(navigator, vehicle));
  lane_mask arrived = pickups_collected(&who) != leg->done;
  if (lanes_any(leg->unloading)) {
    arrived |= leg->unloading & (fgc_is_in_refinery(ledger->scene, who.motion->position) |
                                 ~fgc_is_returning(ledger, vehicle));
  }
  lane_mask under_way = *wanted & (leg->target >= 0) & ~arrived;
  return leg->length - lanes_where(under_way, route_to(&who, leg->place, 0, under_way).length);
}

// ---- Cargo ----

// With no hook, a vehicle makes for the side of the load that is farther from the base.
static void go_behind(const traveller *who, const traveller *load, float reach,
                      const fgc_route *carry, fgc_route *approach) {
  lane_vector centre = load->motion->position;
  lane_vector behind = vector_advance(centre, carry->heading, lanes_of(-reach));
  approach->length += vector_distance(who->motion->position, behind) -
                      vector_distance(who->motion->position, centre);
}

// The way to a load, unless it is held, and then the load's own way to a base.
static void measure_haul(fgc_navigator *navigator, int vehicle, int cargo, fgc_leg *leg,
                         const lane_mask *wanted) {
  const fgc_ledger *ledger = navigator->ledger;
  const fgc_scene *scene = ledger->scene;
  int tether = scene->vehicles[vehicle].hauling_tether;
  bool pushes = tether < 0 || !scene->tethers[tether].automatic;
  traveller load = traveller_of(navigator, cargo);
  choice base = choose_nearest(&load, BASES, wanted);
  lane_mask loose = *wanted & (ledger->aims[vehicle].hauled != cargo);
  extend(leg, &load, &base.route, 1, *wanted);
  if (!lanes_any(loose)) {
    return;
  }
  traveller seeker = seeker_of(navigator, vehicle);
  fgc_route approach =
      route_to(&seeker, load.motion->position, navigator->guide->cargo_grain, loose);
  if (pushes) {
    float reach = scene->bodies[body_of(navigator, vehicle)].radius + scene->bodies[cargo].radius;
    go_behind(&seeker, &load, reach, &base.route, &approach);
    extend(leg, &load, &base.route, pushing_weight - 1, loose);
  }
  extend(leg, &seeker, &approach, 1, loose);
}

// A load that has been delivered has no way left to go.
static void measure_hauls(fgc_navigator *navigator, int vehicle, fgc_leg *leg, lane_mask wanted) {
  lane_mask pending = wanted & (leg->target >= 0);
  while (lanes_any(pending)) {
    lane_mask group;
    int cargo = fgc_next_target(&leg->target, &pending, &group);
    group &= ~navigator->ledger->delivered[cargo];
    measure_haul(navigator, vehicle, cargo, leg, &group);
  }
}

static void choose_cargo(fgc_navigator *navigator, int vehicle, fgc_leg *leg) {
  const fgc_ledger *ledger = navigator->ledger;
  leg->target = ledger->aims[vehicle].hauled;
  lane_mask seeking = ledger->pack->running & (leg->target < 0);
  if (lanes_any(seeking)) {
    traveller seeker = seeker_of(navigator, vehicle);
    choice nearest = choose_nearest(&seeker, FREE_CARGO, &seeking);
    FOR_EACH_LANE(lane, nearest.index >= 0) {
      leg->target[lane] = ledger->cargo[nearest.index[lane]];
    }
  }
  measure_hauls(navigator, vehicle, leg, ledger->pack->running);
}

static lanes gained_in_hauling(fgc_navigator *navigator, int vehicle, const lane_mask *wanted) {
  fgc_leg now;
  clear_leg(&now, navigator->legs[vehicle].target);
  measure_hauls(navigator, vehicle, &now, *wanted);
  return navigator->legs[vehicle].length - now.length;
}

// ---- By errand ----

static const struct {
  void (*choose)(fgc_navigator *navigator, int vehicle, fgc_leg *leg);
  lanes (*gained)(fgc_navigator *navigator, int vehicle, const lane_mask *wanted);
} errands[] = {
    [FGC_ERRAND_NONE] = {0},
    [FGC_ERRAND_GATES] = {choose_gate, gained_on_course},
    [FGC_ERRAND_PICKUPS] = {choose_pickup, gained_in_collecting},
    [FGC_ERRAND_CARGO] = {choose_cargo, gained_in_hauling},
};

void fgc_choose_legs(fgc_navigator *navigator) {
  fgc_ledger *ledger = navigator->ledger;
  fgc_errand errand = fgc_errand_of(ledger->scene);
  fgc_take_aim(ledger);
  for (int i = 0; i < ledger->cargo_count; i++) {
    ledger->delivered[ledger->cargo[i]] = ints_of(0);
  }
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    clear_leg(&navigator->legs[i], ints_of(-1));
    if (errands[errand].choose) {
      errands[errand].choose(navigator, i, &navigator->legs[i]);
    }
  }
}

lanes fgc_metres_gained(fgc_navigator *navigator, int vehicle, const lane_mask *wanted) {
  fgc_errand errand = fgc_errand_of(navigator->ledger->scene);
  return errands[errand].gained ? errands[errand].gained(navigator, vehicle, wanted) : lanes_of(0);
}
