// The last stage of training: learning what a world is worth to the finished policy, by TD(λ)
// (Sutton, 1988). A planner adds that to the score of a rollout, for all that lies beyond its end.
#ifndef FGC_LEARN_TRAINING_VALUE_FIT_H
#define FGC_LEARN_TRAINING_VALUE_FIT_H

#include "api/training.h"
#include "learn/training/critic.h"

// Nothing of it is saved: it takes seconds, and a run that resumes fits the same value again.
typedef struct {
  fgc_critic critic;
  fgc_random random;
  int stretches; // played so far
  double frames;
  double squares, measured; // of the scores of actions, and their count: they give the value's unit
  float *inputs;            // [slots + 1][worlds][input_count], normalised
  float *scores;            // [slots][worlds]
  uint8_t *ended;           // [slots + 1][worlds]
  float *shakes;            // [heat's worlds][shaken slots][channels]
} fgc_value_fit;

// The frames that the value takes out of total_frames; 0 if that would be too few to learn from.
double fgc_value_frames(const fgc_training *training);

void fgc_value_carve(fgc_training *training, fgc_arena *arena);

// Plays and learns from a stretch of some actions. After the last, the policy has its value.
bool fgc_fit_value(fgc_training *training);

#endif
