// Tethers as the task sees them: catching cargo, holding it and letting it go.
#ifndef FGC_TASK_HOOKS_H
#define FGC_TASK_HOOKS_H

#include "task/ledger.h"

// Notes what each vehicle hauls, and which cargo is towed.
void fgc_list_hauls(fgc_ledger *ledger);

// Detaches every tether that holds a cargo body, in the given lanes.
void fgc_release_cargo(fgc_ledger *ledger, int cargo, const lane_mask *released);

// Attaches each free automatic tether to the nearest cargo in its range.
void fgc_catch_cargo(fgc_ledger *ledger);

typedef struct {
  lanes distance_squared; // FGC_FAR_AWAY squared where there is none
  lane_ints body;
} fgc_nearest_cargo;

// The nearest cargo that is free to be caught, other than the seeker itself.
FGC_INLINE fgc_nearest_cargo fgc_find_nearest_cargo(const fgc_ledger *ledger, int seeker) {
  const fgc_motion *motions = ledger->pack->motions;
  fgc_nearest_cargo nearest = {lanes_of(FGC_FAR_AWAY * FGC_FAR_AWAY), ints_of(-1)};
  for (int i = 0; i < ledger->cargo_count; i++) {
    int body = ledger->cargo[i];
    if (body != seeker) {
      lanes distance_squared =
          vector_distance_squared(motions[seeker].position, motions[body].position);
      lane_mask nearer =
          fgc_is_free_cargo(&motions[body]) & (distance_squared < nearest.distance_squared);
      nearest.distance_squared = lanes_select(nearer, distance_squared, nearest.distance_squared);
      nearest.body = ints_select(nearer, ints_of(body), nearest.body);
    }
  }
  return nearest;
}

#endif
