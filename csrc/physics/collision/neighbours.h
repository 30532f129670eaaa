// The broad phase: which pairs of bodies are worth testing.
#ifndef FGC_PHYSICS_COLLISION_NEIGHBOURS_H
#define FGC_PHYSICS_COLLISION_NEIGHBOURS_H

#include "physics/block.h"

// Makes the pack's list again if any body has left its skin since the last time. The list holds for
// any worlds whose bodies are near those places, so it survives the loading of new rows.
void fgc_update_neighbours(const fgc_block *block, fgc_pack *pack);

#endif
