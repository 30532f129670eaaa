#include "physics/solver.h"

#include "physics/contact_rows.h"

// Two points closer than about a hundredth of the body's size act as one.
static const float least_independence = 1e-3F;

FGC_INLINE float restitution_of(const fgc_contact *contact, fgc_contact_kind kind) {
  float own = contact->a->solid->restitution;
  return has_second_body(kind) ? fgc_min(own, contact->b->solid->restitution) : own;
}

FGC_INLINE float friction_of(const fgc_contact *contact, fgc_contact_kind kind) {
  float own = contact->a->solid->friction;
  return has_second_body(kind) ? fgc_sqrt(own * contact->b->solid->friction) : own;
}

FGC_INLINE void measure_from_second_body(fgc_contact *contact, fgc_contact_kind kind) {
  const fgc_touch *touch = &contact->touch;
  lane_vector offset = vector_subtract(contact->a->motion->position, contact->b->motion->position);
  contact->depth_b = touch->depth + vector_dot(offset, touch->normal);
  if (second_body_is_hull(kind)) {
    lanes arm = vector_cross(offset, touch->normal);
    contact->arms_b[0] = touch->arms[0] + arm;
    contact->arms_b[1] = touch->arms[1] + arm;
  }
}

typedef struct {
  lanes start_gap; // before this substep's move
  lane_mask bounces;
  lanes target;
} point_goal;

// A point either bounces, or may close the gap that it began with and no more.
FGC_INLINE point_goal goal_at(const fgc_model *model, const fgc_contact *contact,
                              fgc_contact_kind kind, const contact_motion *arrival, int point) {
  lanes gap = contact->touch.gaps[point];
  lanes speed = separating_speed(contact, kind, arrival, point);
  point_goal goal = {gap - speed * model->scene->substep_seconds, speed < -FGC_BOUNCE_SPEED};
  if (point > 0) {
    goal.bounces &= gap <= FGC_SLOP;
  }
  goal.target = -lanes_select(goal.bounces, speed * restitution_of(contact, kind),
                              lanes_positive_part(goal.start_gap) * model->substep_rate);
  return goal;
}

// A bounce is applied for the whole substep, though the impact came part-way through. Closing
// (1 + e) times the starting gap puts the body where the true bounce would have. An overlap is
// opened instead. Shifts from earlier contacts count towards either.
FGC_INLINE void shift_bodies(fgc_contact *contact, fgc_contact_kind kind,
                             const contact_inertia *inverse, const point_goal *goal) {
  fgc_lane_body *a = contact->a;
  fgc_lane_body *b = contact->b;
  lane_vector normal = contact->touch.normal;
  lanes opening = lanes_positive_part(-goal->start_gap - FGC_SLOP) * FGC_OVERLAP_SHARE;
  lanes shifted = vector_dot(a->shift, normal);
  if (has_second_body(kind)) {
    opening = lanes_min(opening, lanes_of(FGC_LONGEST_PAIR_PUSH));
    shifted -= vector_dot(b->shift, normal);
  }
  lanes closing = goal->start_gap + goal->start_gap * restitution_of(contact, kind);
  lanes shift = lanes_select(goal->bounces & (goal->start_gap > 0), -closing - shifted,
                             lanes_positive_part(opening - shifted));
  shift = lanes_where(contact->touch.live, shift);
  if (has_second_body(kind)) {
    shift /= inverse->linear;
    b->shift = vector_advance(b->shift, normal, -shift * b->solid->inverse_mass);
    shift *= a->solid->inverse_mass;
  }
  a->shift = vector_advance(a->shift, normal, shift);
}

// A second point that is too far off gets no mass, and so never takes an impulse.
FGC_INLINE void prepare_second_point(fgc_contact *contact, fgc_contact_kind kind,
                                     const contact_inertia *inverse, lanes target) {
  lanes first = normal_response(contact, kind, inverse, 0, 0);
  lanes second = normal_response(contact, kind, inverse, 1, 1);
  lanes coupling = normal_response(contact, kind, inverse, 0, 1);
  lanes determinant = first * second - coupling * coupling;
  lane_mask held = contact->touch.gaps[1] <= FGC_SECOND_POINT_GAP;
  lane_mask independent = held & (determinant > least_independence * first * second);
  contact->targets[1] = target;
  contact->masses[1] = lanes_where(held, 1 / second);
  contact->coupling = coupling;
  contact->inverse_determinant = lanes_where(independent, 1 / determinant);
  contact->impulses[1] = lanes_of(0);
}

FGC_INLINE void prepare(const fgc_model *model, fgc_contact *contact, fgc_contact_kind kind) {
  contact_inertia inverse = inertia_of(contact, kind);
  contact->shared = contact->a->contact_count > 1;
  if (has_second_body(kind)) {
    contact->shared |= contact->b->contact_count > 1;
    measure_from_second_body(contact, kind);
  }
  contact_motion arrival = free_motion(contact, kind);
  point_goal goal = goal_at(model, contact, kind, &arrival, 0);
  shift_bodies(contact, kind, &inverse, &goal);
  contact->friction = friction_of(contact, kind);
  contact->targets[0] = goal.target;
  contact->masses[0] = 1 / normal_response(contact, kind, &inverse, 0, 0);
  contact->slide_mass = 1 / slide_response(contact, kind, &inverse);
  contact->impulses[0] = lanes_of(0);
  contact->friction_impulse = lanes_of(0);
  if (has_two_points(kind)) {
    prepare_second_point(contact, kind, &inverse,
                         goal_at(model, contact, kind, &arrival, 1).target);
  }
}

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

// The change of friction that would stop the slide against `mass`, within the friction limit.
FGC_INLINE lanes friction_change(const fgc_contact *contact, fgc_contact_kind kind,
                                 const contact_motion *motion, const contact_impulses *total,
                                 lanes mass) {
  lanes pressure = has_two_points(kind) ? total->normal[0] + total->normal[1] : total->normal[0];
  lanes limit = pressure * contact->friction;
  lanes wanted = total->friction - sliding_speed(contact, kind, motion) * mass;
  return lanes_clamp(wanted, -limit, limit) - total->friction;
}

// Friction on a hull that stands on two points also shifts its weight from one to the other.
// Taking both effects together stops it in one pass, where taking turns would leave it creeping.
FGC_INLINE void grip_with_two_points(const fgc_contact *contact, fgc_contact_kind kind,
                                     const contact_inertia *inverse, contact_motion *motion,
                                     contact_impulses *total) {
  lane_mask standing =
      (total->normal[0] > 0) & (total->normal[1] > 0) & (contact->inverse_determinant > 0);
  if (!lanes_any(standing)) {
    return;
  }
  lanes cross[2] = {cross_response(contact, kind, inverse, 0),
                    cross_response(contact, kind, inverse, 1)};
  // K⁻¹ × cross: the weight that each point loses for a unit of friction.
  lanes relief[2];
  lanes response = slide_response(contact, kind, inverse);
  for (int i = 0; i < 2; i++) {
    lanes other = normal_response(contact, kind, inverse, 1 - i, 1 - i);
    relief[i] =
        (other * cross[i] - contact->coupling * cross[1 - i]) * contact->inverse_determinant;
    response -= cross[i] * relief[i];
  }
  lanes change =
      friction_change(contact, kind, motion, total, 1 / lanes_max(response, inverse->linear));
  // It goes only as far as tipping, when one point has no weight left.
  lanes overload =
      lanes_max(relief[0] * change / total->normal[0], relief[1] * change / total->normal[1]);
  change = lanes_where(standing, change / lanes_max(overload, lanes_of(1)));
  rub(contact, kind, inverse, motion, change);
  total->friction += change;
  for (int i = 0; i < 2; i++) {
    lanes moved = lanes_max(-relief[i] * change, -total->normal[i]);
    push_at(contact, kind, inverse, motion, i, moved);
    total->normal[i] += moved;
  }
}

// Gives the bodies the change in the contact's impulses, and returns the size of that change.
FGC_INLINE lanes commit(fgc_contact *contact, fgc_contact_kind kind, lane_mask active,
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
  if (has_second_body(kind)) {
    fgc_motion *b = contact->b->motion;
    b->velocity = vector_advance(b->velocity, impulse, -lanes_of(contact->b->solid->inverse_mass));
    b->spin = lanes_select(active, motion->spin_b, b->spin);
  }
  return size;
}

FGC_INLINE void solve(const fgc_model *model, fgc_contact *contact, fgc_contact_kind kind,
                      lane_mask active) {
  contact_inertia inverse = inertia_of(contact, kind);
  contact_motion motion = current_motion(contact, kind);
  contact_impulses total = {{contact->impulses[0], contact->impulses[1]},
                            contact->friction_impulse};
  if (has_two_points(kind)) {
    solve_two_points(contact, kind, &inverse, &motion, &total);
    grip_with_two_points(contact, kind, &inverse, &motion, &total);
  } else {
    solve_one_point(contact, kind, &inverse, &motion, &total);
  }
  lanes friction = friction_change(contact, kind, &motion, &total, contact->slide_mass);
  rub(contact, kind, &inverse, &motion, friction);
  total.friction += friction;
  lanes size = commit(contact, kind, active, &motion, &total);
  contact->unsettled = size * inverse.linear > model->settled_speed;
  if (!has_two_points(kind) && !second_body_is_hull(kind)) {
    // Between circles and walls, push and friction are independent: alone, one pass is exact.
    contact->unsettled &= contact->shared;
  }
}

// Calls `function` with the kind as a constant.
#define FOR_ITS_KIND(function, model, contact, ...)                                                \
  switch ((contact)->kind) {                                                                       \
  case FGC_CIRCLE_ON_WALL:                                                                         \
    function(model, contact, FGC_CIRCLE_ON_WALL, __VA_ARGS__);                                     \
    break;                                                                                         \
  case FGC_CIRCLE_ON_CIRCLE:                                                                       \
    function(model, contact, FGC_CIRCLE_ON_CIRCLE, __VA_ARGS__);                                   \
    break;                                                                                         \
  case FGC_CIRCLE_ON_HULL:                                                                         \
    function(model, contact, FGC_CIRCLE_ON_HULL, __VA_ARGS__);                                     \
    break;                                                                                         \
  case FGC_HULL_ON_WALL:                                                                           \
    function(model, contact, FGC_HULL_ON_WALL, __VA_ARGS__);                                       \
    break;                                                                                         \
  case FGC_HULL_ON_HULL:                                                                           \
    function(model, contact, FGC_HULL_ON_HULL, __VA_ARGS__);                                       \
    break;                                                                                         \
  }

FGC_INLINE void prepare_and_solve(const fgc_model *model, fgc_contact *contact,
                                  fgc_contact_kind kind, lane_mask active) {
  prepare(model, contact, kind);
  solve(model, contact, kind, active);
}

// Which worlds need another pass: for any contact, and for those that share a body. A contact on
// its own goes on only while it changes, and the shared ones of a world while any of them does.
typedef struct {
  lane_mask any, shared;
} unsettled_worlds;

FGC_INLINE void note_unsettled(unsettled_worlds *worlds, const fgc_contact *contact) {
  worlds->any |= contact->unsettled;
  worlds->shared |= contact->unsettled & contact->shared;
}

FGC_INLINE unsettled_worlds first_pass(const fgc_model *model, fgc_pack *pack) {
  unsettled_worlds left = {0};
  for (fgc_contact *contact = pack->contacts; contact < pack->contacts + pack->contact_count;
       contact++) {
    FOR_ITS_KIND(prepare_and_solve, model, contact, contact->touch.live)
    note_unsettled(&left, contact);
  }
  return left;
}

FGC_OUT_OF_LINE void later_pass(const fgc_model *model, fgc_pack *pack, unsettled_worlds *worlds) {
  unsettled_worlds left = {0};
  for (fgc_contact *contact = pack->contacts; contact < pack->contacts + pack->contact_count;
       contact++) {
    lane_mask active =
        contact->unsettled | (contact->touch.live & contact->shared & worlds->shared);
    if (lanes_any(active)) {
      FOR_ITS_KIND(solve, model, contact, active)
      note_unsettled(&left, contact);
    }
  }
  *worlds = left;
}

void fgc_solve_contacts(fgc_block *block) {
  unsettled_worlds left[FGC_MOST_PACKS];
  bool unsettled = false;
  for (int i = 0; i < block->pack_count; i++) {
    left[i] = first_pass(block->model, &block->packs[i]);
    unsettled |= lanes_any(left[i].any);
  }
  for (int pass = 1; unsettled && pass < block->scene->solver_iterations; pass++) {
    unsettled = false;
    for (int i = 0; i < block->pack_count; i++) {
      if (lanes_any(left[i].any)) {
        later_pass(block->model, &block->packs[i], &left[i]);
        unsettled = true;
      }
    }
  }
}
