#include "learn/network.h"

#include <stddef.h>

#include "base/maths.h"

// Units that are summed side by side, so that their additions overlap in the processor.
enum {
  ABREAST = 4
};

// Lambert's continued fraction x / (1 + x² / (3 + x² / (5 + ...))) as far as the 21, multiplied
// out. It is within 1e-6 of tanh, and quicker than an exponential.
FGC_INLINE lanes lanes_tanh(lanes x) {
  x = lanes_clamp(x, LITERAL(-7.2F), LITERAL(7.2F));
  lanes square = x * x;
  lanes above = LITERAL(675675.0F) + square * (LITERAL(2145.0F) + square);
  above = LITERAL(1964187225.0F) + square * (LITERAL(64324260.0F) + square * above);
  above = LITERAL(13749310575.0F) + square * above;
  lanes below = LITERAL(7567560.0F) + square * (LITERAL(45045.0F) + square * LITERAL(66.0F));
  below = LITERAL(6547290750.0F) + square * (LITERAL(413513100.0F) + square * below);
  below = LITERAL(13749310575.0F) + square * below;
  return x * above / below;
}

FGC_INLINE lanes weight_at(const void *weights, bool own, int index) {
  return own ? ((const lanes *)weights)[index] : lanes_of(((const float *)weights)[index]);
}

// Past the last unit, the spare places repeat it.
FGC_INLINE void sum_layer(const void *weights, bool own, const lanes *inputs, int input_count,
                          lanes *outputs, int units) {
  for (int unit = 0; unit < units; unit += ABREAST) {
    const char *rows[ABREAST];
    lanes sums[ABREAST];
    size_t row_bytes = (size_t)(input_count + 1) * (own ? sizeof(lanes) : sizeof(float));
#pragma GCC unroll 4
    for (int i = 0; i < ABREAST; i++) {
      rows[i] = (const char *)weights + (size_t)fgc_min_int(unit + i, units - 1) * row_bytes;
      sums[i] = weight_at(rows[i], own, 0);
    }
    for (int input = 0; input < input_count; input++) {
#pragma GCC unroll 4
      for (int i = 0; i < ABREAST; i++) {
        sums[i] += weight_at(rows[i], own, input + 1) * inputs[input];
      }
    }
#pragma GCC unroll 4
    for (int i = 0; i < ABREAST; i++) {
      outputs[unit + i] = sums[i];
    }
  }
}

static void activate(const fgc_layer *layer, lanes *values) {
  for (int i = 0; layer->activation != FGC_LINEAR && i < layer->units; i++) {
    values[i] =
        layer->activation == FGC_TANH ? lanes_tanh(values[i]) : lanes_positive_part(values[i]);
  }
}

FGC_STAGE lanes *fgc_run_network(const fgc_network *network, const lanes *own_weights,
                                 fgc_signals *signals) {
  int input_count = network->input_count;
  int first = 0;
  for (int i = 0; i < network->layer_count; i++) {
    const fgc_layer *layer = &network->layers[i];
    const lanes *inputs = signals->sides[i % 2];
    lanes *outputs = signals->sides[1 - i % 2];
    if (own_weights) {
      sum_layer(own_weights + first, true, inputs, input_count, outputs, layer->units);
    } else {
      sum_layer(network->weights + first, false, inputs, input_count, outputs, layer->units);
    }
    activate(layer, outputs);
    first += layer->units * (input_count + 1);
    input_count = layer->units;
  }
  return signals->sides[network->layer_count % 2];
}
