#include "physics/solver.h"

#include "physics/contact_rows.h"
#include "physics/energy.h"

#define STRONGEST_FEEDBACK 0.8F

// Dropping the lone contacts takes a sweep of its own, which a pack with few is spared.
enum {
  FEW_CONTACTS = 16
};

// The totals that a contact has applied in this substep, in N·s.
typedef struct {
  lanes normal[2];
  lanes friction;
} contact_impulses;

FGC_INLINE void solve_one_point(const fgc_contact *contact, fgc_contact_kind kind,
                                const contact_inertia *inverse, contact_motion *motion,
                                contact_impulses *total) {
  lanes lack = contact->targets[0] - separating_speed(contact, kind, motion, 0);
  lanes impulse = lanes_positive_part(total->normal[0] + lack * contact->masses[0]);
  push_at(contact, kind, inverse, motion, 0, impulse - total->normal[0]);
  total->normal[0] = impulse;
}

// Solves K x = lack for both points at once, then clamps the second, the first and the second
// again. With two unknowns, that gives the exact solution in which neither impulse pulls.
FGC_INLINE void solve_two_points(const fgc_contact *contact, fgc_contact_kind kind,
                                 const contact_inertia *inverse, contact_motion *motion,
                                 contact_impulses *total) {
  lanes first_lack = contact->targets[0] - separating_speed(contact, kind, motion, 0);
  lanes second_lack = contact->targets[1] - separating_speed(contact, kind, motion, 1);
  lanes coupling = contact->coupling;
  lanes own = normal_response(contact, kind, inverse, 0, 0);
  lanes second = (own * second_lack - coupling * first_lack) * contact->inverse_determinant;
  second = lanes_max(second, -total->normal[1]);
  lanes first = lanes_max((first_lack - coupling * second) * contact->masses[0], -total->normal[0]);
  second = lanes_max((second_lack - coupling * first) * contact->masses[1], -total->normal[1]);
  push_at(contact, kind, inverse, motion, 0, first);
  push_at(contact, kind, inverse, motion, 1, second);
  total->normal[0] += first;
  total->normal[1] += second;
}

FGC_INLINE lanes friction_limit(const fgc_contact *contact, fgc_contact_kind kind,
                                const contact_impulses *total) {
  lanes pressure = has_two_points(kind) ? total->normal[0] + total->normal[1] : total->normal[0];
  return pressure * contact->friction;
}

FGC_INLINE void solve_friction(const fgc_contact *contact, fgc_contact_kind kind,
                               const contact_inertia *inverse, contact_motion *motion,
                               contact_impulses *total) {
  lanes limit = friction_limit(contact, kind, total);
  lanes wanted = total->friction - sliding_speed(contact, kind, motion) * contact->slide_mass;
  lanes impulse = lanes_clamp(wanted, -limit, limit);
  rub(contact, kind, inverse, motion, impulse - total->friction);
  total->friction = impulse;
}

// How much each loaded point's impulse must fall, for a unit of friction, to keep its speed; and
// the change of sliding speed that is then left.
typedef struct {
  lanes points[2];
  lanes slide_response;
} friction_relief;

FGC_INLINE friction_relief relief_of(const fgc_contact *contact, fgc_contact_kind kind,
                                     const contact_inertia *inverse,
                                     const contact_impulses *total) {
  lanes first = cross_response(contact, kind, inverse, 0);
  friction_relief relief = {.slide_response = slide_response(contact, kind, inverse)};
  if (has_two_points(kind)) {
    lanes second = cross_response(contact, kind, inverse, 1);
    lanes own = normal_response(contact, kind, inverse, 0, 0);
    lanes solved = (own * second - contact->coupling * first) * contact->inverse_determinant;
    relief.points[1] = lanes_where((total->normal[0] > 0) & (total->normal[1] > 0), solved);
    relief.slide_response -= second * relief.points[1];
    relief.points[0] = (first - contact->coupling * relief.points[1]) * contact->masses[0];
  } else {
    relief.points[0] = first * contact->masses[0];
  }
  relief.slide_response =
      lanes_max(relief.slide_response - first * relief.points[0], inverse->linear);
  return relief;
}

// Friction turns a hull, which changes the load on its points, and so the limit of the friction.
// Taking all that together settles a contact in one pass, where taking turns needs many and leaves
// a hull creeping down slopes.
FGC_INLINE void grip(const fgc_contact *contact, fgc_contact_kind kind,
                     const contact_inertia *inverse, contact_motion *motion,
                     contact_impulses *total) {
  friction_relief relief = relief_of(contact, kind, inverse, total);
  lanes limit = friction_limit(contact, kind, total);
  // |f + Δ| ≤ limit - feedback × Δ. Near a feedback of 1, the contact jams and Δ has no bound.
  lanes feedback = lanes_clamp((relief.points[0] + relief.points[1]) * contact->friction,
                               LITERAL(-STRONGEST_FEEDBACK), LITERAL(STRONGEST_FEEDBACK));
  lanes change = lanes_clamp(-sliding_speed(contact, kind, motion) / relief.slide_response,
                             (limit + total->friction) / (feedback - LITERAL(1)),
                             (limit - total->friction) / (feedback + LITERAL(1)));
  // It goes only as far as lifting a point.
  lanes overload = lanes_max(LITERAL(1), relief.points[0] * change / total->normal[0]);
  if (has_two_points(kind)) {
    overload = lanes_max(overload, relief.points[1] * change / total->normal[1]);
  }
  change = lanes_where(total->normal[0] > 0, change / overload);
  rub(contact, kind, inverse, motion, change);
  total->friction += change;
  for (int i = 0; i < point_count(kind); i++) {
    lanes moved = lanes_max(-relief.points[i] * change, -total->normal[i]);
    push_at(contact, kind, inverse, motion, i, moved);
    total->normal[i] += moved;
  }
}

// The impulse that another pass would still add or take away.
FGC_INLINE lanes shortfall(const fgc_contact *contact, fgc_contact_kind kind,
                           const contact_motion *motion, const contact_impulses *total) {
  lanes sum = {0};
  for (int i = 0; i < point_count(kind); i++) {
    lanes lack = contact->targets[i] - separating_speed(contact, kind, motion, i);
    sum += lanes_abs(lanes_max(lack * contact->masses[i], -total->normal[i]));
  }
  return sum;
}

// Gives the bodies the change in the contact's impulses.
FGC_INLINE void commit(fgc_contact *contact, fgc_contact_kind kind, lane_mask active,
                       const contact_motion *motion, const contact_impulses *total) {
  lane_vector change =
      vector_where(active, (lane_vector){total->normal[0] - contact->impulses[0],
                                         total->friction - contact->friction_impulse});
  lanes size = lanes_abs(change.x) + lanes_abs(change.y);
  contact->impulses[0] += change.x;
  contact->friction_impulse += change.y;
  if (has_two_points(kind)) {
    lanes second = lanes_where(active, total->normal[1] - contact->impulses[1]);
    contact->impulses[1] += second;
    change.x += second;
    size += lanes_abs(second);
  }
  lane_vector impulse = vector_rotate(change, contact->touch.normal);
  fgc_motion *a = contact->a->motion;
  a->velocity = vector_advance(a->velocity, impulse, lanes_of(contact->a->solid->inverse_mass));
  a->spin = lanes_select(active, motion->spin_a, a->spin);
  contact->a->disturbance += size * contact->a->solid->inverse_mass;
  if (has_second_body(kind)) {
    fgc_motion *b = contact->b->motion;
    b->velocity = vector_advance(b->velocity, impulse, -lanes_of(contact->b->solid->inverse_mass));
    b->spin = lanes_select(active, motion->spin_b, b->spin);
    contact->b->disturbance += size * contact->b->solid->inverse_mass;
  }
}

FGC_INLINE lanes disturbance_of(const fgc_contact *contact) {
  return contact->b ? contact->a->disturbance + contact->b->disturbance : contact->a->disturbance;
}

// Returns where another pass may be needed, for this contact or for one that shares a body.
FGC_INLINE lane_mask solve(const fgc_model *model, fgc_contact *contact, fgc_contact_kind kind,
                           lane_mask active) {
  contact_inertia inverse = inertia_of(contact, kind);
  contact_motion motion = current_motion(contact, kind);
  contact_impulses total = {{contact->impulses[0], contact->impulses[1]},
                            contact->friction_impulse};

  if (has_two_points(kind)) {
    solve_two_points(contact, kind, &inverse, &motion, &total);
  } else {
    solve_one_point(contact, kind, &inverse, &motion, &total);
  }
  // With no hull, push and friction are independent, and one pass is exact.
  if (has_hull(kind)) {
    grip(contact, kind, &inverse, &motion, &total);
  }
  solve_friction(contact, kind, &inverse, &motion, &total);
  commit(contact, kind, active, &motion, &total);
  lanes allowance = lanes_of(model->settled_speed);
  if (has_hull(kind)) {
    allowance -= shortfall(contact, kind, &motion, &total) * inverse.linear;
  }
  contact->calm_until =
      lanes_select(active, disturbance_of(contact) + allowance, contact->calm_until);
  return active & (contact->shared | (allowance < 0));
}

// A contact is solved again only once its own shortfall, and what other contacts have since done to
// its bodies, add up to more than the settled speed. Returns whether to go on.
FGC_OUT_OF_LINE bool run_pass(const fgc_model *model, fgc_pack *pack, int count) {
  lane_mask unsettled = {0};
  for (int i = 0; i < count; i++) {
    fgc_contact *contact = pack->open_contacts[i];
    lane_mask active = contact->touch.live & (disturbance_of(contact) > contact->calm_until);
    if (lanes_any(active)) {
      WITH_ITS_KIND(contact, unsettled |= solve(model, contact, kind, active))
    }
  }
  return lanes_any(unsettled);
}

// A contact that is calm, and has its bodies to itself, can never be disturbed again. Drops those
// from the open contacts, and returns how many are left.
FGC_OUT_OF_LINE int close_lone_contacts(fgc_pack *pack) {
  int count = 0;
  FOR_EACH_CONTACT(contact, pack) {
    lane_mask restless = contact->shared | (disturbance_of(contact) > contact->calm_until);
    pack->open_contacts[count] = contact;
    count += lanes_any(contact->touch.live & restless);
  }
  return count;
}

FGC_STAGE void fgc_solve_contacts(fgc_block *block) {
  FOR_EACH_PACK(pack, block) {
    int count = pack->contact_count;
    bool unsettled = count > 0;
    for (int pass = 0; unsettled && pass < block->scene->solver_iterations; pass++) {
      if (pass == 1 && count > FEW_CONTACTS) {
        count = close_lone_contacts(pack);
      }
      unsettled = run_pass(block->model, pack, count);
    }
    if (lanes_any(pack->rebounding)) {
      fgc_cap_energy(block->scene, pack);
    }
  }
}
