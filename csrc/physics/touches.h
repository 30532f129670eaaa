// What a scene with formulas keeps in its rows of each frame's contacts.
#ifndef FGC_PHYSICS_TOUCHES_H
#define FGC_PHYSICS_TOUCHES_H

#include "physics/block.h"

FGC_INLINE void fgc_begin_senses(fgc_block *block) {
  FOR_EACH_BODY(body, block) {
    body->impact = lanes_of(0);
  }
}

// `closing_speed` is in m/s, and must be 0 in the lanes where the body does not touch.
FGC_INLINE void fgc_note_impact(fgc_lane_body *body, lanes closing_speed) {
  body->impact = lanes_max(body->impact, closing_speed);
}

// Of this substep's contacts, once they are set up.
void fgc_note_impacts(fgc_block *block);

// Writes the frame's impacts and touches to the rows.
void fgc_end_senses(fgc_block *block);

#endif
