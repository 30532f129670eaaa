// The guarantee that contacts add no energy.
#ifndef FGC_PHYSICS_QUICK_ENERGY_H
#define FGC_PHYSICS_QUICK_ENERGY_H

#include "physics/block.h"

// A bounce at a set speed can add energy when friction, or another contact, acts along with it.
// This weakens a substep's impulses until they add none, in the pack's rebounding worlds.
void fgc_cap_energy(const fgc_scene *scene, fgc_pack *pack);

#endif
