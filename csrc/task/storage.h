// Vehicles that fill with pickups and unload at refineries.
#ifndef FGC_TASK_STORAGE_H
#define FGC_TASK_STORAGE_H

#include "task/ledger.h"

// One vehicle's storage words, in the order of scene/layout.h.
typedef struct {
  lanes load;
  lane_ints returning;
  lanes delivered;
  lane_ints cycles;
} fgc_storage;

FGC_INLINE fgc_storage *fgc_storage_of(const fgc_scene *scene, const fgc_pack *pack, int vehicle) {
  return (fgc_storage *)&pack->words[scene->layout.storage + vehicle * FGC_STORAGE_WORDS];
}

// Where a vehicle is full, or part-way through unloading.
FGC_INLINE lane_mask fgc_is_returning(const fgc_ledger *ledger, int vehicle) {
  if (ledger->scene->storage_capacity == 0) {
    return ints_of(0);
  }
  return fgc_storage_of(ledger->scene, ledger->pack, vehicle)->returning != 0;
}

FGC_INLINE lane_mask fgc_is_in_refinery(const fgc_scene *scene, lane_vector position) {
  lane_mask inside = ints_of(0);
  for (int i = 0; i < scene->refinery_count; i++) {
    const fgc_zone *refinery = &scene->refineries[i];
    inside |= fgc_zone_distance_squared(refinery, position) <= refinery->radius * refinery->radius;
  }
  return inside;
}

void fgc_store_pickup(fgc_ledger *ledger, int vehicle, const lane_mask *collected);
void fgc_unload(fgc_ledger *ledger);

#endif
