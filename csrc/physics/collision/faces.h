// The geometry of straight sides, shared by every contact that involves a hull.
#ifndef FGC_PHYSICS_COLLISION_FACES_H
#define FGC_PHYSICS_COLLISION_FACES_H

#include "base/lane_transpose.h"
#include "physics/block.h"

// A side of a hull or a wall. Its solid is on the left, going from `start` to `end`.
typedef struct {
  lane_vector start, end;
  lane_vector normal; // unit, away from the solid
  lanes length;
} fgc_lane_face;

// One face of a hull in each lane, and how far something lies in front of it.
typedef struct {
  lanes distance;
  lane_ints byte_offset;
} fgc_best_face;

FGC_INLINE fgc_best_face fgc_no_face(void) {
  return (fgc_best_face){lanes_of(-__FLT_MAX__), ints_of(0)};
}

// Keeps the face with the greatest distance, and the first of equals.
FGC_INLINE void fgc_consider_face(fgc_best_face *best, int face, lanes distance) {
  lane_ints byte_offset = ints_of(face * (int)sizeof(fgc_face));
  best->byte_offset = ints_select(distance > best->distance, byte_offset, best->byte_offset);
  best->distance = lanes_max(best->distance, distance);
}

FGC_INLINE lanes fgc_height_over(const fgc_face *face, lane_vector point) {
  return vector_dot(vector_of(face->normal), point) - face->offset;
}

FGC_INLINE fgc_lane_face fgc_gather_face(const fgc_solid *hull, lane_ints byte_offset) {
  lane_quad ends = lanes_gather(&hull->faces->start, byte_offset);
  lane_quad plane = lanes_gather(&hull->faces->normal, byte_offset);
  return (fgc_lane_face){{ends.words[0], ends.words[1]},
                         {ends.words[2], ends.words[3]},
                         {plane.words[0], plane.words[1]},
                         plane.words[3]};
}

// The face that looks most nearly against a direction in the hull's frame.
FGC_INLINE fgc_lane_face fgc_face_against(const fgc_solid *hull, lane_vector direction) {
  lane_vector opposite = vector_negate(direction);
  fgc_best_face best = fgc_no_face();
  for (int i = 0; i < hull->face_count; i++) {
    fgc_consider_face(&best, i, vector_dot(vector_of(hull->faces[i].normal), opposite));
  }
  return fgc_gather_face(hull, best.byte_offset);
}

FGC_INLINE fgc_lane_face fgc_select_face(lane_mask mask, fgc_lane_face chosen,
                                         fgc_lane_face otherwise) {
  return (fgc_lane_face){vector_select(mask, chosen.start, otherwise.start),
                         vector_select(mask, chosen.end, otherwise.end),
                         vector_select(mask, chosen.normal, otherwise.normal),
                         lanes_select(mask, chosen.length, otherwise.length)};
}

// Where the part of `incident` that lies over `reference` meets it, seen from a body at the origin
// that `reference` pushes.
FGC_INLINE fgc_touch fgc_clip_faces(fgc_lane_face reference, fgc_lane_face incident,
                                    float touch_gap) {
  lane_vector normal = reference.normal;
  // In this frame x is the height over the reference and y the distance along it.
  lane_vector corner = vector_unrotate(reference.start, normal);
  lane_vector first = vector_subtract(vector_unrotate(incident.start, normal), corner);
  lane_vector second = vector_subtract(vector_unrotate(incident.end, normal), corner);
  lanes run = second.y - first.y;
  lanes slope = lanes_where(lanes_abs(run) > FGC_NEGLIGIBLE_LENGTH, (second.x - first.x) / run);
  lanes first_along = lanes_clamp(first.y, lanes_of(0), reference.length);
  lanes second_along = lanes_clamp(second.y, lanes_of(0), reference.length);
  lanes first_gap = first.x + (first_along - first.y) * slope;
  lanes second_gap = second.x + (second_along - second.y) * slope;
  lane_mask overlaps = lanes_held(lanes_max(first.y, second.y) >= 0) &
                       (lanes_min(first.y, second.y) <= reference.length);
  lane_mask swapped = second_gap < first_gap;
  lanes deeper_gap = lanes_min(first_gap, second_gap);
  return (fgc_touch){
      .live = overlaps & (deeper_gap <= touch_gap),
      .normal = normal,
      .gaps = {deeper_gap, lanes_max(first_gap, second_gap)},
      .arms = {-(corner.y + lanes_select(swapped, second_along, first_along)),
               -(corner.y + lanes_select(swapped, first_along, second_along))},
      .depth = corner.x,
  };
}

// Where `mask` is set, the body at the origin owns the reference face, and is pushed the other way.
FGC_INLINE fgc_touch fgc_reverse_touch(fgc_touch touch, lane_mask mask) {
  lanes sign = lanes_select(mask, lanes_of(-1), lanes_of(1));
  touch.normal = vector_scale(touch.normal, sign);
  touch.arms[0] *= sign;
  touch.arms[1] *= sign;
  touch.depth *= sign;
  return touch;
}

#endif
