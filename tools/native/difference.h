// Saying where a replayed frame departs from the recorded one.
#ifndef FGC_NATIVE_DIFFERENCE_H
#define FGC_NATIVE_DIFFERENCE_H

#include "input.h"

// `layout` is that of the scene's description.
void print_row_difference(int frame, const cJSON *layout, const uint32_t *recorded,
                          const uint32_t *replayed);

// Takes [FGC_TERM_COUNT] of each. False, with nothing printed, when they agree.
bool print_reward_difference(int frame, const float *recorded, const float *replayed);

#endif
