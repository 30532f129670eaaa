// Each vehicle's target, and the straight distance to it that progress is measured by.
#ifndef FGC_TASK_TARGETS_H
#define FGC_TASK_TARGETS_H

#include "task/ledger.h"

// What a scene's vehicles head for. The reward and route guidance both go by it.
typedef enum {
  FGC_ERRAND_NONE,
  FGC_ERRAND_GATES,
  FGC_ERRAND_PICKUPS, // and a refinery, when full
  FGC_ERRAND_CARGO    // and then a base
} fgc_errand;

static inline fgc_errand fgc_errand_of(const fgc_scene *scene) {
  if (scene->task == FGC_TASK_HARVEST) {
    return FGC_ERRAND_CARGO;
  }
  if (scene->gate_count > 0) {
    return FGC_ERRAND_GATES;
  }
  if (scene->pickup_count > 0) {
    return FGC_ERRAND_PICKUPS;
  }
  return scene->base_count > 0 ? FGC_ERRAND_CARGO : FGC_ERRAND_NONE;
}

// The body that must reach the cargo: a vehicle's hook, or the vehicle if it has none.
static inline int fgc_cargo_seeker(const fgc_scene *scene, int vehicle) {
  int tether = scene->vehicles[vehicle].hauling_tether;
  return tether >= 0 ? scene->tethers[tether].source : scene->vehicles[vehicle].body;
}

// Sets each aim's distance, and returns their sum. Pickups must have been measured.
lanes fgc_measure_targets(fgc_ledger *ledger);

#endif
