// Where two pieces meet. Of all their sides, the one that best separates their cores is the
// reference. The other piece's side that most nearly faces it is cut to its length, and the two
// ends of what is left are the meeting points.
#include "mechanism/contacts.h"
#include "scene/limits.h"

_Static_assert(FGC_MOST_HULL_VERTICES <= FGC_MOST_SHAPE_VERTICES, "a hull is a piece too");

// m. The second piece's side must separate better by this, so that rounding does not swap them.
static const float side_preference = 1e-5F;

// The gaps between the line of each of a piece's sides and another core.
typedef struct {
  lanes widest;
  lanes gaps[FGC_MOST_SHAPE_VERTICES];
} separation;

FGC_OUT_OF_LINE void separate(const fgc_lane_piece *owner, const fgc_lane_piece *other,
                              separation *found) {
  const lane_vector *vertices = other->vertices;
  int vertex_count = other->piece->vertex_count;
  lanes widest = LITERAL(-__FLT_MAX__);
  for (int side = 0, count = fgc_side_count(owner->piece); side < count; side++) {
    lanes gap = LITERAL(__FLT_MAX__);
    FOR_EACH_OF(vertex, vertices, vertex_count) {
      lane_vector offset = vector_subtract(*vertex, owner->vertices[side]);
      gap = lanes_min(gap, vector_dot(offset, owner->normals[side]));
    }
    found->gaps[side] = gap;
    widest = lanes_max(widest, gap);
  }
  found->widest = widest;
}

FGC_INLINE fgc_side separating_side(const fgc_lane_piece *owner, const separation *found) {
  fgc_side best = fgc_no_side(owner);
  for (int side = 0; side < fgc_side_count(owner->piece); side++) {
    best = fgc_better_side(best, owner, side, found->gaps[side]);
  }
  return best;
}

FGC_INLINE fgc_side facing_side(const fgc_lane_piece *owner, lane_vector normal) {
  fgc_side best = fgc_no_side(owner);
  for (int side = 0; side < fgc_side_count(owner->piece); side++) {
    best = fgc_better_side(best, owner, side, -vector_dot(normal, owner->normals[side]));
  }
  return best;
}

// The meeting point for one end of the facing side, `near`, between the cores. Its normal points
// away from the reference. `aside` is set where all of the side is past one end of the reference.
FGC_INLINE fgc_meeting_point meet_end(const fgc_side *reference, lane_vector near, lane_vector far,
                                      bool rounded, lane_mask *aside) {
  lane_vector along = vector_left(reference->normal);
  lanes length = vector_dot(along, vector_subtract(reference->end, reference->start));
  lanes at_near = vector_dot(along, vector_subtract(near, reference->start));
  lanes at_far = vector_dot(along, vector_subtract(far, reference->start));
  lanes cut = lanes_clamp(at_near, lanes_of(0), length);
  lane_mask outside = lanes_held(cut != at_near);
  *aside = lanes_held(outside & (cut == lanes_clamp(at_far, lanes_of(0), length)));
  lane_vector span = vector_subtract(far, near);
  lanes fraction = lanes_where(outside & ~*aside, (cut - at_near) / (at_far - at_near));
  fgc_meeting_point meeting = {
      ~*aside, vector_advance(near, span, fraction), reference->normal, {0}};
  meeting.gap = vector_dot(reference->normal, vector_subtract(meeting.point, reference->start));
  // Past its end, a rounded reference is a circle about its corner.
  lane_mask cornered = outside & (*aside | (reference->score > 0));
  if (rounded && lanes_any(cornered)) {
    lane_vector to_corner = vector_subtract(vector_advance(reference->start, along, cut), near);
    fraction = vector_dot(to_corner, span) / vector_length_squared(span);
    fraction = lanes_min(lanes_max(lanes_of(0), fraction), LITERAL(1)); // 0 for a circle's NaN
    lane_vector offset = vector_subtract(vector_scale(span, fraction), to_corner);
    lanes distance = vector_length(offset);
    cornered &= distance > LITERAL(FGC_NEGLIGIBLE_LENGTH);
    meeting.live |= cornered;
    meeting.point = vector_select(cornered, vector_advance(near, span, fraction), meeting.point);
    meeting.normal = vector_select(cornered, vector_scale(offset, 1 / distance), meeting.normal);
    meeting.gap = lanes_select(cornered, distance, meeting.gap);
  }
  return meeting;
}

typedef struct {
  const fgc_piece *a, *b;
  lane_mask close;
  lane_mask of_b; // where the reference is b's
  lanes travel;
} piece_pair;

// Grows the cores by their radii.
FGC_INLINE void add_meeting(fgc_rig *rig, const piece_pair *pair, fgc_meeting_point meeting) {
  lanes radius = lanes_select(pair->of_b, lanes_of(pair->a->radius), lanes_of(pair->b->radius));
  meeting.gap -= pair->a->radius + pair->b->radius;
  meeting.live &= pair->close & (meeting.gap < pair->travel);
  if (lanes_any(meeting.live)) {
    meeting.point = vector_advance(meeting.point, meeting.normal, -radius);
    meeting.normal = vector_select(pair->of_b, meeting.normal, vector_negate(meeting.normal));
    fgc_add_contact(rig, pair->a, pair->b, &meeting);
  }
}

// Two circles at one point part along x.
FGC_INLINE fgc_meeting_point meet_circles(lane_vector a, lane_vector b) {
  lane_vector offset = vector_subtract(b, a);
  lanes distance = vector_length(offset);
  lane_vector normal =
      vector_select(distance > FGC_NEGLIGIBLE_LENGTH, vector_scale(offset, 1 / distance),
                    vector_of((fgc_point){1, 0}));
  return (fgc_meeting_point){ints_of(-1), b, normal, distance};
}

FGC_OUT_OF_LINE void meet_sides(fgc_rig *rig, const fgc_lane_piece *a, const fgc_lane_piece *b,
                                const lane_mask *close, const separation found[2]) {
  piece_pair pair = {a->piece, b->piece, *close, {0}, a->travel + b->travel};
  if (!found) {
    add_meeting(rig, &pair, meet_circles(a->centre, b->centre));
    return;
  }
  bool rounded = pair.a->radius + pair.b->radius > 0;
  fgc_side of_a = separating_side(a, &found[0]);
  fgc_side of_b = separating_side(b, &found[1]);
  pair.of_b = of_b.score > of_a.score + side_preference;
  fgc_side reference = fgc_select_side(pair.of_b, of_b, of_a);
  fgc_side facing =
      fgc_select_side(pair.of_b, facing_side(a, of_b.normal), facing_side(b, of_a.normal));
  lane_mask aside;
  add_meeting(rig, &pair, meet_end(&reference, facing.start, facing.end, rounded, &aside));
  if (pair.a->vertex_count > 1 && pair.b->vertex_count > 1) {
    pair.close &= ~aside;
    add_meeting(rig, &pair, meet_end(&reference, facing.end, facing.start, rounded, &aside));
  }
}

// Narrows `close` to where no side of either piece keeps the other away. Returns whether any is
// left.
FGC_INLINE bool fails_to_separate(const fgc_rig *rig, fgc_lane_piece *a, fgc_lane_piece *b,
                                  lane_mask *close, separation found[2]) {
  fgc_outline_piece(rig, a);
  fgc_outline_piece(rig, b);
  float radii = a->piece->radius + b->piece->radius;
  separate(a, b, &found[0]);
  *close &= found[0].widest - radii < a->travel + b->travel;
  if (!lanes_any(*close)) {
    return false;
  }
  separate(b, a, &found[1]);
  *close &= found[1].widest - radii < a->travel + b->travel;
  return lanes_any(*close);
}

FGC_OUT_OF_LINE void meet_pair(fgc_rig *rig, fgc_lane_piece *a, fgc_lane_piece *b,
                               lane_mask close) {
  separation found[2];
  bool circles = a->piece->vertex_count + b->piece->vertex_count == 2;
  if (!circles && !fails_to_separate(rig, a, b, &close, found)) {
    return;
  }
  const fgc_lane_body *first = &rig->pack->bodies[a->piece->body];
  const fgc_lane_body *second = &rig->pack->bodies[b->piece->body];
  close &= first->present & second->present;
  rig->touching = ints_of(0);
  meet_sides(rig, a, b, &close, circles ? NULL : found);
  if (first->solid->controlled || second->solid->controlled) {
    rig->pack->collisions -= rig->touching;
  }
}

FGC_STAGE void fgc_meet_pieces(fgc_rig *rig) {
  fgc_lane_piece *pieces = rig->pieces;
  FOR_EACH_OF(pair, rig->mechanism->pairs, rig->mechanism->pair_count) {
    fgc_lane_piece *a = &pieces[pair->a];
    fgc_lane_piece *b = &pieces[pair->b];
    lanes reach = a->travel + b->travel + (a->piece->bound + b->piece->bound);
    lane_mask close = vector_distance_squared(a->centre, b->centre) < reach * reach;
    if (lanes_any(close)) {
      meet_pair(rig, a, b, close);
    }
  }
}
