#include "learn/training/critic.h"

#include <string.h>

#include "base/maths.h"

enum {
  UNITS = FGC_CRITIC_UNITS
};

// How much of Adam's running mean, and of its running square, each step keeps.
static const float MEAN_KEPT = 0.9F;
static const float SQUARE_KEPT = 0.999F;
// Added to each step's gradient, so that a silent unit's means never become slow subnormal numbers.
static const float LEAST_GRADIENT = 1e-12F;
static const float LEAST_DEVIATION = 1e-5F;

static int second_layer(const fgc_critic *critic) {
  return critic->input_count + 1;
}

static int output_layer(const fgc_critic *critic) {
  return critic->row_count - 2;
}

void fgc_critic_carve(fgc_critic *critic, fgc_arena *arena, int input_count) {
  int rows = input_count + 1 + UNITS + 1 + 2;
  *critic = (fgc_critic){.input_count = input_count, .row_count = rows, .fading = 1};
  critic->weights = FGC_TAKE(arena, fgc_critic_row, rows);
  critic->gradient = FGC_TAKE(arena, fgc_critic_row, rows);
  critic->means = FGC_TAKE(arena, fgc_critic_row, rows);
  critic->squares = FGC_TAKE(arena, fgc_critic_row, rows);
  critic->backward = FGC_TAKE(arena, fgc_critic_row, UNITS);
  critic->signals = FGC_TAKE(arena, fgc_critic_row, 4);
  critic->exported = (float *)FGC_TAKE(arena, fgc_critic_row, rows);
}

// Evenly within ±√(3 / inputs), so that a unit's sum varies about as much as one input.
void fgc_critic_start(fgc_critic *critic, fgc_random *random) {
  for (int row = 0; row < output_layer(critic); row++) {
    int inputs = row < second_layer(critic) ? critic->input_count : UNITS;
    for (int unit = 0; unit < UNITS; unit++) {
      critic->weights[row][unit] =
          (2 * fgc_random_uniform(random) - 1) * fgc_sqrt(3.0F / (float)inputs);
    }
  }
}

// Half of all factors are a rectifier's zeros.
FGC_OUT_OF_LINE void add_row(float *sum, const float *row, float factor) {
  if (factor == 0) {
    return;
  }
#pragma GCC unroll 8
  for (int i = 0; i < UNITS; i += FGC_LANES) {
    *(lanes *)(sum + i) += *(const lanes *)(row + i) * factor;
  }
}

static void run_layer(fgc_critic_row *layer, const float *inputs, int count, float *outputs) {
  memcpy(outputs, layer[0], sizeof *layer);
  for (int i = 0; i < count; i++) {
    add_row(outputs, layer[i + 1], inputs[i]);
  }
  for (int i = 0; i < UNITS; i += FGC_LANES) {
    *(lanes *)(outputs + i) = lanes_positive_part(*(lanes *)(outputs + i));
  }
}

float fgc_critic_estimate(fgc_critic *critic, const float *inputs) {
  fgc_critic_row *signals = critic->signals;
  fgc_critic_row *output = critic->weights + output_layer(critic);
  run_layer(critic->weights, inputs, critic->input_count, signals[0]);
  run_layer(critic->weights + second_layer(critic), signals[0], UNITS, signals[1]);
  float sum = output[1][0];
  for (int unit = 0; unit < UNITS; unit++) {
    sum += output[0][unit] * signals[1][unit];
  }
  return sum;
}

// A unit that gave nothing is not to blame, so its error becomes 0.
static void blame_layer(fgc_critic_row *gradient, const float *inputs, int count,
                        const float *outputs, float *errors) {
  for (int i = 0; i < UNITS; i += FGC_LANES) {
    *(lanes *)(errors + i) = lanes_where(*(const lanes *)(outputs + i) > 0, *(lanes *)(errors + i));
  }
  add_row(gradient[0], errors, 1);
  for (int i = 0; i < count; i++) {
    add_row(gradient[i + 1], errors, inputs[i]);
  }
}

void fgc_critic_blame(fgc_critic *critic, const float *inputs, float error) {
  fgc_critic_row *signals = critic->signals;
  fgc_critic_row *errors = signals + 2;
  int output = output_layer(critic);
  add_row(critic->gradient[output], signals[1], error);
  critic->gradient[output + 1][0] += error;
  memset(errors, 0, 2 * sizeof *errors);
  add_row(errors[1], critic->weights[output], error);
  blame_layer(critic->gradient + second_layer(critic), signals[0], UNITS, signals[1], errors[1]);
  for (int unit = 0; unit < UNITS; unit++) {
    add_row(errors[0], critic->backward[unit], errors[1][unit]);
  }
  blame_layer(critic->gradient, inputs, critic->input_count, signals[0], errors[0]);
}

// Row i of the result is column i of the rows, and lies `stride` after the one before.
static void transpose(float *result, int stride, fgc_critic_row *rows, int count) {
  for (int unit = 0; unit < UNITS; unit++) {
    for (int i = 0; i < count; i++) {
      result[unit * stride + i] = rows[i][unit] + 0.0F;
    }
  }
}

void fgc_critic_step(fgc_critic *critic, float rate) {
  critic->fading = critic->fading > 1e-9F ? critic->fading * SQUARE_KEPT : 0;
  rate *= fgc_sqrt(1 - critic->fading);
  for (int i = 0; i < critic->row_count * UNITS / FGC_LANES; i++) {
    lanes *mean = (lanes *)critic->means + i;
    lanes *square = (lanes *)critic->squares + i;
    lanes gradient = ((lanes *)critic->gradient)[i] + LEAST_GRADIENT;
    *mean += (1 - MEAN_KEPT) * (gradient - *mean);
    *square += (1 - SQUARE_KEPT) * (gradient * gradient - *square);
    ((lanes *)critic->weights)[i] -= rate * *mean / (lanes_sqrt(*square) + LEAST_DEVIATION);
  }
  memset(critic->gradient, 0, (size_t)critic->row_count * sizeof *critic->gradient);
  transpose(critic->backward[0], UNITS, critic->weights + second_layer(critic) + 1, UNITS);
}

fgc_network fgc_critic_network(const fgc_critic *critic, float scale) {
  int second = second_layer(critic);
  int output = output_layer(critic);
  float *last = critic->exported + (ptrdiff_t)output * UNITS;
  transpose(critic->exported, second, critic->weights, second);
  transpose(critic->exported + (ptrdiff_t)second * UNITS, UNITS + 1, critic->weights + second,
            UNITS + 1);
  last[0] = scale * critic->weights[output + 1][0] + 0.0F;
  for (int unit = 0; unit < UNITS; unit++) {
    last[unit + 1] = scale * critic->weights[output][unit] + 0.0F;
  }
  return (fgc_network){.input_count = critic->input_count,
                       .layer_count = 3,
                       .layers = {{UNITS, FGC_RELU}, {UNITS, FGC_RELU}, {1, FGC_LINEAR}},
                       .weight_count = (output + 1) * UNITS + 1,
                       .weights = critic->exported};
}
