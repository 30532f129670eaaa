// Who is who in a scene, and what its vehicles head for.
#ifndef FGC_SCENE_ERRAND_H
#define FGC_SCENE_ERRAND_H

#include "scene/scene.h"

// What a scene's vehicles head for. The reward, route guidance and sensors all go by it.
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

// The vehicle that a body is, or -1.
static inline int fgc_vehicle_of(const fgc_scene *scene, int body) {
  int vehicle = scene->vehicle_count - 1;
  while (vehicle >= 0 && scene->vehicles[vehicle].body != body) {
    vehicle--;
  }
  return vehicle;
}

// The body that another hangs from by joints, and that itself hangs from none.
static inline int fgc_root_of(const fgc_scene *scene, int body) {
  while (scene->mechanism && scene->mechanism->parents[body] >= 0) {
    body = scene->mechanism->parents[body];
  }
  return body;
}

// In a scene with mechanisms. A body hangs from itself.
static inline bool fgc_hangs_from(const fgc_scene *scene, int body, int ancestor) {
  while (body >= 0 && body != ancestor) {
    body = scene->mechanism->parents[body];
  }
  return body == ancestor;
}

#endif
