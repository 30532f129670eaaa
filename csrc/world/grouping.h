// A pack pays for every contact that any of its lanes has. Worlds whose bodies touched the same
// things in their last frame, or are about to reach the walls, are put in the same packs. A world's
// bits do not depend on its lane, so the order changes nothing but the time.
#ifndef FGC_WORLD_GROUPING_H
#define FGC_WORLD_GROUPING_H

#include "physics/block.h"
#include "world/engine.h"

// Where each world of a pack belongs in that order, if its next step is as long as `seconds`.
void fgc_find_contact_patterns(const fgc_scene *scene, const fgc_pack *pack, const lanes *seconds,
                               lane_ints *patterns);

// Sorts the first `count` of the engine's due worlds by their contact patterns.
void fgc_group_due_worlds(fgc_engine *engine, int count);

#endif
