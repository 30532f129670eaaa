// The guarantee that no centre leaves playable space. Every change of position passes through here.
#ifndef FGC_PHYSICS_CONTAINMENT_H
#define FGC_PHYSICS_CONTAINMENT_H

#include "physics/block.h"

// Cuts short, in the given lanes, a move from `from` that would take the centre into a wall.
void fgc_sweep_centre(const fgc_model *model, fgc_lane_body *body, const lane_vector *from,
                      const lane_mask *unsure);

// A move that begins and ends in the body's disc of room needs no sweep.
FGC_INLINE void fgc_contain(const fgc_model *model, fgc_lane_body *body, lane_mask moved,
                            lane_vector from) {
  lanes strayed = vector_distance_squared(body->motion->position, body->anchor);
  lane_mask unsure = moved & ~(strayed < body->room_squared);
  if (lanes_any(unsure)) {
    fgc_sweep_centre(model, body, &from, &unsure);
  }
}

#endif
