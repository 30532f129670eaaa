#include "planner/ranks.h"

#include <string.h>

double fgc_weigh_ranks(fgc_sampler *sampler, int count, bool drawn_only) {
  memset(sampler->weights, 0, (size_t)sampler->capacity * sizeof *sampler->weights);
  double sum = 0;
  double squares = 0;
  for (int rank = 0, found = 0; rank < sampler->ranked && found < count; rank++) {
    int sample = sampler->order[rank];
    if (!drawn_only || sampler->colours[sample] >= 0) {
      sampler->weights[sample] = (float)fgc_log((count + 0.5) / ++found);
      sum += sampler->weights[sample];
      squares += (double)sampler->weights[sample] * sampler->weights[sample];
    }
  }
  for (int sample = 0; sum > 0 && sample < sampler->capacity; sample++) {
    sampler->weights[sample] /= (float)sum;
  }
  return sum > 0 ? sum * sum / squares : 0;
}
