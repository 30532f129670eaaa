// Rays against walls and bodies.
#ifndef FGC_SENSING_RAYS_H
#define FGC_SENSING_RAYS_H

#include "physics/block.h"
#include "scene/sensors/sensors.h"

typedef struct {
  lane_vector origin;
  lane_vector direction; // unit
  lanes length;          // m: to the nearest thing met so far
  float slack;           // m: by which a ray may miss a side, so that none slips through a corner
} fgc_ray;

// lanes_direction, as one copy for all the sensors.
void fgc_find_direction(const lanes *angle, lane_vector *direction);

// Shortens a ray to the first thing that a sensor sees along it. Only a wall's playable side stops
// it. Inside a body it has no length.
void fgc_cast_ray(const fgc_scene *scene, const fgc_pack *pack, const fgc_sensor *sensor,
                  fgc_ray *ray);

#endif
