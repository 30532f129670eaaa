// From a meeting point to a constraint. A contact begins before its gap has closed, and lets it
// close no more than all the way, so nothing passes through anything at any speed.
#include "mechanism/contacts.h"

#include "mechanism/constraints.h"
#include "physics/touches.h"

// The least of 1 ± friction × lean. At 0 a sliding contact would jam, with no bound on its push.
static const float least_slack = 0.2F;

// A unit push along the normal, and a unit of friction to its left.
FGC_INLINE void place_end(const fgc_rig *rig, fgc_constraint_end *end, int link, lane_vector point,
                          lane_vector normal) {
  lane_vector arm = vector_subtract(point, rig->links[link].origin);
  end->link = link;
  end->impulses[0] = fgc_impulse_at(normal, arm);
  end->impulses[1] = fgc_impulse_at(vector_left(normal), arm);
}

FGC_INLINE lanes speed_along(const fgc_rig *rig, const fgc_constraint_end *end, int direction) {
  return spatial_dot(end->impulses[direction], rig->links[end->link].velocity);
}

FGC_INLINE lanes arrival_speed(const fgc_rig *rig, const fgc_constraint_end *end) {
  return spatial_dot(end->impulses[0], rig->work[end->link].start_velocity);
}

FGC_INLINE void note_touch(fgc_pack *pack, const fgc_piece *a, const fgc_piece *b,
                           lane_mask touching, lanes opening) {
  lanes closing = lanes_where(touching, lanes_min(-opening, LITERAL(FGC_SPEED_LIMIT)));
  fgc_lane_body *first = &pack->bodies[a->body];
  fgc_note_impact(first, closing);
  if (!b) {
    first->touched_wall |= touching;
    return;
  }
  fgc_lane_body *second = &pack->bodies[b->body];
  fgc_note_impact(second, closing);
  first->touched_body |= touching;
  second->touched_body |= touching;
}

// With f the friction and n the push that it would need without any, |f| ≤ μ (n - lean × f).
FGC_INLINE void set_up_friction(fgc_lane_constraint *contact, float friction, lanes coupling,
                                lanes response) {
  lanes lean = coupling * contact->masses[0];
  lanes independent = response - lean * coupling + response * LITERAL(FGC_LEAST_INDEPENDENCE);
  contact->friction = friction;
  contact->lean = lean;
  contact->masses[1] = lanes_where(independent > 0, LITERAL(1) / independent);
  contact->high = friction / lanes_max(LITERAL(1) + lean * friction, LITERAL(least_slack));
  contact->low = -friction / lanes_max(LITERAL(1) - lean * friction, LITERAL(least_slack));
}

FGC_INLINE void finish_contact(fgc_rig *rig, fgc_lane_constraint *contact, lane_mask live,
                               float friction) {
  lanes push = {0};
  lanes coupling = {0};
  lanes rub = {0};
  const lanes *end = contact->weights + 2 * contact->term_count;
#pragma GCC unroll 1
  for (const lanes *weights = contact->weights; weights < end; weights += 2) {
    push += weights[0] * weights[0];
    coupling += weights[0] * weights[1];
    rub += weights[1] * weights[1];
  }
  if (fgc_keep_constraint(rig, contact, live, push, 2)) {
    set_up_friction(contact, friction, coupling, rub);
    rig->contact_count -= contact->live;
  }
}

// A bounce turns round the speed with which the point arrived, before this substep's forces, so an
// elastic one retraces its path.
FGC_INLINE void add_contact(fgc_rig *rig, const fgc_piece *a, const fgc_piece *b,
                            const fgc_meeting_point *meeting) {
  // The other lanes' junk could otherwise leak through 0 × NaN.
  lane_vector point = vector_where(meeting->live, meeting->point);
  lane_vector normal = vector_where(meeting->live, meeting->normal);
  fgc_constraint_end ends[2];
  const fgc_constraint_end *end = &ends[0];
  const fgc_constraint_end *other = &ends[1];
  place_end(rig, &ends[0], a->link, point, normal);
  if (b) {
    place_end(rig, &ends[1], b->link, point, vector_negate(normal));
  }
  lanes opening = speed_along(rig, end, 0) + (b ? speed_along(rig, other, 0) : lanes_of(0));
  lanes next_gap = meeting->gap + opening * rig->step;
  lane_mask live =
      meeting->live & (next_gap < rig->contact_margin) & (rig->contact_count < rig->most_contacts);
  if (!lanes_any(live)) {
    return;
  }
  lane_mask touching = live & (lanes_min(meeting->gap, next_gap) < LITERAL(FGC_SLOP));
  note_touch(rig->pack, a, b, touching, opening);
  rig->touching |= touching;
  lanes target = fgc_least_opening_speed(rig, meeting->gap);
  float restitution = b ? fgc_min(a->restitution, b->restitution) : a->restitution;
  if (restitution > 0) {
    lanes arrival = arrival_speed(rig, end) + (b ? arrival_speed(rig, other) : lanes_of(0));
    lane_mask bounces = (next_gap < 0) & (arrival < LITERAL(-FGC_BOUNCE_SPEED));
    target = lanes_select(bounces, lanes_max(target, arrival * -restitution), target);
  }
  fgc_lane_constraint *contact = fgc_begin_constraint(rig, FGC_CONTACT);
  contact->lacks[0] = target - opening;
  contact->lacks[1] = -speed_along(rig, end, 1) - (b ? speed_along(rig, other, 1) : lanes_of(0));
  if (b) {
    fgc_join_ends(rig, contact, ends, 2);
  }
  fgc_trace_end(rig, contact, ends, 2);
  finish_contact(rig, contact, live, b ? fgc_sqrt(a->friction * b->friction) : a->friction);
}

// The compiler writes a version for walls, without the second end.
FGC_STAGE void fgc_add_contact(fgc_rig *rig, const fgc_piece *a, const fgc_piece *b,
                               const fgc_meeting_point *meeting) {
  if (rig->watcher) {
    rig->watcher(rig->watcher_context, a->body, b ? b->body : -1, meeting);
  } else if (b) {
    add_contact(rig, a, b, meeting);
  } else {
    add_contact(rig, a, NULL, meeting);
  }
}
