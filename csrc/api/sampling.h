// Kernels for shooting controllers: propose action sequences, roll them out, and learn from them.
//
// A sequence is [horizon][action_dim] floats in which every channel spans [-1, 1]. A sampler holds
// a population of them, a Gaussian over them (mean and sigma), and the plan: the sequence to play.
// Random numbers depend only on the seed, the round and the sample's index, so the arrays are a
// sampler's whole state, and no result depends on how a population is split into batches.
#ifndef FGC_API_SAMPLING_H
#define FGC_API_SAMPLING_H

#include "api/base.h"
#include "api/engine.h"

typedef struct fgc_sampler fgc_sampler;

typedef enum {
  FGC_SAMPLER_PLAN,    // float [horizon][action_dim]
  FGC_SAMPLER_MEAN,    // float [horizon][action_dim]
  FGC_SAMPLER_SIGMA,   // float [horizon][action_dim]
  FGC_SAMPLER_SAMPLES, // float [capacity][horizon][action_dim]
  FGC_SAMPLER_KEPT,    // float [capacity][horizon][action_dim], see fgc_sampler_keep
  FGC_SAMPLER_RETURNS, // float [capacity], the plain sum of rewards
  FGC_SAMPLER_SCORES,  // float [capacity], with discount and guidance: what the kernels learn from
  FGC_SAMPLER_CREDITS, // float [capacity][vehicles], each vehicle's share of the score
  FGC_SAMPLER_WEIGHTS, // float [capacity], see fgc_sampler_weigh
  FGC_SAMPLER_ORDER,   // int32 [capacity], see fgc_sampler_rank
  FGC_SAMPLER_DEAD,    // uint8 [capacity]
  FGC_SAMPLER_POSES,   // float [capacity][horizon + 1][2 × traces], from the root on
  FGC_SAMPLER_BRAKES,  // uint8 [action_dim]: 1 for channels that are best left at their low
  FGC_SAMPLER_ARRAY_COUNT
} fgc_sampler_array_id;

// Where a kernel takes a sample's index, these name the two other sequences.
enum {
  FGC_SEQUENCE_PLAN = -1,
  FGC_SEQUENCE_MEAN = -2
};

// The engine must outlive the sampler. The plan starts neutral, the mean at 0 and sigma at 1.
FGC_API fgc_sampler *fgc_sampler_create(fgc_engine *engine, int capacity, int horizon, int frames);
FGC_API void fgc_sampler_destroy(fgc_sampler *sampler);
FGC_API void *fgc_sampler_array(fgc_sampler *sampler, int array);

// Takes world 0 of the engine as the root of the rollouts to come. A slot's score is its reward
// and its hints, and counts `discount` times as much as the slot before. `guidance` is the weight
// in guidance.h, whose other settings are the controllers' defaults.
FGC_API bool fgc_sampler_begin(fgc_sampler *sampler, uint32_t seed, float discount, float guidance);

// Chooses the random numbers of the proposals to come, and the vehicle whose channels the kernels
// work on (-1 for all). In every proposal the other vehicles follow the plan.
FGC_API bool fgc_sampler_set_round(fgc_sampler *sampler, int round, int vehicle);

// Drops the first slot of the plan, the mean and the first `kept` kept sequences, and repeats the
// last.
FGC_API bool fgc_sampler_shift(fgc_sampler *sampler, int kept);

// Copies one sequence over another.
FGC_API bool fgc_sampler_copy(fgc_sampler *sampler, int to, int from);

// Proposals. Each fills the samples [first, first + count).

// mean + sigma × noise of variance 1, whose power falls as frequency^-beta along the horizon.
FGC_API bool fgc_sampler_draw_gaussian(fgc_sampler *sampler, int first, int count, float beta,
                                       bool clip);
// The plan plus a linear spline through Gaussian knots, whose deviation is log-uniform by sample.
FGC_API bool fgc_sampler_draw_spline(fgc_sampler *sampler, int first, int count, int knots,
                                     float min_sigma, float max_sigma);
// Two constant actions, one after the other, that owe nothing to the plan.
FGC_API bool fgc_sampler_draw_restarts(fgc_sampler *sampler, int first, int count);
// The first kept sequences. With `new_tail`, their last slot is drawn from the Gaussian.
FGC_API bool fgc_sampler_draw_kept(fgc_sampler *sampler, int first, int count, bool new_tail);

// Simulates slots [first_slot, first_slot + slots) of some samples, clipped to the bounds, on the
// engine's threads. A call with first_slot > 0 continues the one before, and only whole rollouts
// may outnumber the engine's worlds. Work that could pass the frame limit is refused whole.
FGC_API bool fgc_sampler_roll_out(fgc_sampler *sampler, int first, int count, int first_slot,
                                  int slots);

// Learning. A score that is not finite gets no rank and no weight.

// Orders samples [0, count) from the best, ties by index. Returns how many are ranked, or -1.
FGC_API int fgc_sampler_rank(fgc_sampler *sampler, int count);
// Fits mean and sigma to the best `elites` ranked samples, keeping `memory` of the old values.
FGC_API bool fgc_sampler_refit(fgc_sampler *sampler, int elites, float memory, float min_sigma);
// Keeps the best `elites` ranked samples for fgc_sampler_draw_kept.
FGC_API bool fgc_sampler_keep(fgc_sampler *sampler, int elites);
// Gives ranked samples weights that sum to 1, with logarithm
//   (score - best) / temperature - correction × meanᵀ Σ⁻¹ (sample - mean),
// where Σ is the covariance of fgc_sampler_draw_gaussian. The correction leaves the share of other
// proposals as it is.
// A `relative` temperature is in units of the gap from the best score to the upper quartile.
// Returns the effective sample size, 1 / Σ weight², or -1.
FGC_API float fgc_sampler_weigh(fgc_sampler *sampler, float temperature, bool relative,
                                float correction);
// Sets the mean to the weighted average of the ranked samples, clipped to the bounds.
FGC_API bool fgc_sampler_average(fgc_sampler *sampler);
// Gives each vehicle, in the plan, its part of the ranked sample in which its credit is highest.
FGC_API bool fgc_sampler_combine(fgc_sampler *sampler);

// Writes `count` sequences, from `first` on, in the channels' own units.
FGC_API bool fgc_sampler_get_actions(fgc_sampler *sampler, int first, int count, float *actions);

#endif
