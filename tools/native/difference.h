// Saying where a replayed frame departs from the recorded one.
#ifndef FGC_NATIVE_DIFFERENCE_H
#define FGC_NATIVE_DIFFERENCE_H

#include "input.h"

void print_row_difference(int frame, const cJSON *description, const uint32_t *recorded,
                          const uint32_t *replayed);

// Takes a value for each term. False, with nothing printed, when they agree.
bool print_reward_difference(int frame, const cJSON *description, const float *recorded,
                             const float *replayed);

#endif
