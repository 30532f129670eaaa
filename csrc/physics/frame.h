// What the bodies need before a frame's first substep, and after its last.
#ifndef FGC_PHYSICS_FRAME_H
#define FGC_PHYSICS_FRAME_H

#include "physics/block.h"

// After rows are loaded, or a body is moved by anything but the physics.
void fgc_place_bodies(const fgc_block *block, fgc_pack *pack);

// After rows are loaded, or a tether changes its target.
void fgc_mark_tethered(const fgc_scene *scene, fgc_pack *pack);

void fgc_begin_frame(fgc_block *block);
void fgc_end_frame(fgc_block *block);

FGC_INLINE lanes fgc_drop_negligible(lanes speed) {
  return lanes_where(~(lanes_abs(speed) < LITERAL(FGC_NEGLIGIBLE_SPEED)), speed);
}

// Records the first cause of death in each world that `dying` marks.
FGC_INLINE void fgc_kill(fgc_pack *pack, lane_mask dying, int cause, int body) {
  lane_ints *death = &pack->words[FGC_HEADER_DEATH];
  *death |= dying & pack->running & (*death == 0) & (cause | body << FGC_DEATH_BODY_SHIFT);
}

// Kills and stops every world in which a body is past the numerical limits.
void fgc_enforce_limits(const fgc_block *block, fgc_pack *pack);

#endif
