// Which islands need the thorough solver. It costs as much as several whole frames of a small
// world, so an error that the next substeps will mend is left to them.
#ifndef FGC_PHYSICS_THOROUGH_TRIAGE_H
#define FGC_PHYSICS_THOROUGH_TRIAGE_H

#include "physics/block.h"

// Sets `hard` in each contact, and gives the worlds that have any. A contact that stands alone is
// never hard, because the quick solver is exact for it.
void fgc_find_hard_contacts(const fgc_model *model, fgc_pack *pack, bool unsettled,
                            lane_mask *worlds);

#endif
