#include "goal.h"

#include "scene/layout.h"

#include <string.h>

enum {
  DEFAULT_MAX_FRAMES = 3600
};

static goal_metric find_metric(const char *name) {
  static const char *const names[] = {"gates", "pickups", "deliveries", "survival", "reward"};
  for (int metric = 0; metric < METRIC_COUNT; metric++) {
    if (strcmp(name, names[metric]) == 0) {
      return metric;
    }
  }
  quit("there is no metric \"%s\" here; use gates, pickups, deliveries, survival or reward", name);
}

episode_goal choose_goal(const cJSON *scene, const native_arguments *arguments) {
  const cJSON *evaluation = member(scene, "evaluation");
  int64_t limit = (int64_t)number_or(evaluation, "max_frames", DEFAULT_MAX_FRAMES);
  limit = integer_option(arguments, "frames", limit, 1, INT32_MAX);
  episode_goal goal = {METRIC_SURVIVAL, (double)limit, limit};

  const char *given = text_option(arguments, "goal");
  const char *scene_metric = cJSON_GetStringValue(member(evaluation, "metric"));
  if (given) {
    native_assignment assignment = parse_assignment(given, "--goal");
    goal.metric = find_metric(assignment.key);
    goal.target = parse_number(assignment.value, "the goal's target");
  } else if (scene_metric) {
    goal.metric = find_metric(scene_metric);
    goal.target = number_or(evaluation, "target", 0);
  }
  if (goal.target <= 0) {
    quit("the goal's target must be above 0");
  }
  return goal;
}

static double score(goal_metric metric, const world_tally *tally, const uint32_t *row) {
  switch (metric) {
  case METRIC_SURVIVAL:
    return (double)tally->frames;
  case METRIC_REWARD:
    return tally->reward;
  default:
    return row[FGC_HEADER_GATES + metric];
  }
}

bool goal_met(const episode_goal *goal, const world_tally *tally, const uint32_t *row) {
  return !tally->dead && score(goal->metric, tally, row) >= goal->target;
}
