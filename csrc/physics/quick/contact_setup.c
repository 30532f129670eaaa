#include "physics/quick/contact_setup.h"

#include "physics/quick/contact_rows.h"

// Two points closer than about a hundredth of the body's size act as one.
static const float least_independence = 1e-3F;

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

// Whether a point was already closing fast when the frame began. One that was not, and has been
// touching, is being pressed rather than struck, and bouncing would make it chatter: unless a
// bounce since then has sent one of its bodies on.
FGC_OUT_OF_LINE void find_struck(const fgc_contact *contact, int point, lane_mask *struck) {
  const fgc_lane_body *a = contact->a;
  const fgc_lane_body *b = contact->b;
  lanes speed = vector_dot(a->start_velocity, contact->touch.normal);
  if (has_two_points(contact->kind)) {
    speed += a->start_spin * contact->touch.arms[point];
  }
  if (b) {
    speed -= vector_dot(b->start_velocity, contact->touch.normal);
  }
  if (second_body_is_hull(contact->kind)) {
    speed -= b->start_spin * contact->arms_b[point];
  }
  *struck = (speed < -FGC_BOUNCE_SPEED) | a->bounced | (b ? b->bounced : a->bounced);
}

// A point either bounces, or may close the gap that it began with and no more.
FGC_INLINE point_goal goal_at(const fgc_model *model, const fgc_contact *contact,
                              fgc_contact_kind kind, const contact_motion *arrival, int point) {
  lanes gap = contact->touch.gaps[point];
  lanes speed = separating_speed(contact, kind, arrival, point);
  point_goal goal = {.start_gap = gap - speed * model->scene->substep_seconds,
                     .bounces = lanes_held(speed < LITERAL(-FGC_BOUNCE_SPEED))};
  if (point > 0) {
    goal.bounces &= gap <= FGC_SLOP;
  }
  lane_mask doubtful =
      lanes_held(goal.bounces & contact->touch.live & (goal.start_gap <= LITERAL(FGC_SLOP)));
  if (lanes_any(doubtful)) {
    lane_mask struck;
    find_struck(contact, point, &struck);
    goal.bounces &= struck | ~doubtful;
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
  lanes opening =
      lanes_positive_part(-goal->start_gap - LITERAL(FGC_SLOP)) * LITERAL(FGC_OVERLAP_SHARE);
  lanes shifted = vector_dot(a->shift, normal);
  if (has_second_body(kind)) {
    opening = lanes_min(opening, LITERAL(FGC_LONGEST_PAIR_PUSH));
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
FGC_INLINE void set_up_second_point(fgc_contact *contact, fgc_contact_kind kind,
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

FGC_INLINE void note_bounce(fgc_contact *contact, fgc_contact_kind kind, lane_mask bounces) {
  contact->a->bounced |= bounces;
  if (has_second_body(kind)) {
    contact->b->bounced |= bounces;
  }
}

FGC_INLINE void set_up(const fgc_model *model, fgc_pack *pack, fgc_contact *contact,
                       fgc_contact_kind kind) {
  contact_inertia inverse = inertia_of(contact, kind);
  contact->shared = contact->a->contact_count > 1;
  contact->calm_until = LITERAL(-1);
  if (has_second_body(kind)) {
    contact->shared |= contact->b->contact_count > 1;
    measure_from_second_body(contact, kind);
  }
  contact_motion arrival = free_motion(contact, kind);
  point_goal goal = goal_at(model, contact, kind, &arrival, 0);
  shift_bodies(contact, kind, &inverse, &goal);
  contact->friction = friction_of(contact, kind);
  contact->targets[0] = goal.target;
  contact->masses[0] = LITERAL(1) / normal_response(contact, kind, &inverse, 0, 0);
  contact->slide_mass = LITERAL(1) / slide_response(contact, kind, &inverse);
  contact->impulses[0] = lanes_of(0);
  contact->friction_impulse = lanes_of(0);
  lane_mask bounces = lanes_held(goal.target > 0);
  if (has_two_points(kind)) {
    set_up_second_point(contact, kind, &inverse, goal_at(model, contact, kind, &arrival, 1).target);
    bounces |= contact->targets[1] > 0;
  }
  bounces = lanes_held(contact->touch.live & bounces);
  pack->rebounding |= has_hull(kind) ? bounces : bounces & contact->shared;
  if (restitution_of(contact, kind) >= FGC_LIVELY_RESTITUTION && model->physics >= 2) {
    note_bounce(contact, kind, bounces);
  }
}

FGC_STAGE void fgc_set_up_contacts(fgc_block *block) {
  FOR_EACH_PACK(pack, block) {
    pack->rebounding = ints_of(0);
    FOR_EACH_CONTACT(contact, pack) {
      WITH_ITS_KIND(contact, set_up(block->model, pack, contact, kind))
    }
  }
}
