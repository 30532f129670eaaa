// What route guidance keeps for a scene: a roadmap for each width of body, and each thread's memory
// of routes.
#ifndef FGC_TASK_GUIDANCE_GUIDE_H
#define FGC_TASK_GUIDANCE_GUIDE_H

#include "task/guidance/router.h"
#include "task/ledger.h"

enum {
  FGC_MOST_ROADMAPS = 8 // with more widths than this, the narrowest bodies share one
};

// One vehicle's way to the target that it had when the action began.
typedef struct {
  lane_ints target;  // the cargo body, or -1; otherwise 0 where there is a place, or -1
  lane_vector place; // of the gate, pickup or refinery
  lane_mask unloading;
  lane_ints done;   // the gates passed or the pickups collected, by then
  lanes length;     // m
  lanes speed;      // m/s, at which that length was falling
  lane_mask closed; // it has no route, and is measured by the straight line
} fgc_leg;

typedef struct fgc_guide fgc_guide;

// Guides one pack of one thread.
typedef struct {
  const fgc_guide *guide;
  fgc_router *router;
  fgc_ledger *ledger;
  fgc_leg *legs;            // [vehicle_count]
  fgc_last_ways *last_ways; // [body_count]
} fgc_navigator;

struct fgc_guide {
  fgc_roadmap roadmaps[FGC_MOST_ROADMAPS];
  int roadmap_count;
  const fgc_roadmap **body_roadmaps; // [body_count]: of the vehicles and the cargo
  float cargo_grain;                 // see fgc_journey
  fgc_navigator *navigators;         // [threads][FGC_MOST_PACKS]; their ledgers are to be set
  uint8_t *memory;
};

fgc_guide *fgc_guide_create(const fgc_scene *scene, int threads);
void fgc_guide_destroy(fgc_guide *guide);

#endif
