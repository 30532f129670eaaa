// A stack of dense layers, run for one world in each lane.
#ifndef FGC_LEARN_NETWORK_H
#define FGC_LEARN_NETWORK_H

#include "base/lanes.h"

enum {
  FGC_MOST_UNITS = 512, // of a layer, and of the inputs
  FGC_MOST_LAYERS = 8,
  FGC_MOST_NETWORK_WEIGHTS = 1 << 17 // biases included
};

// In the order of the choices in the file.
typedef enum {
  FGC_LINEAR,
  FGC_TANH,
  FGC_RELU
} fgc_activation;

typedef struct {
  int units;
  fgc_activation activation;
} fgc_layer;

typedef struct {
  int input_count;
  int layer_count; // 0 for a network that is not there
  fgc_layer layers[FGC_MOST_LAYERS];
  int weight_count;
  float *weights; // for each unit of each layer, its bias and then a weight for each input
} fgc_network;

// What a network works in. Units are worked out four at a time, hence the spare places.
typedef struct {
  lanes sides[2][FGC_MOST_UNITS + 3];
} fgc_signals;

// Takes the inputs from the first side, and returns the outputs. With `own_weights`,
// [weight_count], each lane has weights of its own; the sums are made in the same order either way.
lanes *fgc_run_network(const fgc_network *network, const lanes *own_weights, fgc_signals *signals);

#endif
