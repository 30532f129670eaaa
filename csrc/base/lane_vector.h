// A planar vector in every lane.
#ifndef FGC_BASE_LANE_VECTOR_H
#define FGC_BASE_LANE_VECTOR_H

#include "base/lanes.h"
#include "base/maths.h"

typedef struct {
  lanes x, y;
} lane_vector;

FGC_INLINE lane_vector vector_of(fgc_point point) {
  return (lane_vector){lanes_of(point.x), lanes_of(point.y)};
}

// For assigning from memory to memory in an inner loop. In WebAssembly a structure is otherwise
// copied eight bytes at a time, or by a call out of the module.
FGC_INLINE lane_vector vector_copy(lane_vector vector) {
  return (lane_vector){vector.x, vector.y};
}

FGC_INLINE fgc_point vector_lane(const lane_vector *vector, int lane) {
  return (fgc_point){vector->x[lane], vector->y[lane]};
}

FGC_INLINE void vector_set_lane(lane_vector *vector, int lane, fgc_point point) {
  vector->x[lane] = point.x;
  vector->y[lane] = point.y;
}

FGC_INLINE lane_vector vector_add(lane_vector a, lane_vector b) {
  return (lane_vector){a.x + b.x, a.y + b.y};
}

FGC_INLINE lane_vector vector_subtract(lane_vector a, lane_vector b) {
  return (lane_vector){a.x - b.x, a.y - b.y};
}

FGC_INLINE lane_vector vector_negate(lane_vector vector) {
  return (lane_vector){-vector.x, -vector.y};
}

FGC_INLINE lane_vector vector_scale(lane_vector vector, lanes factor) {
  return (lane_vector){vector.x * factor, vector.y * factor};
}

// start + direction × amount
FGC_INLINE lane_vector vector_advance(lane_vector start, lane_vector direction, lanes amount) {
  return vector_add(start, vector_scale(direction, amount));
}

FGC_INLINE lanes vector_dot(lane_vector a, lane_vector b) {
  return a.x * b.x + a.y * b.y;
}

FGC_INLINE lanes vector_cross(lane_vector a, lane_vector b) {
  return a.x * b.y - a.y * b.x;
}

// A quarter turn anticlockwise.
FGC_INLINE lane_vector vector_left(lane_vector vector) {
  return (lane_vector){-vector.y, vector.x};
}

FGC_INLINE lanes vector_length_squared(lane_vector vector) {
  return vector_dot(vector, vector);
}

FGC_INLINE lanes vector_length(lane_vector vector) {
  return lanes_sqrt(vector_length_squared(vector));
}

FGC_INLINE lanes vector_distance_squared(lane_vector a, lane_vector b) {
  return vector_length_squared(vector_subtract(a, b));
}

FGC_INLINE lanes vector_distance(lane_vector a, lane_vector b) {
  return lanes_sqrt(vector_distance_squared(a, b));
}

// From the frame whose x axis is the unit vector `heading` to the world's, and back.
FGC_INLINE lane_vector vector_rotate(lane_vector local, lane_vector heading) {
  return (lane_vector){local.x * heading.x - local.y * heading.y,
                       local.x * heading.y + local.y * heading.x};
}

FGC_INLINE lane_vector vector_unrotate(lane_vector world, lane_vector heading) {
  return (lane_vector){vector_dot(heading, world), vector_cross(heading, world)};
}

FGC_INLINE lane_vector vector_select(lane_mask mask, lane_vector chosen, lane_vector otherwise) {
  return (lane_vector){lanes_select(mask, chosen.x, otherwise.x),
                       lanes_select(mask, chosen.y, otherwise.y)};
}

FGC_INLINE lane_vector vector_where(lane_mask mask, lane_vector vector) {
  return (lane_vector){lanes_where(mask, vector.x), lanes_where(mask, vector.y)};
}

#endif
