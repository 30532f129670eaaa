#include "physics/collision/hull_pairs.h"

#include "physics/collision/faces.h"

// One body as seen from another.
typedef struct {
  lane_vector position, heading;
} relative_pose;

FGC_INLINE relative_pose pose_seen_from(const fgc_lane_body *viewer, const fgc_lane_body *body) {
  lane_vector offset = vector_subtract(body->motion->position, viewer->motion->position);
  return (relative_pose){vector_unrotate(offset, viewer->heading),
                         vector_unrotate(body->heading, viewer->heading)};
}

FGC_INLINE lane_vector place_point(relative_pose pose, lane_vector local) {
  return vector_add(pose.position, vector_rotate(local, pose.heading));
}

FGC_INLINE fgc_lane_face place_face(relative_pose pose, fgc_lane_face face) {
  return (fgc_lane_face){place_point(pose, face.start), place_point(pose, face.end),
                         vector_rotate(face.normal, pose.heading), face.length};
}

// The hull's nearest point is on the face that the centre is farthest in front of.
void fgc_touch_circle_and_hull(const fgc_lane_body *circle, const fgc_lane_body *hull,
                               float touch_gap, fgc_touch *touch) {
  lanes radius = lanes_of(circle->solid->radius);
  lane_vector centre = pose_seen_from(hull, circle).position;
  fgc_best_face best = fgc_no_face();
  for (int i = 0; i < hull->solid->face_count; i++) {
    fgc_consider_face(&best, i, fgc_height_over(&hull->solid->faces[i], centre));
  }
  touch->live &= best.distance - radius <= touch_gap;
  if (!lanes_any(touch->live)) {
    return;
  }
  fgc_lane_face face = fgc_gather_face(hull->solid, best.byte_offset);
  lanes along = vector_cross(face.normal, vector_subtract(centre, face.start));
  lanes beyond = along - lanes_clamp(along, lanes_of(0), face.length);
  lane_vector offset = {best.distance, beyond}; // in the face's frame
  lanes distance = vector_length(offset);
  lane_mask outside = best.distance > FGC_NEGLIGIBLE_LENGTH;
  lane_vector away = vector_rotate(vector_scale(offset, 1 / distance), face.normal);
  touch->normal = vector_rotate(vector_select(outside, away, face.normal), hull->heading);
  touch->gaps[0] = lanes_select(outside, distance, best.distance) - radius;
  touch->depth = -radius;
  touch->live &= touch->gaps[0] <= touch_gap;
}

// The face of `hull` that keeps `other` farthest away. If that distance is positive they are apart.
FGC_OUT_OF_LINE void find_separating_face(const fgc_lane_body *hull, const fgc_lane_body *other,
                                          fgc_best_face *found) {
  relative_pose pose = pose_seen_from(hull, other);
  int vertex_count = other->solid->face_count;
  lane_vector vertices[FGC_MAX_HULL_VERTICES];
  for (int i = 0; i < vertex_count; i++) {
    vertices[i] = place_point(pose, vector_of(other->solid->faces[i].start));
  }
  fgc_best_face best = fgc_no_face();
  for (int i = 0; i < hull->solid->face_count; i++) {
    const fgc_face *face = &hull->solid->faces[i];
    lane_vector normal = vector_of(face->normal);
    lanes lowest = lanes_of(__FLT_MAX__);
    for (int vertex = 0; vertex < vertex_count; vertex++) {
      lowest = lanes_min(lowest, vector_dot(normal, vertices[vertex]));
    }
    fgc_consider_face(&best, i, lowest - face->offset);
  }
  *found = best;
}

void fgc_touch_hulls(const fgc_lane_body *a, const fgc_lane_body *b, float touch_gap,
                     fgc_touch *touch) {
  fgc_best_face of_a;
  find_separating_face(a, b, &of_a);
  touch->live &= of_a.distance <= touch_gap;
  if (!lanes_any(touch->live)) {
    return;
  }
  fgc_best_face of_b;
  find_separating_face(b, a, &of_b);
  lane_mask live = lanes_held(touch->live & (of_b.distance <= touch_gap));

  // The margin keeps two parallel faces from taking turns as the reference.
  lane_mask a_refers = lanes_held(of_a.distance > of_b.distance + FGC_SLOP / 4);
  relative_pose pose = pose_seen_from(a, b);
  fgc_lane_face reference =
      fgc_select_face(a_refers, fgc_gather_face(a->solid, of_a.byte_offset),
                      place_face(pose, fgc_gather_face(b->solid, of_b.byte_offset)));
  lane_vector normal_for_b = vector_unrotate(reference.normal, pose.heading);
  fgc_lane_face incident =
      fgc_select_face(a_refers, place_face(pose, fgc_face_against(b->solid, normal_for_b)),
                      fgc_face_against(a->solid, reference.normal));
  *touch = fgc_reverse_touch(fgc_clip_faces(reference, incident, touch_gap), a_refers);
  touch->normal = vector_rotate(touch->normal, a->heading);
  touch->live &= live;
}
