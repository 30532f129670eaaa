// A blow crosses a row of touching bodies as a wave, one collision after another. Solved all at
// once, the row would move off as a lump, and Newton's cradle would not work.
#ifndef FGC_PHYSICS_THOROUGH_IMPACTS_H
#define FGC_PHYSICS_THOROUGH_IMPACTS_H

#include "physics/thorough/island.h"

// Whether a contact is between two bodies that bounce well enough for that to show.
static inline bool fgc_is_lively(const fgc_contact *contact) {
  return contact->b && contact->a->solid->restitution >= FGC_LIVELY_RESTITUTION &&
         contact->b->solid->restitution >= FGC_LIVELY_RESTITUTION;
}

// In an island with a lively contact, plays out the collisions that its bounces set off. The speeds
// at which they leave each point become the targets. The bodies' velocities are left changed.
void fgc_pass_on_impacts(fgc_island *island);

#endif
