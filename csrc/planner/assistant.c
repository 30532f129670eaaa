#include "planner/assistant.h"

#include <string.h>

#include "base/error.h"

// clang-format off
const fgc_option fgc_assistant_options[] = {
  OPTION(TEXT, "policy", "Policy", 0, "A trained policy to help the search.", .is_policy = true),
  OPTION(NUMBER, "policy_samples", "Policy: samples", 0.1,
         "The share of first-round samples that the policy proposes.", SPAN(0, 1, 0.05)),
  OPTION(NUMBER, "policy_noise", "Policy: noise", 0.2,
         "Added to all but the first of them; 1 is half the range.", SPAN(0, 2, 0.05)),
  OPTION(NUMBER, "policy_correction", "Policy: correction", 0,
         "Above 0 the policy steers every rollout, and a sample corrects it by up to this.", SPAN(0, 2, 0.1)),
  OPTION(NUMBER, "value_weight", "Value weight", 0,
         "How much the policy's learned value counts at the end of a rollout.", SPAN(0, 10, 0.1)),
  {0},
};
// clang-format on

fgc_policy *fgc_option_policy(const fgc_options *options, const fgc_engine *engine) {
  const char *text = options->policy;
  if (!text || !*text) {
    fgc_fail("bad_setting", "policy must be given: \"%s\" needs a policy file.", options->owner);
    return NULL;
  }
  fgc_policy *policy = fgc_policy_create(text, strlen(text));
  if (!policy || !fgc_policy_check(policy, engine)) {
    fgc_policy_destroy(policy);
    fgc_fail("bad_setting", "policy cannot be used. %s", fgc_last_error());
    return NULL;
  }
  return policy;
}

bool fgc_assistant_read(fgc_assistant *assistant, const fgc_options *options,
                        fgc_sampler *sampler) {
  assistant->options = options;
  if (!options->policy || !*options->policy) {
    return true;
  }
  assistant->policy = fgc_option_policy(options, sampler->engine);
  assistant->pilot = fgc_pilot_for(assistant->policy);
  sampler->correction = fgc_option_float(options, "policy_correction");
  if (sampler->correction > 0) {
    sampler->pilot = &assistant->pilot.pilot;
    memset(sampler->plan, 0, (size_t)sampler->length * sizeof *sampler->plan);
  }
  return assistant->policy != NULL;
}

void fgc_assistant_carve(fgc_assistant *assistant, fgc_arena *arena, const fgc_sampler *sampler) {
  uint64_t worlds = assistant->policy ? (uint64_t)sampler->engine->worlds : 0;
  assistant->root_actions = FGC_TAKE(arena, float, (uint64_t)sampler->channels *worlds);
  assistant->values = FGC_TAKE(arena, float, worlds);
  assistant->played = FGC_TAKE(arena, float, (uint64_t)sampler->length *worlds);
}

bool fgc_assistant_begin(fgc_assistant *assistant, const fgc_sampler *sampler) {
  return !sampler->pilot ||
         fgc_policy_act(assistant->policy, sampler->engine, assistant->root_actions);
}

// ---- Proposing ----

int fgc_assistant_seeds(const fgc_assistant *assistant, int count) {
  double share = assistant->policy ? fgc_option_number(assistant->options, "policy_samples") : 0;
  return share > 0 ? fgc_max_int((int)(share * count), 1) : 0;
}

// Starts a sample as the plan, with white noise in the channels being searched.
static void draw_noise(fgc_sampler *sampler, int sample, float deviation) {
  fgc_random random = fgc_sampler_start_sample(sampler, sample);
  float *sequence = fgc_sampler_sample(sampler, sample);
  for (int slot = 0; slot < sampler->length; slot += sampler->channels) {
    for (int i = sampler->first_channel; i < sampler->end_channel; i++) {
      sequence[slot + i] = fgc_clamp(deviation * fgc_noise_normal_pair(&random).x, -1, 1);
    }
  }
}

// Replaces the noise in some samples by what the policy plays under it. The other vehicles go back
// to the plan, as in every proposal.
static bool play_policy(const fgc_assistant *assistant, fgc_sampler *sampler, int first,
                        int count) {
  const fgc_scene *scene = sampler->engine->scene;
  float *samples = fgc_sampler_sample(sampler, first);
  int length = count * sampler->length;
  for (int i = 0; i < length; i++) {
    int channel = i % sampler->channels;
    bool searched = channel >= sampler->first_channel && channel < sampler->end_channel;
    sampler->actions[i] = searched ? samples[i] * fgc_half_range(scene, channel) : 0;
    assistant->played[i] = scene->action_rest[channel]; // stays, after a death
  }
  fgc_policy_pilot pilot = assistant->pilot;
  pilot.played = assistant->played;
  fgc_advance advance = {.count = count,
                         .slots = sampler->horizon,
                         .frames = sampler->frames,
                         .actions = sampler->actions,
                         .root = sampler->root,
                         .pilot = &pilot.pilot};
  bool played = fgc_engine_advance(sampler->engine, &advance);
  for (int i = 0; i < length; i++) {
    int channel = i % sampler->channels;
    if (channel >= sampler->first_channel && channel < sampler->end_channel) {
      samples[i] = fgc_normalised_action(scene, channel, assistant->played[i]);
    }
  }
  return played;
}

bool fgc_assistant_propose(const fgc_assistant *assistant, fgc_sampler *sampler, int first,
                           int count) {
  float unit = sampler->pilot ? sampler->correction : 1;
  float deviation = fgc_option_float(assistant->options, "policy_noise") / unit;
  for (int i = 0; i < count; i++) {
    draw_noise(sampler, first + i, i > 0 ? deviation : 0);
  }
  for (int done = 0; !sampler->pilot && done < count; done += sampler->batch) {
    if (!play_policy(assistant, sampler, first + done, fgc_min_int(sampler->batch, count - done))) {
      return false;
    }
  }
  return true;
}

// ---- Scoring and acting ----

bool fgc_assistant_score(const fgc_assistant *assistant, fgc_sampler *sampler, int first,
                         int count) {
  float weight = fgc_option_float(assistant->options, "value_weight");
  if (!assistant->policy || assistant->policy->value.layer_count == 0 || weight == 0) {
    return true;
  }
  if (!fgc_policy_values(assistant->policy, sampler->engine, assistant->values)) {
    return false;
  }
  weight *= sampler->discounts[sampler->horizon - 1];
  for (int world = 0; world < count; world++) {
    int sample = first + world;
    float worth = sampler->dead[sample] ? 0 : weight * assistant->values[world];
    fgc_sampler_add_score(sampler, sample, worth);
  }
  return true;
}

void fgc_assistant_act(const fgc_assistant *assistant, const fgc_sampler *sampler, float *action) {
  const fgc_scene *scene = sampler->engine->scene;
  fgc_sampler_to_engine(sampler, sampler->plan, 1, action);
  for (int i = 0; sampler->pilot && i < sampler->channels; i++) {
    float sum = assistant->root_actions[i] + action[i];
    action[i] = fgc_clamp(sum, scene->action_low[i], scene->action_high[i]) + 0.0F;
  }
}
