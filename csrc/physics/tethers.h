// Springs between bodies, and the cables that carry hooks.
#ifndef FGC_PHYSICS_TETHERS_H
#define FGC_PHYSICS_TETHERS_H

#include "physics/block.h"

// What one substep of a tether would do.
typedef struct {
  lane_vector direction; // unit, from the source to the target
  lanes impulse;         // N·s on the target along that direction; negative pulls
  lanes arm;             // r × direction at the source; 0 unless a cable
} fgc_pull;

fgc_pull fgc_tether_pull(const fgc_scene *scene, const fgc_pack *pack, int tether, int target);

void fgc_pull_tethers(fgc_block *block);

#endif
