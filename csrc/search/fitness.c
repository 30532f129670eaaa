#include "search/fitness.h"

#include <string.h>

#include "base/lane_maths.h"

// Sums run in four strands whatever the width of the lanes, so every build adds in one order.
enum {
  STRANDS = 4
};
typedef float strands __attribute__((vector_size(4 * STRANDS)));

// A deviation below this share of the mean, or below the floor, is only rounding error.
#define NEGLIGIBLE_SHARE 1e-7
#define NEGLIGIBLE_FLOOR 1e-12

float fgc_observation_distance(const float *a, const float *b, int size) {
  strands sums = {0};
  int i = 0;
  for (; i + STRANDS <= size; i += STRANDS) {
    strands from;
    strands to;
    memcpy(&from, a + i, sizeof from);
    memcpy(&to, b + i, sizeof to);
    sums += (to - from) * (to - from);
  }
  float sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  for (; i < size; i++) {
    sum += (b[i] - a[i]) * (b[i] - a[i]);
  }
  return fgc_sqrt(sum);
}

typedef struct {
  double mean, deviation;
} moments;

// One pass over the offsets from the first finite value, which keeps a large mean from swamping a
// small spread.
static moments finite_moments(const float *values, int count) {
  int first = 0;
  while (first < count - 1 && !fgc_is_finite(values[first])) {
    first++;
  }
  double origin = values[first];
  double sum = 0;
  double squares = 0;
  int finite = 0;
  for (int i = first; i < count; i++) {
    if (fgc_is_finite(values[i])) {
      double offset = values[i] - origin;
      sum += offset;
      squares += offset * offset;
      finite++;
    }
  }
  if (finite < 2) {
    return (moments){0, 0};
  }
  double variance = (squares - sum * sum / finite) / (finite - 1);
  return (moments){origin + sum / finite, variance > 0 ? __builtin_sqrt(variance) : 0};
}

void fgc_rescale(float *values, int count) {
  moments spread = finite_moments(values, count);
  double negligible = NEGLIGIBLE_FLOOR + NEGLIGIBLE_SHARE * __builtin_fabs(spread.mean);
  float mean = (float)spread.mean;
  float scale = spread.deviation > negligible ? (float)(1 / spread.deviation) : 0;
  for (int i = 0; i < count; i += FGC_LANES) {
    lanes *value = (lanes *)(values + i);
    lane_mask finite = lanes_finite(*value);
    lanes z = lanes_where(finite, (*value - mean) * scale);
    lanes above = 1 + lanes_log(1 + lanes_positive_part(z));
    *value = lanes_where(finite, lanes_select(z > 0, above, lanes_exp(z)));
  }
}

FGC_INLINE lanes raised(lanes base, float exponent) {
  if (exponent == 1) {
    return base;
  }
  lanes logarithm = lanes_log(lanes_max(base, lanes_of(__FLT_MIN__)));
  return lanes_where(base > 0, lanes_exp(exponent * logarithm));
}

void fgc_fitness(float *fitness, float *distances, float *returns, int count, float distance_coef,
                 float reward_coef) {
  fgc_rescale(distances, count);
  fgc_rescale(returns, count);
  for (int i = 0; i < count; i += FGC_LANES) {
    lanes diversity = raised(*(lanes *)(distances + i), distance_coef);
    lanes merit = raised(*(lanes *)(returns + i), reward_coef);
    *(lanes *)(fitness + i) = diversity * merit;
  }
}
