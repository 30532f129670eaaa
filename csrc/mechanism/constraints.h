// Posing constraints on the pack at hand.
//
// A constraint pushes along one to three directions. Its weights y along a direction are the shares
// (dynamics.h) of a unit impulse there, so only the links from its ends to their base have any. An
// impulse p adds p y to the shares z, and the constraint's own speed has then changed by y · z.
#ifndef FGC_MECHANISM_CONSTRAINTS_H
#define FGC_MECHANISM_CONSTRAINTS_H

#include "mechanism/dynamics.h"

enum {
  FGC_MOST_DIRECTIONS = 3
};

// A unit impulse along each direction, as one link feels it.
typedef struct {
  int link;
  fgc_spatial impulses[FGC_MOST_DIRECTIONS];
} fgc_constraint_end;

FGC_INLINE int fgc_direction_count(fgc_constraint_kind kind) {
  return kind == FGC_BOUNDED ? 1 : kind == FGC_CONTACT ? 2 : 3;
}

// It counts only once fgc_keep_constraint has been called.
FGC_INLINE fgc_lane_constraint *fgc_begin_constraint(fgc_rig *rig, fgc_constraint_kind kind) {
  fgc_lane_constraint *constraint = &rig->constraints[rig->constraint_count];
  constraint->kind = kind;
  constraint->term_count = 0;
  constraint->links = rig->next_link;
  constraint->weights = rig->next_weight;
  constraint->softness = 0;
  return constraint;
}

// Drops the lanes in which it can move nothing. Returns whether any are left.
FGC_INLINE bool fgc_keep_constraint(fgc_rig *rig, fgc_lane_constraint *constraint, lane_mask live,
                                    lanes response, int directions) {
  constraint->live = live & (response > rig->least_response);
  if (!lanes_any(constraint->live)) {
    return false;
  }
  constraint->response = response;
  constraint->masses[0] = LITERAL(1) / response;
  for (int i = 0; i < directions; i++) {
    constraint->impulses[i] = lanes_of(0);
  }
  rig->constraint_count++;
  rig->next_link += constraint->term_count;
  rig->next_weight += constraint->term_count * directions;
  return true;
}

// Adds the term of the end's link, and moves the end to that link's parent.
FGC_INLINE void fgc_climb(const fgc_rig *rig, fgc_lane_constraint *constraint,
                          fgc_constraint_end *end, int directions) {
  const fgc_link *shape = &rig->mechanism->links[end->link];
  const fgc_lane_link *link = &rig->links[end->link];
  const fgc_link_work *work = &rig->work[end->link];
  // Everything is read before anything is stored, so that nothing need be read twice.
  lanes shares[FGC_MOST_DIRECTIONS];
#pragma GCC unroll 3
  for (int i = 0; i < directions; i++) {
    shares[i] = fgc_along_joint(shape, link, end->impulses[i]) * work->scale;
  }
#pragma GCC unroll 3
  for (int i = 0; i < directions; i++) {
    end->impulses[i] = fgc_pass_inwards(link, work, end->impulses[i], shares[i]);
  }
  int parent = shape->parent;
  int term = constraint->term_count++;
  lanes *weights = constraint->weights + term * directions;
  constraint->links[term] = end->link;
#pragma GCC unroll 3
  for (int i = 0; i < directions; i++) {
    weights[i] = shares[i];
  }
  end->link = parent;
}

// Adds the terms from one end to its base.
void fgc_trace_end(const fgc_rig *rig, fgc_lane_constraint *constraint,
                   const fgc_constraint_end *end, int directions);

// Climbs from two ends until they meet on a link, or both are on bases, and makes the first their
// sum. Parents come before their children, so the later link cannot be the other's ancestor.
FGC_INLINE void fgc_join_ends(const fgc_rig *rig, fgc_lane_constraint *constraint,
                              fgc_constraint_end ends[2], int directions) {
  while (ends[0].link != ends[1].link &&
         fgc_max_int(ends[0].link, ends[1].link) >= rig->mechanism->base_count) {
    fgc_climb(rig, constraint, &ends[ends[1].link > ends[0].link], directions);
  }
  for (int i = 0; i < directions; i++) {
    ends[0].impulses[i] = spatial_add(ends[0].impulses[i], ends[1].impulses[i]);
  }
}

// The change of speed along one direction, for a unit impulse along another.
FGC_INLINE lanes fgc_response(const fgc_lane_constraint *constraint, int directions, int along,
                              int from) {
  lanes sum = {0};
  for (int term = 0; term < constraint->term_count; term++) {
    const lanes *weights = &constraint->weights[term * directions];
    sum += weights[along] * weights[from];
  }
  return sum;
}

// The speed that undoes a share of an error.
FGC_INLINE lanes fgc_recovery_speed(const fgc_rig *rig, lanes error) {
  lanes fastest = LITERAL(FGC_FASTEST_RECOVERY);
  return lanes_clamp(error * (FGC_RECOVERY_SHARE * rig->rate), -fastest, fastest);
}

// The least speed at which a gap may open: it may just close in this substep, and an overlap must
// shrink.
FGC_INLINE lanes fgc_least_opening_speed(const fgc_rig *rig, lanes gap) {
  return fgc_recovery_speed(rig, lanes_positive_part(-gap - rig->allowed_overlap)) -
         lanes_positive_part(gap) * rig->rate;
}

// What a constraint with one direction asks for.
typedef struct {
  lane_mask live;
  lanes lack;
  lanes low, high;
  float softness;
} fgc_demand;

// Finishes a constraint of the kind FGC_BOUNDED from its last end. Returns whether it was kept.
bool fgc_add_bounded(fgc_rig *rig, fgc_lane_constraint *constraint, const fgc_constraint_end *end,
                     const fgc_demand *demand);

// These pose the constraints, in this order, which is also that in which they are solved.
void fgc_pose_drives(fgc_rig *rig); // dry friction in joints, and servos with a force limit
void fgc_pose_floor(fgc_rig *rig);
void fgc_pose_tethers(fgc_rig *rig);
void fgc_pose_limits(fgc_rig *rig);
void fgc_pose_contacts(fgc_rig *rig);

// Shows the watcher every meeting point that is within `gap` of touching, and poses none.
void fgc_watch_contacts(fgc_rig *rig, float gap, fgc_contact_watcher *watcher, void *context);

// Finds their impulses, and leaves the shares of those in `rig->shares`.
void fgc_solve_constraints(fgc_rig *rig);

// Detaches the tethers that were pulled too hard.
void fgc_break_tethers(fgc_rig *rig);

#endif
