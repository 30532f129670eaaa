// What a policy works in, for one block of worlds.
#ifndef FGC_LEARN_THOUGHT_H
#define FGC_LEARN_THOUGHT_H

#include "learn/policy.h"
#include "physics/block.h"

typedef struct {
  lanes inputs[FGC_MOST_PACKS * FGC_MOST_UNITS]; // as fgc_fill_inputs writes them
  fgc_signals signals;
} fgc_thought;

// Normalises one pack's inputs, and returns the outputs of either of the policy's networks.
lanes *fgc_think(const fgc_policy *policy, const fgc_network *network, const lanes *own_weights,
                 int pack, fgc_thought *thought);

// An output that has overflowed leaves its channel at rest.
FGC_INLINE lanes fgc_bound_action(const fgc_scene *scene, int channel, lanes output) {
  lanes bounded = lanes_clamp(output, lanes_of(scene->action_low[channel]),
                              lanes_of(scene->action_high[channel]));
  return lanes_select(lanes_finite(output), bounded, lanes_of(scene->action_rest[channel])) + 0.0F;
}

#endif
