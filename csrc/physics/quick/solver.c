#include "physics/quick/solver.h"

#include "physics/quick/contact_rows.h"
#include "physics/quick/energy.h"
#include "physics/thorough/thorough.h"

// The largest size of k in friction_change. At 1, friction raises its own limit as fast as it
// grows: the contact jams, like chalk pushed across a board, and the change has no bound.
#define STEEPEST_LIMIT_FALL 0.8F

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

// Friction acts off a hull's centre, so it also turns the hull, which presses one point harder and
// lifts another. Solving friction and pushes by turns therefore needs many passes, and leaves a
// hull creeping down slopes. The next three functions change them together.
//
// Let friction grow by Δ. That changes the points' separating speeds by c Δ, where c is the cross
// response. To keep those speeds as they are, the pushes must fall by r Δ, where K r = c and K
// holds the normal responses. The sliding speed then changes by (s - c · r) Δ, where s is its
// response to friction alone.
typedef struct {
  lanes push_falls[2];  // r
  lanes slide_response; // s - c · r
} friction_effect;

// A second point takes part only where both are pushing.
FGC_INLINE friction_effect effect_of_friction(const fgc_contact *contact, fgc_contact_kind kind,
                                              const contact_inertia *inverse,
                                              const contact_impulses *total) {
  lanes first = cross_response(contact, kind, inverse, 0);
  friction_effect effect = {.slide_response = slide_response(contact, kind, inverse)};
  if (has_two_points(kind)) {
    lanes second = cross_response(contact, kind, inverse, 1);
    lanes own = normal_response(contact, kind, inverse, 0, 0);
    lanes solved = (own * second - contact->coupling * first) * contact->inverse_determinant;
    effect.push_falls[1] = lanes_where((total->normal[0] > 0) & (total->normal[1] > 0), solved);
    effect.slide_response -= second * effect.push_falls[1];
    effect.push_falls[0] = (first - contact->coupling * effect.push_falls[1]) * contact->masses[0];
  } else {
    effect.push_falls[0] = first * contact->masses[0];
  }
  // Bodies that cannot turn at all still slide by their masses, so less than that is rounding.
  effect.slide_response =
      lanes_max(effect.slide_response - first * effect.push_falls[0], inverse->linear);
  return effect;
}

// The Δ that stops the sliding, if Coulomb's law allows. The limit L is μ times the pushes, so it
// falls by k Δ, where k = μ (r₀ + r₁). With f the friction so far, |f + Δ| ≤ L - k Δ gives
//   (L + f) / (k - 1) ≤ Δ ≤ (L - f) / (k + 1).
FGC_INLINE lanes friction_change(const fgc_contact *contact, fgc_contact_kind kind,
                                 const friction_effect *effect, const contact_motion *motion,
                                 const contact_impulses *total) {
  lanes limit = friction_limit(contact, kind, total);
  lanes limit_fall =
      lanes_clamp((effect->push_falls[0] + effect->push_falls[1]) * contact->friction,
                  LITERAL(-STEEPEST_LIMIT_FALL), LITERAL(STEEPEST_LIMIT_FALL));
  return lanes_clamp(-sliding_speed(contact, kind, motion) / effect->slide_response,
                     (limit + total->friction) / (limit_fall - LITERAL(1)),
                     (limit - total->friction) / (limit_fall + LITERAL(1)));
}

// Applies Δ, and the fall of the pushes. A push cannot fall below zero, so if r Δ is n times a
// point's push, only Δ / n is applied: the point lifts there, and r no longer holds.
FGC_INLINE void grip(const fgc_contact *contact, fgc_contact_kind kind,
                     const contact_inertia *inverse, contact_motion *motion,
                     contact_impulses *total) {
  friction_effect effect = effect_of_friction(contact, kind, inverse, total);
  lanes change = friction_change(contact, kind, &effect, motion, total);
  lanes times_too_large = lanes_max(LITERAL(1), effect.push_falls[0] * change / total->normal[0]);
  if (has_two_points(kind)) {
    times_too_large = lanes_max(times_too_large, effect.push_falls[1] * change / total->normal[1]);
  }
  change = lanes_where(total->normal[0] > 0, change / times_too_large);
  rub(contact, kind, inverse, motion, change);
  total->friction += change;
  for (int i = 0; i < point_count(kind); i++) {
    lanes push_change = lanes_max(-effect.push_falls[i] * change, -total->normal[i]);
    push_at(contact, kind, inverse, motion, i, push_change);
    total->normal[i] += push_change;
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
    bool any_shared = false; // perhaps: contacts that share a body never settle in one pass
    for (int pass = 0; unsettled && pass < block->scene->solver_iterations; pass++) {
      if (pass == 1 && count > FEW_CONTACTS) {
        count = close_lone_contacts(pack);
      }
      unsettled = run_pass(block->model, pack, count);
      any_shared |= unsettled;
    }
    if (any_shared && block->model->physics >= 2) {
      fgc_solve_thoroughly(block, pack, unsettled);
    }
    if (lanes_any(pack->rebounding)) {
      fgc_cap_energy(block->scene, pack);
    }
  }
}
