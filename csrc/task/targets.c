#include "task/targets.h"

#include "task/hooks.h"
#include "task/storage.h"

// With no target there is no distance.
FGC_INLINE lanes distance_if_any(lanes distance_squared) {
  return lanes_where(distance_squared < FGC_FAR_AWAY * FGC_FAR_AWAY / 4,
                     lanes_sqrt(distance_squared));
}

FGC_INLINE lanes base_distance(const fgc_scene *scene, lane_vector position) {
  lanes least = lanes_of(FGC_FAR_AWAY * FGC_FAR_AWAY);
  for (int i = 0; i < scene->base_count; i++) {
    least = lanes_min(least, fgc_zone_distance_squared(&scene->bases[i], position));
  }
  return distance_if_any(least);
}

// To the rim, and so 0 inside.
FGC_INLINE lanes refinery_distance(const fgc_scene *scene, lane_vector position) {
  lanes least = lanes_of(FGC_FAR_AWAY);
  for (int i = 0; i < scene->refinery_count; i++) {
    const fgc_zone *refinery = &scene->refineries[i];
    least = lanes_min(least,
                      lanes_sqrt(fgc_zone_distance_squared(refinery, position)) - refinery->radius);
  }
  return lanes_positive_part(least);
}

// From the seeker to the nearest cargo; then from that to a base.
FGC_INLINE lanes hauling_distance(const fgc_ledger *ledger, int index) {
  const fgc_scene *scene = ledger->scene;
  const lane_ints *hauled = &ledger->aims[index].hauled;
  lane_mask pending = *hauled >= 0;
  lanes distance = lanes_of(0);
  if (lanes_any(ledger->pack->running & ~pending)) {
    int seeker = fgc_cargo_seeker(scene, index);
    distance = distance_if_any(fgc_find_nearest_cargo(ledger, seeker).distance_squared);
  }
  while (lanes_any(pending)) {
    lane_mask group;
    int cargo = fgc_next_target(hauled, &pending, &group);
    distance =
        lanes_select(group, base_distance(scene, ledger->pack->motions[cargo].position), distance);
  }
  return distance;
}

FGC_INLINE lanes vehicle_distance(const fgc_ledger *ledger, fgc_errand errand, int vehicle) {
  const fgc_scene *scene = ledger->scene;
  const fgc_aim *aim = &ledger->aims[vehicle];
  if (errand == FGC_ERRAND_CARGO) {
    return hauling_distance(ledger, vehicle);
  }
  if (errand == FGC_ERRAND_GATES) {
    return vector_distance(fgc_vehicle_position(ledger, vehicle), aim->gate);
  }
  lanes distance = lanes_of(0);
  if (errand == FGC_ERRAND_PICKUPS) {
    distance = distance_if_any(aim->pickup_distance_squared);
  }
  lane_mask returning = fgc_is_returning(ledger, vehicle);
  if (lanes_any(returning)) {
    distance = lanes_select(
        returning, refinery_distance(scene, fgc_vehicle_position(ledger, vehicle)), distance);
  }
  return distance;
}

FGC_INLINE void measure(fgc_ledger *ledger, fgc_errand errand) {
  lanes sum = lanes_of(0);
  for (int i = 0, count = ledger->scene->vehicle_count; i < count; i++) {
    lanes distance = vehicle_distance(ledger, errand, i);
    ledger->aims[i].distance = distance;
    sum += distance;
  }
  ledger->target_distance = sum;
}

FGC_OUT_OF_LINE void measure_by_search(fgc_ledger *ledger, fgc_errand errand) {
  measure(ledger, errand);
}

// Gates need no search, and so are measured in less time than that function takes to begin.
void fgc_measure_targets(fgc_ledger *ledger) {
  fgc_errand errand = fgc_errand_of(ledger->scene);
  if (errand == FGC_ERRAND_GATES) {
    measure(ledger, FGC_ERRAND_GATES);
  } else {
    measure_by_search(ledger, errand);
  }
}
