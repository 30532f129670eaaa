#include "physics/collision/contacts.h"
#include "physics/collision/hull_pairs.h"
#include "physics/collision/neighbours.h"
#include "physics/rest.h"

// Up to this many bodies, trying every pair is cheaper than checking whether a list is out of date.
enum {
  MOST_BODIES_UNLISTED = 5
};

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
FGC_INLINE void touch_pair(const fgc_block *block, fgc_pack *pack, fgc_lane_body *a,
                           fgc_lane_body *b, lane_mask close) {
  if (a->solid->face_count > 0 && b->solid->face_count == 0) {
    fgc_lane_body *hull = a;
    a = b;
    b = hull;
  }
  fgc_touch touch;
  touch.live = close;
  touch.gaps[1] = touch.arms[0] = touch.arms[1] = lanes_of(0); // a circle has none of these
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

FGC_OUT_OF_LINE void meet(fgc_block *block, fgc_pack *pack, int first, int second,
                          lane_mask close) {
  fgc_lane_body *a = &pack->bodies[first];
  fgc_lane_body *b = &pack->bodies[second];
  close &= a->present & b->present & (a->moving | b->moving);
  if (lanes_any(close) && can_meet(a->solid, b->solid)) {
    touch_pair(block, pack, a, b, close);
    block->any_contact |= pack->contact_body_count > 0;
  }
}

// Of the distance within which their bounding circles touch.
FGC_INLINE lanes reach_squared(const fgc_block *block, int first, int second) {
  const fgc_solid *solids = block->model->solids;
  float reach = solids[first].radius + solids[second].radius + block->touch_gap;
  return lanes_of(reach * reach);
}

FGC_INLINE void try_pair(fgc_block *block, fgc_pack *pack, int first, int second, lanes reach) {
  const fgc_motion *motions = pack->motions;
  lane_mask close =
      vector_distance_squared(motions[first].position, motions[second].position) <= reach;
  if (lanes_any(close)) {
    meet(block, pack, first, second, close);
  }
}

// Packs take turns at each pair, which so is looked up once.
FGC_OUT_OF_LINE void try_every_pair(fgc_block *block, fgc_pack *packs, int pack_count) {
  int count = block->scene->body_count;
  for (int a = 0; a < count; a++) {
    for (int b = a + 1; b < count; b++) {
      lanes reach = reach_squared(block, a, b);
      FOR_EACH_OF(pack, packs, pack_count) {
        try_pair(block, pack, a, b, reach);
      }
    }
  }
}

FGC_OUT_OF_LINE void try_neighbours(fgc_block *block, fgc_pack *pack) {
  fgc_update_neighbours(block, pack);
  if (pack->neighbours.overflowed) {
    try_every_pair(block, pack, 1);
  }
  FOR_EACH_OF(pair, pack->neighbours.pairs, fgc_max_int(pack->neighbours.count, 0)) {
    try_pair(block, pack, pair->a, pair->b, reach_squared(block, pair->a, pair->b));
  }
}

void fgc_find_pair_contacts(fgc_block *block) {
  if (block->scene->body_count <= MOST_BODIES_UNLISTED) {
    try_every_pair(block, block->packs, block->pack_count);
    return;
  }
  FOR_EACH_PACK(pack, block) {
    try_neighbours(block, pack);
  }
}
