// Opens all of an island's overlaps together. Taken one at a time, a light body between a heavy one
// and a wall is only passed to and fro, and the heavy one hardly moves.
#ifndef FGC_PHYSICS_THOROUGH_OVERLAPS_H
#define FGC_PHYSICS_THOROUGH_OVERLAPS_H

#include "physics/thorough/island.h"

// Replaces the shift of each of the island's bodies. Their velocities must be the final ones, and
// are left changed.
void fgc_open_overlaps(fgc_island *island, float substep_seconds);

#endif
