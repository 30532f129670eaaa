// The guide's state, and its reading of rows, shared by guide.c and errands.c.
#ifndef FGC_SEARCH_ERRANDS_H
#define FGC_SEARCH_ERRANDS_H

#include "search/guide.h"
#include "search/routes.h"

#include <string.h>

// A pickup or a body, as it was at the root.
typedef struct {
  fgc_point position;
  fgc_detours detours;
  int nearest_vehicle;
} fgc_sighting;

struct fgc_guide {
  const fgc_scene *scene;
  fgc_routes *routes;
  fgc_detours *gates, *bases, *refineries; // one for each zone
  fgc_sighting *pickups, *bodies;
  fgc_leg *root_legs; // [vehicle_count]
  uint8_t *memory;
};

static inline fgc_point point_at(const uint32_t *words) {
  fgc_point point;
  memcpy(&point, words, sizeof point);
  return point;
}

static inline const uint32_t *body_words(const fgc_scene *scene, const uint32_t *row, int body) {
  return row + scene->layout.bodies + body * FGC_BODY_WORDS;
}

static inline const uint32_t *pickup_words(const fgc_scene *scene, const uint32_t *row,
                                           int pickup) {
  return row + scene->layout.pickups + pickup * FGC_PICKUP_WORDS;
}

static inline const uint32_t *storage_words(const fgc_scene *scene, const uint32_t *row,
                                            int vehicle) {
  return row + scene->layout.storage + vehicle * FGC_STORAGE_WORDS;
}

static inline bool is_returning(const fgc_scene *scene, const uint32_t *row, int vehicle) {
  return scene->storage_capacity > 0 && storage_words(scene, row, vehicle)[FGC_STORAGE_RETURNING];
}

static inline bool is_rock(const fgc_scene *scene, const uint32_t *row, int body) {
  return body >= 0 && scene->bodies[body].cargo &&
         !(body_words(scene, row, body)[FGC_BODY_FLAGS] & FGC_FLAG_INACTIVE);
}

static inline bool is_locked(const fgc_scene *scene, const uint32_t *row, int body) {
  return body_words(scene, row, body)[FGC_BODY_FLAGS] & FGC_FLAG_LOCKED;
}

// How unattractive a target is to a vehicle, in metres.
float fgc_target_cost(const fgc_guide *guide, const fgc_sighting *seen, const uint32_t *body,
                      int vehicle, fgc_point target);

// A vehicle keeps to its `target`, a pickup or a rock, for as long as that is there.
fgc_leg fgc_find_leg(const fgc_guide *guide, const uint32_t *row, int vehicle, int target);

#endif
