#include "scene/terms.h"

enum {
  TANDEM = 1 << FGC_TASK_TANDEM,
  HARVEST = 1 << FGC_TASK_HARVEST,
  BUT_HARVEST = 1 << FGC_TASK_PLAIN | TANDEM,
  EVERY_TASK = BUT_HARVEST | HARVEST
};

// clang-format off
const fgc_term_facts fgc_terms[FGC_TERM_COUNT] = {
  [FGC_TERM_PROGRESS] = {"progress", "Target progress",
      "Per metre gained on the next target.", "rewards", false, EVERY_TASK},
  [FGC_TERM_DISTANCE_SQUARED] = {"distance_squared", "Vehicle travel",
      "Per square metre moved in a frame, in any direction.", "rewards", false, EVERY_TASK},
  [FGC_TERM_HOOKED_ROCK_DISTANCE] = {"hooked_rock_distance", "Hooked rock travel",
      "Per metre that a towed rock moves.", "rewards", false, BUT_HARVEST},
  [FGC_TERM_COLLISION] = {"collision", "Body collision penalty",
      "Per substep in which a vehicle touches another body.", "rewards", true, BUT_HARVEST},
  [FGC_TERM_WALL_COLLISION] = {"wall_collision", "Wall collision penalty",
      "Per frame in which a vehicle touches a wall.", "rewards", true, EVERY_TASK},
  [FGC_TERM_PICKUP] = {"pickup", "Pickup",
      "Per drop collected.", "rewards", false, BUT_HARVEST},
  [FGC_TERM_DELIVERY] = {"delivery", "Delivery",
      "Per rock delivered, or per full load emptied.", "rewards", false, EVERY_TASK},
  [FGC_TERM_GATE] = {"gate", "Gate bonus",
      "Per gate reached in its turn.", "rewards", false, BUT_HARVEST},
  [FGC_TERM_FORMATION] = {"formation", "Formation reward",
      "Per frame, when every pair keeps its distance exactly.", "rewards", false, TANDEM},
  [FGC_TERM_CATCH] = {"catch", "Catch",
      "Each time that a hook takes hold of a rock.", "rewards", false, HARVEST},
  [FGC_TERM_FULL_REWARD] = {"full_reward", "Full load bonus",
      "Each time that a vehicle fills its storage.", "cargo", false, BUT_HARVEST},
  [FGC_TERM_EXTENSION] = {"extension", "Extensions",
      "Paid by the scene's world extensions.", NULL, false, EVERY_TASK},
};
// clang-format on

static bool has_occasion(const fgc_scene *scene, int term) {
  switch (term) {
  case FGC_TERM_HOOKED_ROCK_DISTANCE:
    return scene->tether_count > 0;
  case FGC_TERM_COLLISION:
    return scene->body_count > 1;
  case FGC_TERM_PICKUP:
    return scene->pickup_count > 0;
  case FGC_TERM_DELIVERY:
    return scene->base_count + scene->refinery_count > 0;
  case FGC_TERM_GATE:
    return scene->gate_count > 0;
  case FGC_TERM_FULL_REWARD:
    return scene->storage_capacity > 0;
  case FGC_TERM_EXTENSION:
    return scene->extension_count > 0;
  default:
    return true;
  }
}

bool fgc_term_can_pay(const fgc_scene *scene, int term) {
  return fgc_task_counts(scene->task, term) && has_occasion(scene, term);
}
