// Weights that depend only on the order of the scores, and so suit rewards of any size.
#ifndef FGC_PLANNER_RANKS_H
#define FGC_PLANNER_RANKS_H

#include "search/sampler.h"

// Gives the best `count` ranked samples weights that fall as the logarithm of their rank, and sum
// to 1. With `drawn_only`, it passes over those that are not the Gaussian's. Returns the effective
// sample size, or 0 if no sample has a weight.
double fgc_weigh_ranks(fgc_sampler *sampler, int count, bool drawn_only);

#endif
