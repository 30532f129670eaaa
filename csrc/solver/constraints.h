// The thorough solver: the impulses that meet a set of constraints, for one world at a time, at any
// ratio of masses. It knows nothing of bodies or joints.
//
// Its unknowns are changes of velocity, scaled so that the kinetic energy of a change x is ½ x · x.
// With the mass matrix M = RᵀR and a constraint's Jacobian J, the constraint's terms are
// y = R⁻ᵀ Jᵀ. An impulse p then adds p y to x, the constraint's speed changes by y · x, and the
// velocities change by R⁻¹ x. For a free body, R is the square roots of its mass and inertia.
#ifndef FGC_SOLVER_CONSTRAINTS_H
#define FGC_SOLVER_CONSTRAINTS_H

#include "base/memory.h"

#define FGC_UNBOUNDED 1e30F

typedef struct {
  int unknown;
  double weight;
} fgc_constraint_term;

// Its impulse stays from `low` to `high`, and brings its speed to the target if that allows.
typedef struct {
  double speed; // before any impulse
  double target;
  double low, high;
  // With a count, it is friction: the bounds are ± `friction` times the sum of those impulses.
  int first_load, load_count;
  double friction;
  double impulse; // a guess, which may be 0; and then the answer

  // The solver's own.
  fgc_constraint_term *terms;
  int term_count;
  double stiffness;
  double demand, demand_slope; // the impulse if it had no bounds, and its rate along a step
} fgc_constraint;

typedef struct {
  int unknowns, constraints;
  int terms; // of all the constraints together
} fgc_system_size;

typedef struct {
  fgc_system_size count;
  fgc_constraint *constraints;
  fgc_constraint_term *terms;
  double *change; // [unknowns]: x, the answer

  // The solver's own.
  double *step;      // [unknowns]
  double *matrix;    // a lower triangle, by rows
  int *first_column; // [unknowns]: where each row of the matrix stops being zero
} fgc_system;

// Takes room for the largest system that the caller will pose. Nothing checks that it keeps to it.
void fgc_system_create(fgc_system *system, fgc_arena *arena, fgc_system_size most);

static inline void fgc_system_begin(fgc_system *system, int unknowns) {
  system->count = (fgc_system_size){.unknowns = unknowns};
}

// Adds a constraint that can only push, unless the caller changes its bounds or makes it friction.
static inline fgc_constraint *fgc_system_add(fgc_system *system, double speed, double target) {
  fgc_constraint *constraint = &system->constraints[system->count.constraints++];
  *constraint = (fgc_constraint){.speed = speed,
                                 .target = target,
                                 .high = FGC_UNBOUNDED,
                                 .terms = &system->terms[system->count.terms]};
  return constraint;
}

// Adds a term to the newest constraint, which may name each unknown once, in any order.
static inline void fgc_system_add_term(fgc_system *system, int unknown, double weight) {
  system->terms[system->count.terms++] = (fgc_constraint_term){unknown, weight};
  system->constraints[system->count.constraints - 1].term_count++;
}

// What a change of the unknowns adds to a constraint's speed.
static inline double fgc_speed_change(const fgc_constraint *constraint, const double *change) {
  double sum = 0;
  for (int i = 0; i < constraint->term_count; i++) {
    sum += constraint->terms[i].weight * change[constraint->terms[i].unknown];
  }
  return sum;
}

// Sets `change` and every impulse. Constraints may repeat each other, and those that conflict share
// the error. It is fastest when each constraint's unknowns are numbered close together. Returns
// false when the answer is not finite, and must not be used.
bool fgc_system_solve(fgc_system *system);

#endif
