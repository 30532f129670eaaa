#include "task/guidance/guidance.h"

#include "base/lane_maths.h"
#include "scene/limits.h"
#include "task/credits.h"
#include "task/guidance/legs.h"
#include "task/targets.h"
#include "task/task.h"

void fgc_begin_guidance(fgc_navigator *navigator) {
  fgc_choose_legs(navigator);
  for (int i = 0; i < navigator->ledger->scene->vehicle_count; i++) {
    navigator->ledger->aims[i].wall_frames = ints_of(0);
  }
}

static float score_of_a_metre(const fgc_ledger *ledger, const fgc_guidance *guidance) {
  return guidance->weight * ledger->weights[FGC_TERM_PROGRESS];
}

lanes fgc_pay_guidance(fgc_navigator *navigator, const fgc_guidance *guidance,
                       const lane_mask *ended) {
  fgc_ledger *ledger = navigator->ledger;
  fgc_take_aim(ledger);
  float per_metre = score_of_a_metre(ledger, guidance);
  float per_wall_frame =
      guidance->weight * guidance->wall_factor * ledger->weights[FGC_TERM_WALL_COLLISION];
  lane_mask dead = ledger->pack->words[FGC_HEADER_DEATH] != 0;
  lane_mask living = *ended & ~dead;
  lanes total = lanes_of(0);
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    lanes metres = lanes_select(dead, lanes_of(-guidance->death_cost),
                                fgc_metres_gained(navigator, i, &living));
    lanes walls = lanes_from_ints(ledger->aims[i].wall_frames);
    lanes score = lanes_where(*ended, per_metre * metres - per_wall_frame * walls);
    fgc_credit(ledger, i, score);
    total += score;
  }
  return total;
}

// Momentum carries a vehicle on through a gate, but no farther than any other target.
static lanes momentum_metres(const fgc_navigator *navigator, int vehicle, float seconds) {
  const fgc_leg *leg = &navigator->legs[vehicle];
  bool on_course = fgc_errand_of(navigator->ledger->scene) == FGC_ERRAND_GATES;
  return on_course ? seconds * leg->speed : lanes_min(seconds * leg->speed, leg->length);
}

// In flight, a vehicle that falls past its hook hangs by the tail, and may never right itself.
static lanes nose_down(const fgc_ledger *ledger, int vehicle) {
  if (ledger->scene->task != FGC_TASK_HARVEST || ledger->scene->downward_gravity == 0) {
    return lanes_of(0);
  }
  return lanes_positive_part(-lanes_direction(fgc_vehicle_body(ledger, vehicle)->motion->angle).y);
}

lanes fgc_pay_prospects(fgc_navigator *navigator, const fgc_guidance *guidance,
                        const lane_mask *living) {
  fgc_ledger *ledger = navigator->ledger;
  fgc_choose_legs(navigator);
  lanes total = lanes_of(0);
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    lanes metres = momentum_metres(navigator, i, guidance->momentum_bonus) -
                   guidance->nose_down_cost * nose_down(ledger, i);
    lanes score = lanes_where(*living, score_of_a_metre(ledger, guidance) * metres);
    fgc_credit(ledger, i, score);
    total += score;
  }
  return total;
}

const char *fgc_route_trouble(fgc_navigator *navigator) {
  const fgc_guide *guide = navigator->guide;
  for (int i = 0; i < guide->roadmap_count; i++) {
    if (guide->roadmaps[i].too_intricate) {
      return "Routes round these walls would need over " FGC_SPELL(FGC_MOST_WAYPOINTS) //
          " waypoints, so guidance follows straight lines. Simplify the walls.";
    }
  }
  fgc_choose_legs(navigator);
  for (int i = 0; i < navigator->ledger->scene->vehicle_count; i++) {
    if (navigator->legs[i].closed[0]) {
      return "No way to a target is wide enough for a vehicle or its load, so guidance follows the "
             "straight line.";
    }
  }
  return NULL;
}
