// A training run. Each generation tries many changes to the policy's weights, in mirrored pairs,
// and moves the weights toward the changes that scored better (Salimans et al., 2017).
#ifndef FGC_LEARN_TRAINING_TRAINING_H
#define FGC_LEARN_TRAINING_TRAINING_H

#include "api/training.h"
#include "learn/pilot.h"
#include "learn/training/value_fit.h"
#include "planner/options.h"

enum {
  FGC_HEAT_WORLDS = 32,
  FGC_MOST_CURVE_POINTS = 512,
  FGC_MOST_GENERATIONS = 1 << 29
};

// With so many samples behind it, the normalisation no longer changes. A policy from elsewhere is
// given them, because its weights were fitted to the normalisation that it has.
#define FGC_SETTLED_SAMPLES 0x1p40

// Candidates that share a scene and a start, and are ranked against each other. One thread plays a
// heat, and heats are summed in order, so the number of threads changes nothing.
typedef struct {
  fgc_engine *engine;
  fgc_guidance guidance;
  float *weights;     // [FGC_HEAT_WORLDS][weight_stride]; world 2i + 1 mirrors 2i
  float *inputs;      // [FGC_HEAT_WORLDS][input_count] to read into
  double *input_sums; // [input_count][2]: of each one's offset from its mean, and squared
  struct {
    int input_samples;              // in those sums
    float scores[FGC_HEAT_WORLDS];  // the rewards and the hints
    float rewards[FGC_HEAT_WORLDS]; // the rewards alone
    int32_t lived[FGC_HEAT_WORLDS]; // frames
  } tally;                          // of the episode so far
} fgc_heat;

// Means over the candidates of the latest generation that played whole episodes.
typedef struct {
  float frames, score, reward;
} fgc_curve_point;

struct fgc_training {
  fgc_options settings;
  uint32_t seed;

  // All that is saved. It changes only when a generation ends.
  fgc_policy *policy;
  int generation;
  double frames;
  double input_samples;       // behind the policy's mean and deviation
  float *gradients, *squares; // [weight_count]: Adam's running means of each
  fgc_curve_point curve[FGC_MOST_CURVE_POINTS];

  int episode_slots; // actions in a whole episode
  int slot, slots;   // those played in this generation, and in all of it
  fgc_heat *heats;
  int heat_count;
  int weight_stride;
  float *scales;       // [weight_count]: the unit in which each weight is changed
  float *gradient;     // [weight_count]
  lanes *lane_weights; // [threads][FGC_MOST_PACKS][weight_stride]
  fgc_value_fit fit;
  fgc_pool *pool;
  uint8_t *memory;
};

static inline float fgc_training_setting(const fgc_training *training, const char *name) {
  return fgc_option_float(&training->settings, name);
}

// The evolution's share of total_frames is used up.
static inline bool fgc_has_evolved(const fgc_training *training) {
  double total = fgc_option_number(&training->settings, "total_frames");
  return training->frames >= total - fgc_value_frames(training) ||
         training->generation == FGC_MOST_GENERATIONS;
}

static inline bool fgc_has_trained(const fgc_training *training) {
  return fgc_has_evolved(training) &&
         (fgc_value_frames(training) == 0 || training->policy->value.layer_count > 0);
}

// Every setting at its default for a scene, which may be NULL.
void fgc_default_training_settings(fgc_options *settings, const fgc_scene *scene);

// Each point of the curve is the mean of this many generations, which doubles when it is full.
static inline int fgc_curve_stride(int generations) {
  int stride = 1;
  while (generations > stride * FGC_MOST_CURVE_POINTS) {
    stride *= 2;
  }
  return stride;
}

static inline int fgc_curve_length(int generations) {
  int stride = fgc_curve_stride(generations);
  return (generations + stride - 1) / stride;
}

// Only one generation in four plays whole episodes, which teach a policy to last. The others play
// a half or a quarter, which cost less and reward haste.
static inline int fgc_episode_divisor(int generation) {
  return generation % 2 ? 4 : 1 + generation % 4 / 2;
}

// Draws a heat's candidates, once its first world is at the start.
void fgc_draw_candidates(const fgc_training *training, int heat);

// Moves the weights and the normalisation by what the heats found, and ends the generation.
void fgc_learn_from_heats(fgc_training *training);

// Reads the `training` of a policy's file. The result is absent unless that has a state.
const fgc_value *fgc_read_saved_training(fgc_compiler *compiler);
bool fgc_restore_training(fgc_training *training, const fgc_value *saved);

#endif
