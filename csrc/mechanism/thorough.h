// Hands one world's constraints to the solver that is exact at any ratio of masses.
#ifndef FGC_MECHANISM_THOROUGH_H
#define FGC_MECHANISM_THOROUGH_H

#include "mechanism/rig.h"

// Replaces that lane's impulses and shares. The passes' answer is its first guess, and stands if it
// fails.
void fgc_solve_lane_exactly(fgc_rig *rig, int lane);

#endif
