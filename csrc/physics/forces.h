// What changes velocities before anything touches: gravity, drag and actuators.
#ifndef FGC_PHYSICS_FORCES_H
#define FGC_PHYSICS_FORCES_H

#include "physics/block.h"

FGC_INLINE lane_vector fgc_add_wells(const fgc_scene *scene, lane_vector position,
                                     lane_vector gravity) {
  for (int i = 0; i < scene->well_count; i++) {
    const fgc_well *well = &scene->wells[i];
    lane_vector offset = vector_subtract(vector_of(well->position), position);
    lanes softened = vector_length_squared(offset) + well->softening * well->softening;
    gravity = vector_advance(gravity, offset, well->strength / (softened * lanes_sqrt(softened)));
  }
  return gravity;
}

// m/s², from the flight setting and every well.
FGC_INLINE lane_vector fgc_gravity_at(const fgc_scene *scene, lane_vector position) {
  return fgc_add_wells(scene, position, vector_of((fgc_point){0, -scene->downward_gravity}));
}

void fgc_apply_gravity_and_drag(fgc_block *block);

// Clamps a pack's new action, and lets each actuator prepare its part.
void fgc_prepare_action(const fgc_scene *scene, fgc_pack *pack);

void fgc_drive_vehicles(fgc_block *block);

#endif
