// Changes of pose. Bodies first move as if nothing were in the way; contacts are found where they
// arrive, and the move is then corrected by whatever those did to the velocities.
#ifndef FGC_PHYSICS_MOTION_H
#define FGC_PHYSICS_MOTION_H

#include "physics/block.h"

// Returns whether any may now touch a wall.
bool fgc_move_bodies(fgc_block *block);
void fgc_correct_poses(fgc_block *block);

#endif
