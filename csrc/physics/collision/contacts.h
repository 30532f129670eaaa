// Finding what touches, at the poses that bodies have just moved to.
#ifndef FGC_PHYSICS_COLLISION_CONTACTS_H
#define FGC_PHYSICS_COLLISION_CONTACTS_H

#include "physics/block.h"

// Pairs come first, because a touch can wake a body, which must then meet the walls as well.
void fgc_find_pair_contacts(fgc_block *block);
void fgc_find_wall_contacts(fgc_block *block);

FGC_INLINE void fgc_forget_contacts(fgc_block *block) {
  FOR_EACH_PACK(pack, block) {
    for (int i = 0; i < pack->contact_body_count; i++) {
      pack->contact_bodies[i]->in_contact = false;
    }
    pack->contact_body_count = 0;
    pack->contact_count = 0;
  }
  block->any_contact = false;
}

// Enrols a body in this substep's contacts, if it is not yet.
FGC_INLINE void fgc_enrol(fgc_pack *pack, fgc_lane_body *body) {
  if (!body->in_contact) {
    body->in_contact = true;
    body->contact_count = ints_of(0);
    body->free_velocity = vector_copy(body->motion->velocity);
    body->free_spin = body->motion->spin;
    body->shift = vector_of((fgc_point){0, 0});
    body->disturbance = lanes_of(0);
    pack->contact_bodies[pack->contact_body_count++] = body;
  }
}

// Zeroes the lanes that do not touch, whose junk could otherwise leak through 0 × NaN.
FGC_INLINE fgc_touch fgc_clean_touch(fgc_touch touch) {
  lane_mask live = touch.live;
  return (fgc_touch){
      .live = live,
      .normal = vector_where(live, touch.normal),
      .gaps = {lanes_where(live, touch.gaps[0]), lanes_where(live, touch.gaps[1])},
      .arms = {lanes_where(live, touch.arms[0]), lanes_where(live, touch.arms[1])},
      .depth = lanes_where(live, touch.depth),
  };
}

FGC_INLINE fgc_contact *fgc_new_contact(fgc_pack *pack, fgc_contact_kind kind, fgc_lane_body *a,
                                        fgc_lane_body *b) {
  fgc_contact *contact = &pack->contacts[pack->contact_count];
  pack->open_contacts[pack->contact_count++] = contact;
  contact->kind = kind;
  contact->a = a;
  contact->b = b;
  return contact;
}

#endif
