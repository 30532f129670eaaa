// Projected Gauss–Seidel: each constraint in turn takes the impulse that it would need if the
// others kept theirs. A world stops once a whole pass has changed no speed by much.
#include "mechanism/constraints.h"
#include "mechanism/thorough.h"

// The speeds that a constraint still lacks, given the impulses so far.
FGC_INLINE void measure(const fgc_lane_constraint *constraint, const lanes *shares, int directions,
                        lanes lacks[]) {
  const lanes *weights = constraint->weights;
#pragma GCC unroll 3
  for (int i = 0; i < directions; i++) {
    lacks[i] = constraint->lacks[i];
  }
  const int *link = constraint->links;
#pragma GCC unroll 1
  for (const int *end = link + constraint->term_count; link < end; link++) {
    lanes share = shares[*link];
#pragma GCC unroll 3
    for (int i = 0; i < directions; i++) {
      lacks[i] -= *weights++ * share;
    }
  }
}

// Takes on new impulses in the active lanes, and returns the size of the change in m/s.
FGC_INLINE lanes apply(fgc_lane_constraint *constraint, lanes *shares, int directions,
                       lane_mask active, const lanes impulses[]) {
  lanes changes[FGC_MOST_DIRECTIONS];
  lanes size = {0};
#pragma GCC unroll 3
  for (int i = 0; i < directions; i++) {
    changes[i] = lanes_where(active, impulses[i] - constraint->impulses[i]);
    constraint->impulses[i] += changes[i];
    size += lanes_abs(changes[i]);
  }
  if (!lanes_any(size > 0)) {
    return size;
  }
  const lanes *weights = constraint->weights;
  const int *link = constraint->links;
#pragma GCC unroll 1
  for (const int *end = link + constraint->term_count; link < end; link++) {
    lanes share = shares[*link];
#pragma GCC unroll 3
    for (int i = 0; i < directions; i++) {
      share += *weights++ * changes[i];
    }
    shares[*link] = share;
  }
  return size * constraint->response;
}

FGC_INLINE lanes solve_bounded(fgc_lane_constraint *constraint, lanes *shares, lane_mask active) {
  lanes lack;
  measure(constraint, shares, 1, &lack);
  lanes impulse = constraint->impulses[0];
  impulse += (lack - impulse * constraint->softness) * constraint->masses[0];
  impulse = lanes_clamp(impulse, constraint->low, constraint->high);
  return apply(constraint, shares, 1, active, &impulse);
}

// Push and friction are solved together, so a lone contact is exact after one pass. If n is the
// push that it would need without friction, a friction f leaves it needing n - lean × f.
FGC_INLINE lanes solve_contact(fgc_lane_constraint *constraint, lanes *shares, lane_mask active) {
  lanes lacks[2];
  measure(constraint, shares, 2, lacks);
  lanes lean = constraint->lean;
  lanes friction = constraint->impulses[1];
  lanes push = constraint->impulses[0] + lean * friction + lacks[0] * constraint->masses[0];
  push = lanes_positive_part(push);
  friction += (lacks[1] - lean * lacks[0]) * constraint->masses[1];
  friction = lanes_clamp(friction, push * constraint->low, push * constraint->high);
  return apply(constraint, shares, 2, active, (lanes[]){push - lean * friction, friction});
}

FGC_OUT_OF_LINE void solve_disc(fgc_lane_constraint *constraint, lanes *shares,
                                const lane_mask *active, lanes *change) {
  lanes impulses[3];
  measure(constraint, shares, 3, impulses);
  lanes squared = {0};
  for (int i = 0; i < 3; i++) {
    impulses[i] = constraint->impulses[i] + impulses[i] * constraint->masses[0];
    squared += impulses[i] * impulses[i];
  }
  lanes kept = constraint->high / lanes_max(lanes_sqrt(squared), constraint->high);
  for (int i = 0; i < 3; i++) {
    impulses[i] *= kept;
  }
  *change = apply(constraint, shares, 3, *active, impulses);
}

// Returns the largest change of speed that it made.
FGC_INLINE lanes run_pass(fgc_rig *rig, lane_mask unsettled) {
  lanes *shares = rig->shares;
  lanes largest = {0};
  fgc_lane_constraint *end = rig->constraints + rig->constraint_count;
  for (fgc_lane_constraint *constraint = rig->constraints; constraint < end; constraint++) {
    lane_mask active = constraint->live & unsettled;
    if (!lanes_any(active)) {
      continue;
    }
    if (constraint->kind == FGC_CONTACT) {
      largest = lanes_max(largest, solve_contact(constraint, shares, active));
    } else if (constraint->kind == FGC_BOUNDED) {
      largest = lanes_max(largest, solve_bounded(constraint, shares, active));
    } else {
      lane_mask copy = active;
      lanes change;
      solve_disc(constraint, shares, &copy, &change);
      largest = lanes_max(largest, change);
    }
  }
  return largest;
}

FGC_STAGE void fgc_solve_constraints(fgc_rig *rig) {
  float settled_speed = rig->block->model->settled_speed;
  lane_mask unsettled = rig->pack->running;
  for (int pass = rig->block->scene->solver_iterations; pass > 0 && lanes_any(unsettled); pass--) {
    unsettled &= run_pass(rig, unsettled) > settled_speed;
  }
  if (rig->mechanism->thorough) {
    FOR_EACH_LANE(lane, unsettled) {
      fgc_solve_lane_exactly(rig, lane);
    }
  }
}
