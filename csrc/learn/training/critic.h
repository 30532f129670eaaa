// A small network with one output, fitted to targets by back-propagation and Adam. Every operation
// is a sum of whole rows in a fixed order, so the width of a build's vectors changes no bit.
#ifndef FGC_LEARN_TRAINING_CRITIC_H
#define FGC_LEARN_TRAINING_CRITIC_H

#include "base/memory.h"
#include "base/random.h"
#include "learn/network.h"

enum {
  FGC_CRITIC_UNITS = 64 // in each of its two hidden layers, which are rectified
};

typedef float fgc_critic_row[FGC_CRITIC_UNITS];

// A hidden layer is a row of biases and then a row for each of its inputs. Two more rows hold the
// output's weights and its bias.
typedef struct {
  int input_count, row_count;
  fgc_critic_row *weights, *gradient, *means, *squares; // [row_count]; the last two are Adam's
  fgc_critic_row *backward;                             // [units]: the second layer, transposed
  fgc_critic_row *signals;                              // [4]: each layer's outputs, and errors
  float *exported;                                      // the weights of fgc_critic_network
  float fading;                                         // of the zeros that `squares` began as
} fgc_critic;

void fgc_critic_carve(fgc_critic *critic, fgc_arena *arena, int input_count);

// Its hidden layers start at random, and its output at 0.
void fgc_critic_start(fgc_critic *critic, fgc_random *random);

float fgc_critic_estimate(fgc_critic *critic, const float *inputs);

// Adds to the gradient, for the inputs of the last estimate, which was too high by `error`.
void fgc_critic_blame(fgc_critic *critic, const float *inputs, float error);

// Moves each weight by up to about `rate`, and clears the gradient.
void fgc_critic_step(fgc_critic *critic, float rate);

// The same function times `scale`, in a policy's form. The weights stay the critic's.
fgc_network fgc_critic_network(const fgc_critic *critic, float scale);

#endif
