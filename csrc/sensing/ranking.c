#include "sensing/ranking.h"

#include "scene/errand.h"
#include "scene/sensors/sensors.h"

// One lane of a pack.
typedef struct {
  const fgc_scene *scene;
  const fgc_pack *pack;
  int lane;
} world;

// The things of one kind, ranked by their distance from a body.
typedef struct {
  enum {
    ZONES,
    RIMS, // of zones
    PICKUPS,
    CARGO
  } kind;
  int count;
  const fgc_zone *zones;
  int seeker;
} candidates;

static int integer_at(const world *at, int word) {
  return at->pack->words[word][at->lane];
}

static fgc_point point_at(const world *at, int word) {
  return vector_lane((const lane_vector *)&at->pack->words[word], at->lane);
}

static fgc_point position_of(const world *at, int body) {
  return vector_lane(&at->pack->motions[body].position, at->lane);
}

int fgc_hauled_cargo(const fgc_scene *scene, const fgc_pack *pack, int vehicle, int lane) {
  for (int i = 0; i < scene->tether_count; i++) {
    int target = (*fgc_tether_target(scene, pack, i))[lane];
    if (scene->tethers[i].vehicle == vehicle && !scene->tethers[i].cable && target >= 0 &&
        scene->bodies[target].cargo && !(pack->motions[target].flags[lane] & FGC_FLAG_INACTIVE)) {
      return target;
    }
  }
  return -1;
}

// Returns whether the candidate can be had.
static bool locate(const world *at, const candidates *list, int index, fgc_point *place) {
  if (list->kind == PICKUPS) {
    int words = at->scene->layout.pickups + index * FGC_PICKUP_WORDS;
    *place = point_at(at, words);
    return integer_at(at, words + FGC_PICKUP_COOLDOWN) == 0;
  }
  if (list->kind == CARGO) {
    *place = position_of(at, index);
    return at->scene->bodies[index].cargo && index != list->seeker &&
           !(at->pack->motions[index].flags[at->lane] & (FGC_FLAG_INACTIVE | FGC_FLAG_LOCKED));
  }
  *place = list->zones[index].position;
  return true;
}

// Keeps the nearest `rank` + 1 in order. Of two as near, the earlier comes first.
static fgc_point nearest_but(const world *at, const candidates *list, int rank, fgc_point none) {
  struct {
    float distance;
    fgc_point place;
  } kept[FGC_MOST_TARGETS + 1];
  int count = 0;
  fgc_point from = position_of(at, list->seeker);
  for (int i = 0; i < list->count; i++) {
    fgc_point place;
    if (!locate(at, list, i, &place)) {
      continue;
    }
    float distance =
        fgc_point_distance(place, from) - (list->kind == RIMS ? list->zones[i].radius : 0);
    int slot = count;
    for (; slot > 0 && distance < kept[slot - 1].distance; slot--) {
      kept[slot] = kept[slot - 1];
    }
    kept[slot].distance = distance;
    kept[slot].place = place;
    count += count <= rank;
  }
  return count > rank ? kept[rank].place : none;
}

// In tandem, every vehicle heads for the gate that the last of them has yet to pass.
static fgc_point gate_ahead(const world *at, int vehicle, int rank) {
  const fgc_scene *scene = at->scene;
  int passed = integer_at(at, scene->layout.gates + vehicle);
  for (int i = 0; scene->task == FGC_TASK_TANDEM && i < scene->vehicle_count; i++) {
    passed = fgc_min_int(passed, integer_at(at, scene->layout.gates + i));
  }
  return scene->gates[((uint32_t)passed + (uint32_t)rank) % (uint32_t)scene->gate_count].position;
}

fgc_point fgc_ranked_target(const fgc_scene *scene, const fgc_pack *pack, int vehicle, int rank,
                            int lane) {
  const world at = {scene, pack, lane};
  fgc_errand errand = fgc_errand_of(scene);
  if (errand == FGC_ERRAND_GATES) {
    return gate_ahead(&at, vehicle, rank);
  }
  int body = scene->vehicles[vehicle].body;
  int storage = scene->layout.storage + vehicle * FGC_STORAGE_WORDS;
  candidates list = {PICKUPS, scene->pickup_count, NULL, body};
  if (errand == FGC_ERRAND_CARGO) {
    int hauled = fgc_hauled_cargo(scene, pack, vehicle, lane);
    list = hauled >= 0
               ? (candidates){ZONES, scene->base_count, scene->bases, hauled}
               : (candidates){CARGO, scene->body_count, NULL, fgc_cargo_seeker(scene, vehicle)};
  } else if (scene->storage_capacity > 0 && integer_at(&at, storage + FGC_STORAGE_RETURNING)) {
    list = (candidates){RIMS, scene->refinery_count, scene->refineries, body};
  }
  return nearest_but(&at, &list, rank, position_of(&at, body));
}
