// From a block's worlds, through a policy, to their actions.
#include "learn/pilot.h"

#include "base/lane_transpose.h"
#include "learn/thought.h"
#include "world/inputs.h"

lanes *fgc_think(const fgc_policy *policy, const fgc_network *network, const lanes *own_weights,
                 int pack, fgc_thought *thought) {
  const lanes *inputs = thought->inputs + (ptrdiff_t)pack * network->input_count;
  lanes clip = lanes_of(policy->clip > 0 ? policy->clip : __FLT_MAX__);
  for (int i = 0; i < network->input_count; i++) {
    lanes scaled = (inputs[i] - policy->mean[i]) / policy->deviation[i];
    thought->signals.sides[0][i] = lanes_clamp(scaled, -clip, clip);
  }
  return fgc_run_network(network, own_weights, &thought->signals);
}

// An advance may put any world in any lane, so its first slot fetches their weights.
static const lanes *weights_of_pack(const fgc_policy_pilot *pilot, const fgc_crew *crew, int pack,
                                    int slot) {
  lanes *weights = pilot->lane_weights + (ptrdiff_t)pack * pilot->weight_stride;
  lane_ints offsets = crew->worlds * (pilot->weight_stride * (int)sizeof(float));
  for (int i = 0; slot == 0 && i < pilot->weight_stride; i += 4) {
    *(lane_quad *)&weights[i] = lanes_gather(pilot->own_weights + i, offsets);
  }
  return weights;
}

static void steer(const fgc_pilot *base, fgc_workspace *workspace, const fgc_advance *advance,
                  int slot) {
  const fgc_policy_pilot *pilot = (const fgc_policy_pilot *)base;
  const fgc_policy *policy = pilot->policy;
  size_t size = (size_t)policy->channel_count;
  fgc_thought thought;
  fgc_fill_inputs(workspace, thought.inputs);
  for (int index = 0; index < workspace->block.pack_count; index++) {
    fgc_pack *pack = &workspace->block.packs[index];
    const fgc_crew *crew = &workspace->crews[index];
    const lanes *own = pilot->own_weights ? weights_of_pack(pilot, crew, index, slot) : NULL;
    const lanes *outputs = fgc_think(policy, &policy->network, own, index, &thought);
    for (size_t i = 0; i < size; i++) {
      pack->action[i] = fgc_bound_action(workspace->block.scene, (int)i, outputs[i]);
    }
    if (!advance->actions && !pilot->played) {
      continue;
    }
    FOR_EACH_LANE(lane, pack->running) {
      size_t first = ((size_t)crew->worlds[lane] * (size_t)advance->slots + (size_t)slot) * size;
      for (size_t i = 0; i < size; i++) {
        const fgc_scene *scene = workspace->block.scene;
        float action = pack->action[i][lane] + (advance->actions ? advance->actions[first + i] : 0);
        pack->action[i][lane] = fgc_clamp(action, scene->action_low[i], scene->action_high[i]);
        if (pilot->played) {
          pilot->played[first + i] = pack->action[i][lane] + 0.0F;
        }
      }
    }
  }
}

fgc_policy_pilot fgc_pilot_for(const fgc_policy *policy) {
  return (fgc_policy_pilot){.pilot = {steer}, .policy = policy};
}
