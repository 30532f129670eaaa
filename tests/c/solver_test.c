// The thorough solver, against the conditions that its answer must meet.
#include <math.h>

#include "check.h"
#include "solver/constraints.h"

enum {
  UNKNOWNS = 12,
  CONSTRAINTS = 24,
  TERMS_EACH = 3,
  TRIALS = 200
};

static fgc_system problem;

// From -1 to 1.
static double draw(void) {
  static uint32_t state = 1;
  state = state * 1664525U + 1013904223U;
  return state / 2147483648.0 - 1;
}

static void a_tower_carries_the_momentum_of_all_above(void) {
  double masses[UNKNOWNS];
  fgc_system_begin(&problem, UNKNOWNS);
  for (int i = 0; i < UNKNOWNS; i++) {
    masses[i] = i % 2 ? 1000 : 1;
    fgc_system_add(&problem, i == 0 ? -1 : 0, 0);
    fgc_system_add_term(&problem, i, 1 / sqrt(masses[i]));
    if (i > 0) {
      fgc_system_add_term(&problem, i - 1, -1 / sqrt(masses[i - 1]));
    }
  }
  REQUIRE(fgc_system_solve(&problem));
  double above = 0;
  for (int i = UNKNOWNS - 1; i >= 0; i--) {
    above += masses[i];
    CHECK_NEAR(problem.constraints[i].impulse, above, above * 1e-4);
  }
}

// Stopping everything meets them all, so they never conflict, though there are too many.
static void pose_at_random(void) {
  double velocity[UNKNOWNS];
  for (int i = 0; i < UNKNOWNS; i++) {
    velocity[i] = draw();
  }
  fgc_system_begin(&problem, UNKNOWNS);
  for (int i = 0; i < CONSTRAINTS; i++) {
    fgc_constraint *constraint = fgc_system_add(&problem, 0, i == 0 ? 0 : -fabs(draw()) / 4);
    for (int term = 0; term < TERMS_EACH; term++) {
      fgc_system_add_term(&problem, (i + 4 * term + term / 2) % UNKNOWNS, draw());
    }
    constraint->speed = fgc_speed_change(constraint, velocity);
    if (i == 0) {
      constraint->low = -FGC_UNBOUNDED;
    } else if (i % 3 == 0) {
      constraint->high = fabs(draw());
      constraint->low = -constraint->high;
    }
  }
}

static void each_constraint_meets_its_target_or_a_bound(void) {
  for (int trial = 0; trial < TRIALS; trial++) {
    pose_at_random();
    REQUIRE(fgc_system_solve(&problem));
    for (int i = 0; i < CONSTRAINTS; i++) {
      const fgc_constraint *each = &problem.constraints[i];
      double lack = each->target - each->speed - fgc_speed_change(each, problem.change);
      CHECK(each->impulse >= each->low && each->impulse <= each->high);
      CHECK(lack < 1e-5 || each->impulse == each->high);
      CHECK(lack > -1e-5 || each->impulse == each->low);
    }
  }
}

static void constraints_that_conflict_share_the_error(void) {
  fgc_system_begin(&problem, 1);
  fgc_system_add(&problem, 0, 3);
  fgc_system_add_term(&problem, 0, 1);
  fgc_system_add(&problem, 0, -1);
  fgc_system_add_term(&problem, 0, -1);
  REQUIRE(fgc_system_solve(&problem));
  CHECK_NEAR(problem.change[0], 2, 1e-5);
}

int main(void) {
  fgc_system_size most = {UNKNOWNS, CONSTRAINTS, CONSTRAINTS * TERMS_EACH};
  fgc_arena arena = {0};
  fgc_system_create(&problem, &arena, most);
  REQUIRE(fgc_arena_allocate(&arena, "The test"));
  fgc_system_create(&problem, &arena, most);
  RUN(a_tower_carries_the_momentum_of_all_above);
  RUN(each_constraint_meets_its_target_or_a_bound);
  RUN(constraints_that_conflict_share_the_error);
  fgc_release(arena.memory);
  return check_summary();
}
