// Route guidance: how many metres of its task each vehicle gets done in a rollout.
//
// A scene's progress reward measures straight lines, so it leads into dead ends, and some tasks pay
// nothing for their last step. The guide measures the way round the walls to the next gate, pickup,
// refinery, rock or base. It only scores rollouts: no world and no reward depends on it.
#ifndef FGC_SEARCH_GUIDE_H
#define FGC_SEARCH_GUIDE_H

#include "scene/scene.h"

typedef struct fgc_guide fgc_guide;

// Where one vehicle stands in its task.
typedef struct {
  int errand;
  int target;      // the gate, pickup or rock of that errand
  int32_t done;    // the errand's counter: gates, pickups or deliveries
  float remaining; // metres
  float pace;      // metres gained in the latest step that finished nothing
} fgc_leg;

fgc_guide *fgc_guide_create(const fgc_scene *scene);
void fgc_guide_destroy(fgc_guide *guide);

// Finds the routes to the targets that a root has, and returns each vehicle's leg there.
const fgc_leg *fgc_guide_begin(fgc_guide *guide, const uint32_t *root);

// Moves a vehicle's leg on to a later row, and returns the metres gained. Safe to call from several
// threads.
float fgc_guide_follow(const fgc_guide *guide, const uint32_t *row, int vehicle, fgc_leg *leg);

#endif
