#include "task/hooks.h"

#include "task/credits.h"

// m: the least length that a tether takes when it attaches.
static const float shortest_link = 0.1F;

static lane_mask is_active(const fgc_motion *motion) {
  return (motion->flags & FGC_FLAG_INACTIVE) == 0;
}

static void list_haul(fgc_ledger *ledger, int tether) {
  const fgc_scene *scene = ledger->scene;
  int vehicle = scene->tethers[tether].vehicle;
  const lane_ints *targets = fgc_tether_target(scene, ledger->pack, tether);
  lane_ints *hauled = &ledger->aims[vehicle].hauled;
  lane_mask pending = ledger->pack->running & (*targets >= 0) &
                      is_active(fgc_vehicle_body(ledger, vehicle)->motion);
  while (lanes_any(pending)) {
    lane_mask group;
    int target = fgc_next_target(targets, &pending, &group);
    if (scene->bodies[target].cargo) {
      group &= is_active(&ledger->pack->motions[target]);
      ledger->towed[target] |= group;
      *hauled = ints_select(group & (*hauled < 0), *targets, *hauled);
    }
  }
}

void fgc_list_hauls(fgc_ledger *ledger) {
  const fgc_scene *scene = ledger->scene;
  for (int i = 0; i < scene->vehicle_count; i++) {
    ledger->aims[i].hauled = ints_of(-1);
  }
  for (int i = 0; i < ledger->cargo_count; i++) {
    ledger->towed[ledger->cargo[i]] = ints_of(0);
  }
  for (int i = 0; i < scene->tether_count; i++) {
    if (scene->tethers[i].vehicle >= 0 && !scene->tethers[i].cable) {
      list_haul(ledger, i);
    }
  }
}

void fgc_release_cargo(fgc_ledger *ledger, int cargo, const lane_mask *released) {
  for (int i = 0; i < ledger->scene->tether_count; i++) {
    lane_ints *targets = fgc_tether_target(ledger->scene, ledger->pack, i);
    *targets |= *released & (*targets == cargo); // -1, which is detached
  }
}

FGC_INLINE void catch_with(fgc_ledger *ledger, int index) {
  const fgc_scene *scene = ledger->scene;
  const fgc_tether *tether = &scene->tethers[index];
  fgc_pack *pack = ledger->pack;
  lane_ints *targets = fgc_tether_target(scene, pack, index);
  lane_mask free = pack->running & (*targets < 0) & is_active(&pack->motions[tether->source]);
  if (!lanes_any(free)) {
    return;
  }
  fgc_nearest_cargo nearest = fgc_find_nearest_cargo(ledger, tether->source);
  lane_mask caught = free & (nearest.distance_squared < tether->hook_range * tether->hook_range);
  if (lanes_any(caught)) {
    lanes *length = fgc_tether_length(scene, pack, index);
    lanes distance = lanes_max(lanes_sqrt(nearest.distance_squared), lanes_of(shortest_link));
    *targets = ints_select(caught, nearest.body, *targets);
    *length = lanes_select(caught, distance, *length);
    fgc_pay_event(ledger, FGC_TERM_CATCH, FGC_HEADER_CATCHES, caught);
    if (tether->vehicle >= 0) {
      fgc_credit_term(ledger, tether->vehicle, FGC_TERM_CATCH, lanes_where(caught, lanes_of(1)));
    }
  }
}

FGC_STAGE void fgc_catch_cargo(fgc_ledger *ledger) {
  for (int i = 0; i < ledger->scene->tether_count; i++) {
    if (ledger->scene->tethers[i].automatic) {
      catch_with(ledger, i);
    }
  }
}
