#include "planner/guidance.h"

#include "task/guidance/guidance.h"

// clang-format off
const fgc_option fgc_guidance_options[] = {
  OPTION(NUMBER, "guidance", "Route guidance", 0,
         "The score of a metre gained along the way round obstacles, in progress weights.", SPAN(0, 1000, 0.5)),
  OPTION(NUMBER, "momentum_bonus", "Momentum bonus", FGC_USUAL_MOMENTUM_BONUS,
         "Under guidance, the seconds for which the speed that a future ends with is credited.", SPAN(0, 10, 0.1)),
  OPTION(NUMBER, "wall_factor", "Wall factor", FGC_USUAL_WALL_FACTOR,
         "Under guidance, the wall penalty is charged again, times this and the guidance.", SPAN(0, 1000, 0.5)),
  OPTION(NUMBER, "death_cost", "Death cost", FGC_USUAL_DEATH_COST,
         "Under guidance, the metres that a death costs each vehicle.", SPAN(0, 100000, 10)),
  OPTION(NUMBER, "nose_down_cost", "Nose-down cost", FGC_USUAL_NOSE_DOWN_COST,
         "Under guidance, the metres that it costs to end a future flying nose down with a hook.", SPAN(0, 1000, 1)),
  {0},
};
// clang-format on

fgc_guidance fgc_read_guidance(const fgc_options *options) {
  return (fgc_guidance){
      .weight = fgc_option_float(options, "guidance"),
      .death_cost = fgc_option_float(options, "death_cost"),
      .momentum_bonus = fgc_option_float(options, "momentum_bonus"),
      .nose_down_cost = fgc_option_float(options, "nose_down_cost"),
      .wall_factor = fgc_option_float(options, "wall_factor"),
  };
}
