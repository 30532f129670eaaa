// The method of multipliers. In a round, each constraint is a stiff spring about the impulse p₀
// that the last round gave it:
//   p(x) = clamp(p₀ + stiffness × (target - speed - y · x), low, high).
// The answer is the x that those impulses themselves produce: x = Σ p(x) y. That is the lowest
// point of a convex function made of quadratic pieces, which Newton's method finds exactly once it
// is on the right piece. The next round takes up what the springs gave way by, and brings the
// bounds of friction up to date with the loads.
#include "solver/constraints.h"

#include "base/maths.h"
#include "solver/envelope.h"

enum {
  MOST_ROUNDS = 12,
  MOST_STEPS = 40 // of Newton's method, in a round
};

// A spring's stiffness over the mass that its constraint moves. With a load n times that mass, a
// round leaves n millionths of the error.
static const double relative_stiffness = 1e6;

// m/s. The rounds end when no spring gives way by more, and no bound of sliding friction has moved
// by more than this share of itself.
static const double speed_tolerance = 1e-6;
static const double friction_tolerance = 1e-3;

#define FOR_EACH_CONSTRAINT(each, system)                                                          \
  for (fgc_constraint * (each) = (system)->constraints,                                            \
                        *constraints_end = (each) + (system)->count.constraints;                   \
       (each) < constraints_end; (each)++)

#define FOR_EACH_TERM(term, constraint)                                                            \
  for (const fgc_constraint_term *(term) = (constraint)->terms;                                    \
       (term) < (constraint)->terms + (constraint)->term_count; (term)++)

void fgc_system_create(fgc_system *system, fgc_arena *arena, fgc_system_size most) {
  system->constraints = FGC_TAKE(arena, fgc_constraint, most.constraints);
  system->terms = FGC_TAKE(arena, fgc_constraint_term, most.terms);
  system->change = FGC_TAKE(arena, double, most.unknowns);
  system->step = FGC_TAKE(arena, double, most.unknowns);
  system->matrix = FGC_TAKE(arena, double, (most.unknowns + 1) * most.unknowns / 2);
  system->first_column = FGC_TAKE(arena, int, most.unknowns);
}

static double bounded(const fgc_constraint *constraint, double impulse) {
  if (impulse < constraint->low) {
    return constraint->low;
  }
  return impulse > constraint->high ? constraint->high : impulse;
}

static bool is_within_bounds(const fgc_constraint *constraint, double impulse) {
  return impulse > constraint->low && impulse < constraint->high;
}

static double friction_bound(const fgc_system *system, const fgc_constraint *constraint) {
  double load = 0;
  for (int i = 0; i < constraint->load_count; i++) {
    load += system->constraints[constraint->first_load + i].impulse;
  }
  return constraint->friction * load;
}

static void prepare(fgc_system *system) {
  for (int i = 0; i < system->count.unknowns; i++) {
    system->change[i] = 0;
    system->first_column[i] = i;
  }
  FOR_EACH_CONSTRAINT(constraint, system) {
    double inverse_mass = 0;
    int first = system->count.unknowns;
    FOR_EACH_TERM(term, constraint) {
      inverse_mass += term->weight * term->weight;
      first = fgc_min_int(first, term->unknown);
    }
    FOR_EACH_TERM(term, constraint) {
      system->first_column[term->unknown] = fgc_min_int(system->first_column[term->unknown], first);
    }
    constraint->stiffness = inverse_mass > 0 ? relative_stiffness / inverse_mass : 0;
  }
}

static void begin_round(fgc_system *system) {
  FOR_EACH_CONSTRAINT(constraint, system) {
    if (constraint->load_count > 0) {
      constraint->high = friction_bound(system, constraint);
      constraint->low = -constraint->high;
    }
    double speed = constraint->speed + fgc_speed_change(constraint, system->change);
    constraint->demand = constraint->impulse + constraint->stiffness * (constraint->target - speed);
  }
}

static void add_spring(const fgc_envelope *matrix, const fgc_constraint *constraint) {
  FOR_EACH_TERM(term, constraint) {
    double *row = fgc_envelope_row(matrix, term->unknown);
    double weight = constraint->stiffness * term->weight;
    FOR_EACH_TERM(other, constraint) {
      if (other->unknown <= term->unknown) {
        row[other->unknown] += weight * other->weight;
      }
    }
  }
}

// Solves (I + Σ stiffness y yᵀ) step = Σ p y - x. The first sum leaves out the constraints at a
// bound, whose impulses do not change with x.
static void find_step(fgc_system *system) {
  fgc_envelope matrix = {system->count.unknowns, system->matrix, system->first_column};
  fgc_envelope_set_identity(&matrix);
  for (int i = 0; i < matrix.size; i++) {
    system->step[i] = -system->change[i];
  }
  FOR_EACH_CONSTRAINT(constraint, system) {
    double impulse = bounded(constraint, constraint->demand);
    FOR_EACH_TERM(term, constraint) {
      system->step[term->unknown] += impulse * term->weight;
    }
    if (is_within_bounds(constraint, impulse)) {
      add_spring(&matrix, constraint);
    }
  }
  fgc_envelope_factor(&matrix);
  fgc_envelope_solve(&matrix, system->step);
  FOR_EACH_CONSTRAINT(constraint, system) {
    constraint->demand_slope = -constraint->stiffness * fgc_speed_change(constraint, system->step);
  }
}

// A share of the step, and how steeply the function rises there: (x - Σ p y) · step.
typedef struct {
  double share, rise;
} line_point;

static line_point point_at(const fgc_system *system, double share) {
  double rise = 0;
  for (int i = 0; i < system->count.unknowns; i++) {
    rise += (system->change[i] + share * system->step[i]) * system->step[i];
  }
  FOR_EACH_CONSTRAINT(constraint, system) {
    if (constraint->stiffness > 0) {
      double impulse = bounded(constraint, constraint->demand + share * constraint->demand_slope);
      rise += impulse * constraint->demand_slope / constraint->stiffness;
    }
  }
  return (line_point){share, rise};
}

static bool crosses(const fgc_constraint *constraint, double bound) {
  return (constraint->demand > bound) != (constraint->demand + constraint->demand_slope > bound);
}

static bool step_leaves_piece(const fgc_system *system) {
  FOR_EACH_CONSTRAINT(constraint, system) {
    if (constraint->low < constraint->high &&
        (crosses(constraint, constraint->low) || crosses(constraint, constraint->high))) {
      return true;
    }
  }
  return false;
}

// Narrows the ends about the lowest point, by the share at which a constraint meets a bound.
static void narrow(const fgc_system *system, const fgc_constraint *constraint, double bound,
                   line_point ends[2]) {
  if (!crosses(constraint, bound)) {
    return;
  }
  double share = (bound - constraint->demand) / constraint->demand_slope;
  if (share > ends[0].share && share < ends[1].share) {
    line_point point = point_at(system, share);
    ends[point.rise > 0] = point;
  }
}

// The share of the step at which the function is lowest. The rise is a straight line between the
// places where constraints meet their bounds.
static double best_share(const fgc_system *system) {
  line_point ends[2] = {point_at(system, 0), point_at(system, 1)};
  if (!(ends[0].rise < 0)) {
    return 0;
  }
  if (ends[1].rise <= 0) {
    return 1;
  }
  FOR_EACH_CONSTRAINT(constraint, system) {
    narrow(system, constraint, constraint->low, ends);
    narrow(system, constraint, constraint->high, ends);
  }
  double part = ends[0].rise / (ends[0].rise - ends[1].rise);
  return ends[0].share + part * (ends[1].share - ends[0].share);
}

static void take_step(fgc_system *system, double share) {
  for (int i = 0; i < system->count.unknowns; i++) {
    system->change[i] += share * system->step[i];
  }
  FOR_EACH_CONSTRAINT(constraint, system) {
    constraint->demand += share * constraint->demand_slope;
  }
}

static void find_lowest_point(fgc_system *system) {
  for (int step = 0; step < MOST_STEPS; step++) {
    find_step(system);
    bool exact = !step_leaves_piece(system);
    double share = exact ? 1 : best_share(system);
    take_step(system, share);
    if (exact || share == 0) {
      return;
    }
  }
}

// Friction that holds is content with any bound above its impulse. Sliding, it must be at the
// bound.
static bool friction_fits_load(const fgc_system *system, const fgc_constraint *constraint) {
  double bound = friction_bound(system, constraint);
  double excess = __builtin_fabs(constraint->impulse) - bound;
  if (!is_within_bounds(constraint, constraint->demand)) {
    excess = __builtin_fabs(excess);
  }
  double negligible = speed_tolerance * constraint->stiffness / relative_stiffness;
  return excess <= friction_tolerance * bound + negligible;
}

// Keeps the round's impulses, and returns whether they are good enough.
static bool end_round(fgc_system *system) {
  bool settled = true;
  FOR_EACH_CONSTRAINT(constraint, system) {
    double impulse = bounded(constraint, constraint->demand);
    settled &=
        __builtin_fabs(impulse - constraint->impulse) <= speed_tolerance * constraint->stiffness;
    constraint->impulse = impulse;
  }
  FOR_EACH_CONSTRAINT(constraint, system) {
    settled &= constraint->load_count == 0 || friction_fits_load(system, constraint);
  }
  return settled;
}

bool fgc_system_solve(fgc_system *system) {
  prepare(system);
  bool settled = false;
  for (int round = 0; round < MOST_ROUNDS && !settled; round++) {
    begin_round(system);
    find_lowest_point(system);
    settled = end_round(system);
  }
  bool finite = true;
  for (int i = 0; i < system->count.unknowns; i++) {
    finite &= __builtin_fabs(system->change[i]) < FGC_UNBOUNDED;
  }
  return finite;
}
