#include "physics/thorough/triage.h"

#include "physics/quick/contact_rows.h"
#include "physics/thorough/impacts.h"

// A lively contact that has bounced, or has passed on a blow.
FGC_INLINE lane_mask carries_blow(const fgc_contact *contact) {
  if (!fgc_is_lively(contact)) {
    return ints_of(0);
  }
  lanes impulse = contact->impulses[0];
  if (has_two_points(contact->kind)) {
    impulse += contact->impulses[1];
  }
  float inverse_mass = contact->a->solid->inverse_mass + contact->b->solid->inverse_mass;
  return impulse * inverse_mass > LITERAL(FGC_BOUNCE_SPEED / 2);
}

// A heavy body began the substep well inside a light one.
FGC_INLINE lane_mask is_pinched(const fgc_contact *contact, float substep_seconds) {
  float a = contact->a->solid->inverse_mass;
  float b = contact->b->solid->inverse_mass;
  if (fgc_max(a, b) <= FGC_UNEVEN_MASSES * fgc_min(a, b)) {
    return ints_of(0);
  }
  contact_motion arrival = free_motion(contact, contact->kind);
  lanes moved = separating_speed(contact, contact->kind, &arrival, 0) * substep_seconds;
  return contact->touch.gaps[0] - moved < LITERAL(-FGC_DEEP_OVERLAP);
}

// How fast its points close beyond their targets.
FGC_INLINE lanes excess_speed(const fgc_contact *contact, const contact_motion *motion) {
  lanes excess = contact->targets[0] - separating_speed(contact, contact->kind, motion, 0);
  if (has_two_points(contact->kind)) {
    lanes second = contact->targets[1] - separating_speed(contact, contact->kind, motion, 1);
    excess = lanes_max(excess, lanes_where(contact->masses[1] > 0, second));
  }
  return lanes_positive_part(excess);
}

FGC_INLINE lane_mask is_unsettled(const fgc_contact *contact) {
  return lanes_held(contact->touch.live & contact->shared &
                    (disturbance_of(contact) > contact->calm_until));
}

FGC_INLINE fgc_strain *strain_of(const fgc_pack *pack, const fgc_lane_body *body) {
  return &pack->strains[body->index];
}

FGC_INLINE void begin_strain(const fgc_pack *pack, const fgc_lane_body *body) {
  const fgc_motion *motion = body->motion;
  lanes speed = lanes_abs(motion->velocity.x) + lanes_abs(motion->velocity.y);
  *strain_of(pack, body) = (fgc_strain){lanes_of(0), lanes_of(0), speed, ints_of(body->index)};
}

// Spreads the least index over each island, in the worlds that need it.
FGC_INLINE void label_islands(fgc_pack *pack, lane_mask worlds) {
  for (bool spreading = true; spreading;) {
    lane_mask changed = {0};
    FOR_EACH_CONTACT(contact, pack) {
      if (contact->b) {
        lane_ints *a = &strain_of(pack, contact->a)->island;
        lane_ints *b = &strain_of(pack, contact->b)->island;
        lane_mask differ = worlds & contact->touch.live & (*a != *b);
        lane_ints least = ints_select(*a < *b, *a, *b);
        *a = ints_select(differ, least, *a);
        *b = ints_select(differ, least, *b);
        changed |= differ;
      }
    }
    spreading = lanes_any(changed);
  }
}

// Adds a contact to the strain of its island, which the island's first body holds.
FGC_INLINE void add_strain(fgc_pack *pack, const fgc_contact *contact, lane_mask pending) {
  contact_motion arrival = free_motion(contact, contact->kind);
  contact_motion solved = current_motion(contact, contact->kind);
  lanes before = excess_speed(contact, &arrival);
  lanes after = excess_speed(contact, &solved);
  const fgc_strain *a = strain_of(pack, contact->a);
  lanes fastest =
      contact->b ? lanes_max(a->fastest, strain_of(pack, contact->b)->fastest) : a->fastest;
  while (lanes_any(pending)) {
    lane_mask group;
    fgc_strain *total = &pack->strains[fgc_next_target(&a->island, &pending, &group)];
    total->before += lanes_where(group, before);
    total->after += lanes_where(group, after);
    total->fastest = lanes_max(total->fastest, lanes_where(group, fastest));
  }
}

// An island is being crushed when much of its closing speed is left. One that is standing under a
// load would creep by whatever is left, substep after substep, and so must be exact.
FGC_INLINE lane_mask is_strained(const fgc_pack *pack, const fgc_contact *contact,
                                 lane_mask pending) {
  lane_mask strained = {0};
  while (lanes_any(pending)) {
    lane_mask group;
    int first = fgc_next_target(&strain_of(pack, contact->a)->island, &pending, &group);
    const fgc_strain *total = &pack->strains[first];
    lane_mask crushed = total->after > total->before * FGC_CRUSHING_SHARE;
    lane_mask standing = lanes_held(total->before < FGC_BOUNCE_SPEED) &
                         (total->fastest < total->before * FGC_STANDING_SHARE);
    strained |= group & (lanes_held(crushed) | standing);
  }
  return strained;
}

FGC_OUT_OF_LINE void judge_unsettled(fgc_pack *pack, const lane_mask *unsettled,
                                     lane_mask *worlds) {
  for (int i = 0; i < pack->contact_body_count; i++) {
    begin_strain(pack, pack->contact_bodies[i]);
  }
  label_islands(pack, *unsettled);
  FOR_EACH_CONTACT(contact, pack) {
    lane_mask counted = *unsettled & contact->touch.live & contact->shared;
    if (lanes_any(counted)) {
      add_strain(pack, contact, counted);
    }
  }
  FOR_EACH_CONTACT(contact, pack) {
    contact->hard |= is_strained(pack, contact, is_unsettled(contact));
    *worlds |= contact->hard;
  }
}

void fgc_find_hard_contacts(const fgc_model *model, fgc_pack *pack, bool unsettled,
                            lane_mask *worlds) {
  lane_mask hard = {0};
  lane_mask unsettled_worlds = {0};
  FOR_EACH_CONTACT(contact, pack) {
    contact->hard = ints_of(0);
    if (contact->b) {
      contact->hard = (carries_blow(contact) | is_pinched(contact, model->scene->substep_seconds)) &
                      contact->touch.live & contact->shared;
      hard |= contact->hard;
    }
    if (unsettled) {
      unsettled_worlds |= is_unsettled(contact);
    }
  }
  *worlds = hard;
  if (lanes_any(unsettled_worlds)) {
    judge_unsettled(pack, &unsettled_worlds, worlds);
  }
}
