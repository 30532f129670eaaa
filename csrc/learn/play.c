// A policy on an engine's worlds.
#include <string.h>

#include "base/error.h"
#include "learn/pilot.h"
#include "learn/thought.h"
#include "world/inputs.h"
#include "world/problem/problem.h"

int fgc_policy_frames(const fgc_policy *policy) {
  return policy->frames;
}

static const char *channel_name(const fgc_scene *scene, int index) {
  return scene->formulas->channels[index].name;
}

static bool check_names(const char *kind, const char *const *names, int count,
                        const fgc_scene *scene, const char *(*name_of)(const fgc_scene *, int),
                        int scene_count) {
  int i = 0;
  while (i < count && i < scene_count && strcmp(names[i], name_of(scene, i)) == 0) {
    i++;
  }
  if (i < count && i < scene_count) {
    return fgc_fail("policy_mismatch", "The policy's %s %d is \"%s\", and the scene's is \"%s\"",
                    kind, i, names[i], name_of(scene, i));
  }
  bool more = count > scene_count;
  return count == scene_count ||
         fgc_fail("policy_mismatch", "The %s has the %s \"%s\", and the %s does not",
                  more ? "policy" : "scene", kind, more ? names[i] : name_of(scene, i),
                  more ? "scene" : "policy");
}

bool fgc_policy_check(const fgc_policy *policy, const fgc_engine *engine) {
  const fgc_scene *scene = engine->scene;
  return check_names("channel", policy->channels, policy->channel_count, scene, channel_name,
                     scene->action_size) &&
         check_names("input", policy->inputs, policy->network.input_count, scene, fgc_input_name_of,
                     fgc_input_count_of(scene));
}

// Writes the outputs of one of the policy's networks for each world.
static bool consult(const fgc_policy *policy, const fgc_network *network, fgc_engine *engine,
                    float *answers) {
  if (!fgc_policy_check(policy, engine)) {
    return false;
  }
  bool acts = network == &policy->network;
  int size = acts ? policy->channel_count : 1;
  fgc_thought thought;
  for (int first = 0; first < engine->worlds; first += FGC_LANES) {
    fgc_load_worlds(engine, first);
    fgc_fill_inputs(&engine->workspaces[0], thought.inputs);
    const lanes *outputs = fgc_think(policy, network, NULL, 0, &thought);
    for (int i = 0; i < size; i++) {
      lanes answer = acts ? fgc_bound_action(engine->scene, i, outputs[i])
                          : lanes_where(lanes_finite(outputs[i]), outputs[i]) + 0.0F;
      for (int lane = 0; lane < FGC_LANES && first + lane < engine->worlds; lane++) {
        answers[(ptrdiff_t)(first + lane) * size + i] = ((const float *)&answer)[lane];
      }
    }
  }
  return true;
}

bool fgc_policy_act(const fgc_policy *policy, fgc_engine *engine, float *actions) {
  return consult(policy, &policy->network, engine, actions);
}

bool fgc_policy_values(const fgc_policy *policy, fgc_engine *engine, float *values) {
  return policy->value.layer_count > 0 ? consult(policy, &policy->value, engine, values)
                                       : fgc_fail("no_value", "The policy has no value network");
}

bool fgc_policy_play(const fgc_policy *policy, fgc_engine *engine, int actions) {
  int most = FGC_MAX_STEP_FRAMES / policy->frames;
  if (actions < 0 || actions > most) {
    return fgc_fail("bad_frames", "actions is %d; it must be from 0 to %d", actions, most);
  }
  fgc_policy_pilot pilot = fgc_pilot_for(policy);
  fgc_advance advance = {
      .count = engine->worlds, .slots = actions, .frames = policy->frames, .pilot = &pilot.pilot};
  return fgc_policy_check(policy, engine) && fgc_engine_advance(engine, &advance);
}
