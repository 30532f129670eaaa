// Physics 2: the islands that sequential impulses got wrong are solved again, exactly.
#ifndef FGC_PHYSICS_THOROUGH_THOROUGH_H
#define FGC_PHYSICS_THOROUGH_THOROUGH_H

#include "physics/block.h"

// Follows the passes of the quick solver, and replaces its velocities, impulses and shifts.
// `unsettled` says whether the passes ran out, in any lane.
void fgc_solve_thoroughly(const fgc_block *block, fgc_pack *pack, bool unsettled);

#endif
