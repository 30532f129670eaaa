#include "task/delivery.h"

#include "physics/collision/nearest_wall.h"
#include "task/credits.h"
#include "task/hooks.h"

enum {
  PLACEMENT_ATTEMPTS = 256
};

// m kept between respawned cargo and everything else.
static const float placement_margin = 0.1F;

static bool is_clear(const fgc_ledger *ledger, const fgc_lane_body *cargo, int lane,
                     fgc_point place) {
  const fgc_scene *scene = ledger->scene;
  float reach = cargo->solid->radius + placement_margin;
  for (int i = 0; i < scene->base_count; i++) {
    if (fgc_point_distance(place, scene->bases[i].position) <= scene->bases[i].radius + reach) {
      return false;
    }
  }
  if (!fgc_walls_contain(&scene->walls, place) ||
      fgc_walls_distance(&scene->walls, place, 2 * reach) < reach) {
    return false;
  }
  for (int i = 0; i < scene->body_count; i++) {
    const fgc_motion *other = &ledger->pack->motions[i];
    float distance = fgc_point_distance(place, vector_lane(&other->position, lane));
    if (!(other->flags[lane] & FGC_FLAG_INACTIVE) && distance < reach + scene->bodies[i].radius) {
      return false;
    }
  }
  return true;
}

static void respawn(fgc_ledger *ledger, fgc_lane_body *cargo, int lane) {
  for (int attempt = 0; attempt < PLACEMENT_ATTEMPTS; attempt++) {
    fgc_point place = fgc_draw_point(ledger, lane);
    if (is_clear(ledger, cargo, lane, place)) {
      const fgc_scene *scene = ledger->scene;
      const float *initial = (const float *)scene->initial_row + scene->layout.bodies;
      fgc_motion *motion = cargo->motion;
      vector_set_lane(&motion->position, lane, place);
      vector_set_lane(&motion->velocity, lane, (fgc_point){0, 0});
      motion->angle[lane] = initial[cargo->index * FGC_BODY_WORDS + FGC_BODY_ANGLE];
      motion->spin[lane] = 0;
      motion->flags[lane] &= cargo->solid->can_sleep ? 0 : ~FGC_FLAG_INACTIVE;
      fgc_place_body(ledger->block, cargo);
      ledger->stale = true;
      return;
    }
  }
}

typedef struct {
  lane_mask delivers; // inside some base's delivery disc
  lane_mask outside;  // beyond every base's rim
} base_test;

FGC_INLINE base_test test_bases(const fgc_scene *scene, lane_vector position) {
  float share = scene->keep_delivered_rocks ? 0.5F : 1;
  base_test test = {ints_of(0), ints_of(-1)};
  for (int i = 0; i < scene->base_count; i++) {
    float rim = scene->bases[i].radius;
    lanes distance_squared = fgc_zone_distance_squared(&scene->bases[i], position);
    test.delivers |= distance_squared < (rim * share) * (rim * share);
    test.outside &= distance_squared > rim * rim;
  }
  return test;
}

FGC_INLINE void deliver(fgc_ledger *ledger, fgc_lane_body *cargo) {
  const fgc_scene *scene = ledger->scene;
  lane_ints *flags = &cargo->motion->flags;
  lane_mask running = ledger->pack->running;
  base_test bases = test_bases(scene, cargo->motion->position);
  lane_mask delivered = running & fgc_is_free_cargo(cargo->motion) & bases.delivers;
  lane_mask unlocked = running & ((*flags & FGC_FLAG_LOCKED) != 0) & bases.outside;
  if (lanes_any(delivered | unlocked)) {
    *flags |= delivered & (scene->keep_delivered_rocks ? FGC_FLAG_LOCKED : FGC_FLAG_INACTIVE);
    *flags &= ~(unlocked & FGC_FLAG_LOCKED);
    fgc_pay_event(ledger, FGC_TERM_DELIVERY, FGC_HEADER_DELIVERIES, delivered);
    lanes count = lanes_where(delivered, lanes_of(1));
    fgc_credit_haulers(ledger, cargo->index, FGC_TERM_DELIVERY, &count);
    ledger->delivered[cargo->index] |= delivered;
    fgc_release_cargo(ledger, cargo->index, &delivered);
  }
  if (!scene->keep_delivered_rocks && scene->bodies[cargo->index].respawn) {
    FOR_EACH_LANE(lane, running & ((*flags & FGC_FLAG_INACTIVE) != 0)) {
      respawn(ledger, cargo, lane);
    }
  }
}

FGC_STAGE void fgc_deliver_cargo(fgc_ledger *ledger) {
  for (int i = 0; i < ledger->cargo_count; i++) {
    deliver(ledger, &ledger->pack->bodies[ledger->cargo[i]]);
  }
}
