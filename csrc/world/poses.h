// Where a scene's traced places are. A search keeps them so that its futures can be drawn.
#ifndef FGC_WORLD_POSES_H
#define FGC_WORLD_POSES_H

#include "base/lane_maths.h"
#include "scene/scene.h"

// Most traces are a body's origin, and need no sine.
FGC_INLINE lane_vector fgc_trace_position(const fgc_site *trace, lane_vector origin, lanes angle) {
  if (trace->point.x == 0 && trace->point.y == 0) {
    return origin;
  }
  return vector_add(origin, vector_rotate(vector_of(trace->point), lanes_direction(angle)));
}

// Writes [trace_count][2].
static inline void fgc_read_poses(const fgc_scene *scene, const uint32_t *row, float *poses) {
  for (int i = 0; i < scene->trace_count; i++) {
    const fgc_site *trace = &scene->traces[i];
    const float *body =
        (const float *)row + scene->layout.bodies + (ptrdiff_t)trace->body * FGC_BODY_WORDS;
    lane_vector origin = vector_of((fgc_point){body[FGC_BODY_X], body[FGC_BODY_Y]});
    lane_vector place = fgc_trace_position(trace, origin, lanes_of(body[FGC_BODY_ANGLE]));
    *poses++ = place.x[0] + 0.0F;
    *poses++ = place.y[0] + 0.0F;
  }
}

#endif
