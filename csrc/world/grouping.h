// A pack pays for every contact that any of its lanes has. Worlds whose bodies touched the same
// things in their last frame will likely do so again, so they are put in the same packs. A world's
// bits do not depend on its lane, so the order changes nothing but the time.
#ifndef FGC_WORLD_GROUPING_H
#define FGC_WORLD_GROUPING_H

#include "physics/block.h"
#include "world/engine.h"

// With more bodies than this, hardly two worlds share a pattern.
enum {
  FGC_MOST_GROUPED_BODIES = 8
};

// From the lowest bit: which bodies touched a wall in the last frame, then which touched a body.
FGC_INLINE lane_ints fgc_contact_pattern(const fgc_scene *scene, const fgc_pack *pack) {
  int count = scene->body_count <= FGC_MOST_GROUPED_BODIES ? scene->body_count : 0;
  lane_ints on_walls = ints_of(0);
  lane_ints on_bodies = ints_of(0);
  for (int i = 0; i < count; i++) {
    on_walls |= pack->bodies[i].touched_wall & (1 << i);
    on_bodies |= pack->bodies[i].touched_body & (1 << i);
  }
  return on_bodies << count | on_walls;
}

// Sorts the first `count` of the engine's due worlds by their contact patterns.
void fgc_group_due_worlds(fgc_engine *engine, int count);

#endif
