// The sampler's state, shared by its kernels. api/sampling.h describes the arrays.
#ifndef FGC_SEARCH_SAMPLER_H
#define FGC_SEARCH_SAMPLER_H

#include "api/sampling.h"
#include "search/noise.h"
#include "world/engine.h"

enum {
  FGC_MAX_KNOTS = 64,
  FGC_MAX_BETA = 16
};

struct fgc_sampler {
  fgc_engine *engine;
  int capacity, horizon, frames;
  int channels; // in one slot
  int vehicles;
  int length; // horizon × channels

  uint32_t seed;
  int round;
  int first_channel, end_channel; // those being searched
  int ranked;

  float *plan, *mean, *sigma, *samples, *kept;
  float *returns, *scores, *credits, *weights, *poses;
  int32_t *order;
  uint8_t *dead, *brakes;
  float *colours; // [capacity]: the beta of a sample's noise, or -1 if it is not the Gaussian's
  float *centre;  // [channels]: what the sampling correction pulls toward

  fgc_noise noise;
  int32_t *spare_order;    // [capacity]
  double *correction_work; // [3 × horizon + capacity]

  uint32_t *root; // [row_stride], once `has_root`
  bool has_root;
  float *discounts; // [horizon]
  float peak_slots; // how many times more the best hints near a future's end count
  fgc_guidance guidance;
  const char *route_warning; // about the root, or NULL

  // With a pilot, which steers every rollout, a sequence is a correction to what the pilot does.
  const struct fgc_pilot *pilot;
  float correction; // what a value of 1 then adds, in half ranges

  // Of the batch in flight, which has at most `batch` samples.
  int batch;
  float *actions;      // [batch][slots][channels]
  float *slot_rewards; // [batch][slots]
  float *slot_hints;   // [batch][slots]
  float *peak_hints;   // [batch]: the best of them so far, among the slots that count
  float *slot_poses;   // [batch][slots][2 × traces]

  uint8_t *memory;
};

static inline float *fgc_sampler_sample(const fgc_sampler *sampler, int sample) {
  return sampler->samples + (size_t)sample * (size_t)sampler->length;
}

static inline float fgc_half_range(const fgc_scene *scene, int channel) {
  return 0.5F * (scene->action_high[channel] - scene->action_low[channel]);
}

// Where a value of a channel lies in [-1, 1].
float fgc_normalised_action(const fgc_scene *scene, int channel, float value);

// Refuses samples [first, first + count) unless they all exist.
bool fgc_sampler_check_span(const fgc_sampler *sampler, int first, int count);

// Refuses a value outside [low, high], by name.
bool fgc_sampler_check_range(const char *name, float value, float low, float high);

// Adds to a sample's score, and in equal parts to its vehicles' credits.
void fgc_sampler_add_score(const fgc_sampler *sampler, int sample, float score);

// Copies channels [first, end) of every slot.
void fgc_sampler_copy_channels(const fgc_sampler *sampler, float *to, const float *from, int first,
                               int end);

// A sample's own random numbers in this round.
fgc_random fgc_sampler_stream(const fgc_sampler *sampler, int sample);

// Starts a sample as a copy of the plan, and gives its stream.
fgc_random fgc_sampler_start_sample(const fgc_sampler *sampler, int sample);

// Adds a linear spline through evenly spaced knots to one channel of a sequence, within its bounds.
void fgc_sampler_add_spline(const fgc_sampler *sampler, float *channel, const float *heights,
                            int knots);

#define FGC_USUAL_SKIP 0.25

typedef struct {
  int knots;
  float min_sigma, max_sigma;
  float skip;   // the chance that a channel is left alone
  bool partial; // whether most samples move only a run of the knots
} fgc_spline_style;

// As fgc_sampler_draw_spline, unchecked.
void fgc_sampler_draw_changes(fgc_sampler *sampler, int first, int count,
                              const fgc_spline_style *style);

// The logarithm of each ranked sample's sampling correction, times `weight`: [capacity].
const double *fgc_sampler_corrections(fgc_sampler *sampler, float weight);

// Writes some slots of a sequence in the channels' own units.
void fgc_sampler_denormalise(const fgc_sampler *sampler, const float *sequence, int slots,
                             float *actions);

// Writes what an advance needs to play some slots: the same, or with a pilot the corrections.
void fgc_sampler_to_engine(const fgc_sampler *sampler, const float *sequence, int slots,
                           float *actions);

// fgc_clamp without a branch, which random samples would often take the wrong way.
static inline float fgc_clamp_sample(float value, float low, float high) {
  return lanes_min(lanes_max(lanes_of(low), lanes_of(value)), lanes_of(high))[0];
}

#endif
