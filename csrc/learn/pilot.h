// A policy at the controls of an advance: set the advance's `pilot` to the first member.
#ifndef FGC_LEARN_PILOT_H
#define FGC_LEARN_PILOT_H

#include "learn/policy.h"
#include "world/engine.h"

typedef struct {
  fgc_pilot pilot;
  const fgc_policy *policy;
  // Optional. The advance's `actions`, if it has any, are added to the policy's.
  float *played; // [count][slots][action_size]; a dead world's slots are left as they were

  // Optional, for an engine of one thread: each world has weights of its own.
  const float *own_weights; // [count][weight_stride]
  int weight_stride;        // a multiple of 4
  lanes *lane_weights;      // [FGC_MOST_PACKS][weight_stride] to work in
} fgc_policy_pilot;

// The policy must fit the engine: see fgc_policy_check.
fgc_policy_pilot fgc_pilot_for(const fgc_policy *policy);

#endif
