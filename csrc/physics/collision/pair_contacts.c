#include "physics/collision/contacts.h"
#include "physics/collision/hull_pairs.h"
#include "physics/collision/neighbours.h"
#include "physics/rest.h"

FGC_INLINE void touch_circles(const fgc_lane_body *a, const fgc_lane_body *b, fgc_touch *touch) {
  lane_vector offset = vector_subtract(a->motion->position, b->motion->position);
  lanes distance = vector_length(offset);
  lanes radius = lanes_of(a->solid->radius);
  // Two bodies at one point part along x.
  touch->normal = vector_select(distance > FGC_NEGLIGIBLE_LENGTH,
                                vector_scale(offset, 1 / distance), vector_of((fgc_point){-1, 0}));
  touch->gaps[0] = distance - (radius + b->solid->radius);
  touch->depth = -radius;
}

FGC_INLINE void note_contact(fgc_lane_body *body, lane_mask live) {
  body->contact_count -= live;
  body->touched_body |= live;
}

FGC_INLINE void keep_touch(const fgc_block *block, fgc_pack *pack, fgc_contact_kind kind,
                           fgc_lane_body *a, fgc_lane_body *b, fgc_touch touch) {
  fgc_enrol(pack, a);
  fgc_enrol(pack, b);
  touch.live &=
      (a->contact_count < FGC_MOST_PAIR_CONTACTS) & (b->contact_count < FGC_MOST_PAIR_CONTACTS);
  if (!lanes_any(touch.live)) {
    return;
  }
  fgc_new_contact(pack, kind, a, b)->touch = fgc_clean_touch(touch);
  note_contact(a, touch.live);
  note_contact(b, touch.live);
  if (a->solid->controlled || b->solid->controlled) {
    pack->collisions -= touch.live;
  }
  if (a->solid->can_sleep || b->solid->can_sleep) {
    fgc_share_rest(block->scene, a, b, touch.live);
  }
}

// `close` is where their bounding circles touch.
FGC_OUT_OF_LINE void touch_pair(const fgc_block *block, fgc_pack *pack, fgc_lane_body *a,
                                fgc_lane_body *b, lane_mask close) {
  if (a->solid->face_count > 0 && b->solid->face_count == 0) {
    fgc_lane_body *hull = a;
    a = b;
    b = hull;
  }
  fgc_touch touch = {.live = close};
  fgc_contact_kind kind = FGC_CIRCLE_ON_CIRCLE;
  if (a->solid->face_count > 0) {
    kind = FGC_HULL_ON_HULL;
    fgc_touch_hulls(a, b, block->touch_gap, &touch);
  } else if (b->solid->face_count > 0) {
    kind = FGC_CIRCLE_ON_HULL;
    fgc_touch_circle_and_hull(a, b, block->touch_gap, &touch);
  } else {
    touch_circles(a, b, &touch);
  }
  if (lanes_any(touch.live)) {
    keep_touch(block, pack, kind, a, b, touch);
  }
}

FGC_INLINE bool can_meet(const fgc_solid *a, const fgc_solid *b) {
  return a->meets_bodies && b->meets_bodies && !(a->scripted && b->scripted);
}

FGC_INLINE void try_pair(const fgc_block *block, fgc_pack *pack, int first, int second) {
  const fgc_solid *solids = block->model->solids;
  const fgc_motion *motions = pack->motions;
  lanes reach = lanes_of(solids[first].radius + solids[second].radius + block->touch_gap);
  lane_mask close =
      vector_distance_squared(motions[first].position, motions[second].position) <= reach * reach;
  if (lanes_any(close) && can_meet(&solids[first], &solids[second])) {
    fgc_lane_body *a = &pack->bodies[first];
    fgc_lane_body *b = &pack->bodies[second];
    close &= a->present & b->present & (a->moving | b->moving);
    if (lanes_any(close)) {
      touch_pair(block, pack, a, b, close);
    }
  }
}

FGC_OUT_OF_LINE void try_every_pair(const fgc_block *block, fgc_pack *pack) {
  int count = block->scene->body_count;
  for (int a = 0; a < count; a++) {
    for (int b = a + 1; b < count; b++) {
      try_pair(block, pack, a, b);
    }
  }
}

void fgc_find_pair_contacts(fgc_block *block) {
  FOR_EACH_PACK(pack, block) {
    const fgc_neighbours *neighbours = &pack->neighbours;
    if (!neighbours->fixed) {
      fgc_update_neighbours(block, pack);
    }
    if (neighbours->overflowed) {
      try_every_pair(block, pack);
    }
    for (int i = 0; i < neighbours->count; i++) {
      fgc_body_pair pair = neighbours->pairs[i];
      try_pair(block, pack, pair.a, pair.b);
    }
  }
}
