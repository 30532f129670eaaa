// How fit a walker is: far from the others, and well rewarded.
// Arrays of `count` values are aligned, and padded to a multiple of FGC_MAX_LANES.
#ifndef FGC_SEARCH_FITNESS_H
#define FGC_SEARCH_FITNESS_H

// The Euclidean distance between two observations.
float fgc_observation_distance(const float *a, const float *b, int size);

// Replaces each value by g(z), where z is its z-score under the n - 1 deviation, and g is exp(z) up
// to 0 and 1 + ln(1 + z) above. All become 1 when the deviation is negligible. A value that is not
// finite is left out of the statistics and becomes 0.
void fgc_rescale(float *values, int count);

// Writes g(distance)^distance_coef × g(return)^reward_coef, using up both inputs.
void fgc_fitness(float *fitness, float *distances, float *returns, int count, float distance_coef,
                 float reward_coef);

#endif
