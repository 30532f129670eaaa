#include "task/pickups.h"

#include "task/credits.h"
#include "task/storage.h"

enum {
  PLACEMENT_ATTEMPTS = 64
};

// One slot's words, in the order of scene/layout.h.
typedef struct {
  lane_vector position;
  lane_ints cooldown;
} pickup_slot;

static pickup_slot *slots_of(const fgc_ledger *ledger) {
  return (pickup_slot *)&ledger->pack->words[ledger->scene->layout.pickups];
}

void fgc_list_pickups(fgc_ledger *ledger) {
  const pickup_slot *slots = slots_of(ledger);
  lanes far_away = lanes_of(FGC_FAR_AWAY);
  lane_mask any_cooling = ints_of(0);
  for (int i = 0; i < ledger->scene->pickup_count; i++) {
    lane_mask cooling = slots[i].cooldown > 0;
    ledger->pickups[i].x = lanes_select(cooling, far_away, slots[i].position.x);
    ledger->pickups[i].y = slots[i].position.y;
    any_cooling |= cooling;
  }
  ledger->any_cooling = lanes_any(any_cooling);
}

// Two running minima, so that one comparison need not wait for the last.
FGC_INLINE lanes nearest_distance_squared(const lane_vector *pickups, int count,
                                          lane_vector position) {
  lanes even = vector_distance_squared(position, pickups[0]);
  lanes odd = vector_distance_squared(position, pickups[count - 1]);
  for (const lane_vector *pair = pickups + 1; pair < pickups + count - 1; pair += 2) {
    odd = lanes_min(odd, vector_distance_squared(position, pair[0]));
    even = lanes_min(even, vector_distance_squared(position, pair[1]));
  }
  return lanes_min(even, odd);
}

void fgc_measure_pickups(fgc_ledger *ledger) {
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    ledger->aims[i].pickup_distance_squared = nearest_distance_squared(
        ledger->pickups, ledger->scene->pickup_count, fgc_vehicle_position(ledger, i));
  }
}

static fgc_point find_place(const fgc_ledger *ledger, int pickup, int lane) {
  for (int attempt = 0; attempt < PLACEMENT_ATTEMPTS; attempt++) {
    fgc_point place = fgc_draw_point(ledger, lane);
    if (fgc_walls_contain(&ledger->scene->walls, place)) {
      return place;
    }
  }
  return ledger->scene->pickups[pickup].position;
}

static void count_down(fgc_ledger *ledger) {
  pickup_slot *slots = slots_of(ledger);
  for (int i = 0; i < ledger->scene->pickup_count; i++) {
    lane_mask cooling = ledger->pack->running & (slots[i].cooldown > 0);
    slots[i].cooldown += cooling;
    FOR_EACH_LANE(lane, cooling & (slots[i].cooldown == 0)) {
      vector_set_lane(&slots[i].position, lane, find_place(ledger, i, lane));
      ledger->stale = true;
    }
  }
}

static void collect(fgc_ledger *ledger, int vehicle, int pickup, lane_mask collected) {
  slots_of(ledger)[pickup].cooldown |= collected & ledger->scene->respawn_frames;
  ledger->pickups[pickup].x =
      lanes_select(collected, lanes_of(FGC_FAR_AWAY), ledger->pickups[pickup].x);
  lane_ints *flags = &fgc_vehicle_body(ledger, vehicle)->motion->flags;
  *flags = (lane_ints)((lane_bits)*flags + (lane_bits)(collected & (1 << FGC_FLAG_COUNT_SHIFT)));
  fgc_pay_event(ledger, FGC_TERM_PICKUP, FGC_HEADER_PICKUPS, collected);
  fgc_credit_term(ledger, vehicle, FGC_TERM_PICKUP, lanes_where(collected, lanes_of(1)));
  if (ledger->scene->storage_capacity > 0) {
    fgc_store_pickup(ledger, vehicle, &collected);
  }
}

// The rule goes by slots, each to the first vehicle that can take it. Going by vehicles, each
// taking slots in order, gives every slot to the same one.
FGC_OUT_OF_LINE void collect_within_reach(fgc_ledger *ledger, int vehicle) {
  const fgc_lane_body *body = fgc_vehicle_body(ledger, vehicle);
  for (int i = 0; i < ledger->scene->pickup_count; i++) {
    float reach = body->solid->radius + ledger->scene->pickups[i].radius;
    lane_mask reached =
        vector_distance_squared(body->motion->position, ledger->pickups[i]) < reach * reach;
    if (lanes_any(reached)) {
      collect(ledger, vehicle, i, reached & body->present & ~fgc_is_returning(ledger, vehicle));
    }
  }
}

// A pickup that returns in this frame is not yet listed, and one collected now has not yet been
// counted down.
FGC_STAGE void fgc_collect_pickups(fgc_ledger *ledger) {
  if (ledger->any_cooling) {
    count_down(ledger);
  }
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    const fgc_lane_body *body = fgc_vehicle_body(ledger, i);
    lanes reach = lanes_of(body->solid->radius + ledger->largest_pickup);
    lane_mask close = ledger->aims[i].pickup_distance_squared < reach * reach;
    if (lanes_any(close & body->present & ~fgc_is_returning(ledger, i))) {
      collect_within_reach(ledger, i);
    }
  }
}
