// What a policy does for a shooting controller: it proposes samples, steers the rollouts that the
// samples then only correct, and values the worlds in which they end.
#ifndef FGC_PLANNER_ASSISTANT_H
#define FGC_PLANNER_ASSISTANT_H

#include "learn/pilot.h"
#include "planner/options.h"
#include "search/sampler.h"

typedef struct {
  fgc_policy *policy; // NULL for none, and then the functions below change nothing
  const fgc_options *options;
  fgc_policy_pilot pilot;
  float *root_actions; // [worlds][channels]: the policy's own choice
  float *values;       // [worlds]
  float *played;       // [horizon][channels] for each sample of a batch
} fgc_assistant;

extern const fgc_option fgc_assistant_options[];

// The setting `policy`, read and checked against the engine's scene. Refuses an empty one.
fgc_policy *fgc_option_policy(const fgc_options *options, const fgc_engine *engine);

// The assistant must stay at its address, and its policy is the caller's to destroy.
bool fgc_assistant_read(fgc_assistant *assistant, const fgc_options *options, fgc_sampler *sampler);
void fgc_assistant_carve(fgc_assistant *assistant, fgc_arena *arena, const fgc_sampler *sampler);

// Call it while the engine's worlds are the root.
bool fgc_assistant_begin(fgc_assistant *assistant, const fgc_sampler *sampler);

// How many of a first round's samples should be the policy's.
int fgc_assistant_seeds(const fgc_assistant *assistant, int count);

// Fills samples [first, first + count) with what the policy plays from the root. Unless it steers
// the rollouts, that takes a rollout for each.
bool fgc_assistant_propose(const fgc_assistant *assistant, fgc_sampler *sampler, int first,
                           int count);

// Adds the learned value to the scores of a batch whose rollouts have just ended.
bool fgc_assistant_score(const fgc_assistant *assistant, fgc_sampler *sampler, int first,
                         int count);

// The action that the plan starts with, in the channels' units.
void fgc_assistant_act(const fgc_assistant *assistant, const fgc_sampler *sampler, float *action);

#endif
