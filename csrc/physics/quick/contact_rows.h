// The equations of one contact. Each function takes the contact's kind as a constant, so that the
// compiler writes a version for each, without the terms that are zero for those shapes.
#ifndef FGC_PHYSICS_QUICK_CONTACT_ROWS_H
#define FGC_PHYSICS_QUICK_CONTACT_ROWS_H

#include "physics/block.h"

#define FGC_KIND_CASE(value, statement)                                                            \
  case value: {                                                                                    \
    const fgc_contact_kind kind = value;                                                           \
    statement;                                                                                     \
    break;                                                                                         \
  }

// Runs a statement in which `kind` is the contact's kind, as a constant.
#define WITH_ITS_KIND(contact, statement)                                                          \
  switch ((contact)->kind) {                                                                       \
    FGC_KIND_CASE(FGC_CIRCLE_ON_WALL, statement)                                                   \
    FGC_KIND_CASE(FGC_CIRCLE_ON_CIRCLE, statement)                                                 \
    FGC_KIND_CASE(FGC_CIRCLE_ON_HULL, statement)                                                   \
    FGC_KIND_CASE(FGC_HULL_ON_WALL, statement)                                                     \
    FGC_KIND_CASE(FGC_HULL_ON_HULL, statement)                                                     \
  }

FGC_INLINE bool has_second_body(fgc_contact_kind kind) {
  return kind != FGC_CIRCLE_ON_WALL && kind != FGC_HULL_ON_WALL;
}

// Body a is a hull exactly when there can be two points. A circle's normal passes through its
// centre, so only a hull is turned by it.
FGC_INLINE bool has_two_points(fgc_contact_kind kind) {
  return kind == FGC_HULL_ON_WALL || kind == FGC_HULL_ON_HULL;
}

FGC_INLINE int point_count(fgc_contact_kind kind) {
  return has_two_points(kind) ? 2 : 1;
}

FGC_INLINE bool second_body_is_hull(fgc_contact_kind kind) {
  return kind == FGC_CIRCLE_ON_HULL || kind == FGC_HULL_ON_HULL;
}

FGC_INLINE bool has_hull(fgc_contact_kind kind) {
  return has_two_points(kind) || second_body_is_hull(kind);
}

FGC_INLINE float restitution_of(const fgc_contact *contact, fgc_contact_kind kind) {
  float own = contact->a->solid->restitution;
  return has_second_body(kind) ? fgc_min(own, contact->b->solid->restitution) : own;
}

FGC_INLINE lanes disturbance_of(const fgc_contact *contact) {
  return contact->b ? contact->a->disturbance + contact->b->disturbance : contact->a->disturbance;
}

// Both bodies' motion, in the contact's frame: x along the normal and y to its left.
typedef struct {
  lane_vector velocity; // of a's centre, relative to b's
  lanes spin_a, spin_b;
} contact_motion;

// What resists an impulse.
typedef struct {
  lanes linear;         // 1/ma + 1/mb
  lanes spin_a, spin_b; // 1/Ia and 1/Ib
} contact_inertia;

FGC_INLINE contact_inertia inertia_of(const fgc_contact *contact, fgc_contact_kind kind) {
  const fgc_solid *a = contact->a->solid;
  contact_inertia inverse = {lanes_of(a->inverse_mass), lanes_of(a->inverse_inertia), {0}};
  if (has_second_body(kind)) {
    inverse.linear += contact->b->solid->inverse_mass;
    inverse.spin_b = lanes_of(contact->b->solid->inverse_inertia);
  }
  return inverse;
}

FGC_INLINE contact_motion relative_motion(const fgc_contact *contact, fgc_contact_kind kind,
                                          lane_vector velocity_a, lanes spin_a,
                                          lane_vector velocity_b, lanes spin_b) {
  lane_vector velocity =
      has_second_body(kind) ? vector_subtract(velocity_a, velocity_b) : velocity_a;
  return (contact_motion){vector_unrotate(velocity, contact->touch.normal), spin_a, spin_b};
}

FGC_INLINE contact_motion current_motion(const fgc_contact *contact, fgc_contact_kind kind) {
  const fgc_motion *a = contact->a->motion;
  const fgc_motion *b = has_second_body(kind) ? contact->b->motion : a;
  return relative_motion(contact, kind, a->velocity, a->spin, b->velocity, b->spin);
}

// The motion that brought the bodies here, before any contact of this substep changed it.
FGC_INLINE contact_motion free_motion(const fgc_contact *contact, fgc_contact_kind kind) {
  const fgc_lane_body *a = contact->a;
  const fgc_lane_body *b = has_second_body(kind) ? contact->b : a;
  return relative_motion(contact, kind, a->free_velocity, a->free_spin, b->free_velocity,
                         b->free_spin);
}

FGC_INLINE lanes separating_speed(const fgc_contact *contact, fgc_contact_kind kind,
                                  const contact_motion *motion, int point) {
  lanes speed = motion->velocity.x;
  if (has_two_points(kind)) {
    speed += motion->spin_a * contact->touch.arms[point];
  }
  if (second_body_is_hull(kind)) {
    speed -= motion->spin_b * contact->arms_b[point];
  }
  return speed;
}

FGC_INLINE lanes sliding_speed(const fgc_contact *contact, fgc_contact_kind kind,
                               const contact_motion *motion) {
  lanes speed = motion->velocity.y + motion->spin_a * contact->touch.depth;
  return has_second_body(kind) ? speed - motion->spin_b * contact->depth_b : speed;
}

FGC_INLINE void push_at(const fgc_contact *contact, fgc_contact_kind kind,
                        const contact_inertia *inverse, contact_motion *motion, int point,
                        lanes impulse) {
  motion->velocity.x += impulse * inverse->linear;
  if (has_two_points(kind)) {
    motion->spin_a += impulse * (inverse->spin_a * contact->touch.arms[point]);
  }
  if (second_body_is_hull(kind)) {
    motion->spin_b -= impulse * (inverse->spin_b * contact->arms_b[point]);
  }
}

FGC_INLINE void rub(const fgc_contact *contact, fgc_contact_kind kind,
                    const contact_inertia *inverse, contact_motion *motion, lanes impulse) {
  motion->velocity.y += impulse * inverse->linear;
  motion->spin_a += impulse * (inverse->spin_a * contact->touch.depth);
  if (has_second_body(kind)) {
    motion->spin_b -= impulse * (inverse->spin_b * contact->depth_b);
  }
}

// The change of separating speed at point i for a unit impulse at point j.
FGC_INLINE lanes normal_response(const fgc_contact *contact, fgc_contact_kind kind,
                                 const contact_inertia *inverse, int i, int j) {
  lanes response = inverse->linear;
  if (has_two_points(kind)) {
    response += inverse->spin_a * contact->touch.arms[i] * contact->touch.arms[j];
  }
  if (second_body_is_hull(kind)) {
    response += inverse->spin_b * contact->arms_b[i] * contact->arms_b[j];
  }
  return response;
}

// The change of sliding speed for a unit of friction.
FGC_INLINE lanes slide_response(const fgc_contact *contact, fgc_contact_kind kind,
                                const contact_inertia *inverse) {
  lanes response = inverse->linear + inverse->spin_a * contact->touch.depth * contact->touch.depth;
  return has_second_body(kind) ? response + inverse->spin_b * contact->depth_b * contact->depth_b
                               : response;
}

// The change of separating speed at a point for a unit of friction, and the reverse.
FGC_INLINE lanes cross_response(const fgc_contact *contact, fgc_contact_kind kind,
                                const contact_inertia *inverse, int point) {
  lanes response = {0};
  if (has_two_points(kind)) {
    response = inverse->spin_a * contact->touch.depth * contact->touch.arms[point];
  }
  if (second_body_is_hull(kind)) {
    response += inverse->spin_b * contact->depth_b * contact->arms_b[point];
  }
  return response;
}

#endif
