#include "task/storage.h"

#include "task/credits.h"

// A remainder under this share of one frame's amount is rounding error, and goes with that frame.
static const float negligible_share = 0.02F;

void fgc_store_pickup(fgc_ledger *ledger, int vehicle, const lane_mask *collected) {
  fgc_storage *storage = fgc_storage_of(ledger->scene, ledger->pack, vehicle);
  storage->load += lanes_where(*collected, lanes_of(1));
  lane_mask filled = *collected & (storage->load >= (float)ledger->scene->storage_capacity);
  storage->returning |= filled & 1;
  fgc_pay_vehicle(ledger, vehicle, FGC_TERM_FULL_REWARD, lanes_where(filled, lanes_of(1)));
}

static void unload_vehicle(fgc_ledger *ledger, int vehicle, lane_mask unloading) {
  const fgc_scene *scene = ledger->scene;
  fgc_storage *storage = fgc_storage_of(scene, ledger->pack, vehicle);
  float capacity = (float)scene->storage_capacity;
  float per_frame = capacity * scene->frame_seconds / scene->unload_seconds;
  lane_mask emptied = unloading & (storage->load <= per_frame * (1 + negligible_share));
  lanes amount = lanes_where(unloading, lanes_select(emptied, storage->load, lanes_of(per_frame)));
  storage->load -= amount;
  storage->delivered += amount;
  storage->returning &= ~emptied;
  storage->cycles -= emptied;
  ledger->pack->words[FGC_HEADER_DELIVERIES] -= emptied;
  fgc_pay_vehicle(ledger, vehicle, FGC_TERM_DELIVERY, amount / capacity);
  ledger->stale |= lanes_any(emptied);
}

FGC_STAGE void fgc_unload(fgc_ledger *ledger) {
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    const fgc_lane_body *body = fgc_vehicle_body(ledger, i);
    lane_mask returning = body->present & fgc_is_returning(ledger, i);
    if (lanes_any(returning)) {
      unload_vehicle(ledger, i,
                     returning & fgc_is_in_refinery(ledger->scene, body->motion->position));
    }
  }
}
