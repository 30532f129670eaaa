#include "mechanism/thorough.h"

#include "mechanism/constraints.h"

// That solver bounds each impulse alone. So a skid's three get the box whose corner is on its ball,
// in the direction that the passes found; one that did not slip gets what is to spare as well.
static double skid_bound(const fgc_lane_constraint *skid, int direction, int lane) {
  double spare = (double)skid->high[lane] * skid->high[lane];
  for (int i = 0; i < 3; i++) {
    spare -= (double)skid->impulses[i][lane] * skid->impulses[i][lane];
  }
  double own = skid->impulses[direction][lane];
  return __builtin_sqrt(own * own + (spare > 0 ? spare / 3 : 0));
}

static void add_direction(fgc_system *system, const fgc_lane_constraint *source, int direction,
                          int lane) {
  int directions = fgc_direction_count(source->kind);
  fgc_constraint *constraint = fgc_system_add(system, 0, source->lacks[direction][lane]);
  constraint->impulse = source->impulses[direction][lane];
  for (int term = 0; term < source->term_count; term++) {
    fgc_system_add_term(system, source->links[term],
                        source->weights[term * directions + direction][lane]);
  }
  if (source->kind == FGC_BOUNDED) {
    constraint->low = source->low[lane];
    constraint->high = source->high[lane];
  } else if (source->kind == FGC_DISC) {
    constraint->high = skid_bound(source, direction, lane);
    constraint->low = -constraint->high;
  } else if (direction == 1) {
    constraint->first_load = system->count.constraints - 2;
    constraint->load_count = 1;
    constraint->friction = source->friction;
  }
  // To yield s for a unit impulse is to push a mass of 1 / s that nothing else touches.
  if (source->softness > 0) {
    fgc_system_add_term(system, system->count.unknowns++, __builtin_sqrt(source->softness));
  }
}

#define FOR_EACH_LIVE(source, rig, lane)                                                           \
  for (fgc_lane_constraint * (source) = (rig)->constraints;                                        \
       (source) < (rig)->constraints + (rig)->constraint_count; (source)++)                        \
    if ((source)->live[lane])

void fgc_solve_lane_exactly(fgc_rig *rig, int lane) {
  fgc_system *system = &rig->system;
  fgc_system_begin(system, rig->mechanism->link_count);
  FOR_EACH_LIVE(source, rig, lane) {
    for (int i = 0; i < fgc_direction_count(source->kind); i++) {
      add_direction(system, source, i, lane);
    }
  }
  if (!fgc_system_solve(system)) {
    return;
  }
  for (int link = rig->mechanism->base_count; link < rig->mechanism->link_count; link++) {
    rig->shares[link][lane] = (float)system->change[link];
  }
  const fgc_constraint *answer = system->constraints;
  FOR_EACH_LIVE(source, rig, lane) {
    for (int i = 0; i < fgc_direction_count(source->kind); i++) {
      source->impulses[i][lane] = (float)answer++->impulse;
    }
  }
}
