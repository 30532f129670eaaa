#include "goal.h"

#include <string.h>

enum {
  DEFAULT_MAX_FRAMES = 3600
};

static bool has_goal(const cJSON *description) {
  return cJSON_IsObject(member(member(description, "problem"), "goal"));
}

static goal_metric find_metric(const cJSON *description, const char *name) {
  if (strcmp(name, "survival") == 0) {
    return (goal_metric){.kind = METRIC_SURVIVAL};
  }
  if (strcmp(name, "reward") == 0) {
    return (goal_metric){.kind = METRIC_REWARD};
  }
  if (strcmp(name, "gates") == 0 || strcmp(name, "pickups") == 0 ||
      strcmp(name, "deliveries") == 0) {
    return (goal_metric){METRIC_COUNTER, row_word(description, "header", 0, name)};
  }
  if (strcmp(name, "goal") == 0 && has_goal(description)) {
    return (goal_metric){METRIC_COUNTER, row_word(description, "goal", 0, "met")};
  }
  int item = 0;
  const cJSON *variable = NULL;
  cJSON_ArrayForEach(variable, member(row_part(description, "variables"), "names")) {
    if (strcmp(name, variable->valuestring) == 0) {
      return (goal_metric){METRIC_VARIABLE, row_word(description, "variables", item, "value")};
    }
    item++;
  }
  quit("there is no metric \"%s\" here; use gates, pickups, deliveries, survival or reward, or the "
       "goal or a variable of the scene's problem",
       name);
}

episode_goal choose_goal(const cJSON *description, const native_arguments *arguments) {
  const cJSON *evaluation = member(member(description, "scene"), "evaluation");
  int64_t limit = (int64_t)number_or(evaluation, "max_frames", DEFAULT_MAX_FRAMES);
  limit = integer_option(arguments, "frames", limit, 1, INT32_MAX);
  episode_goal goal = {{.kind = METRIC_SURVIVAL}, (double)limit, limit};

  const char *given = text_option(arguments, "goal");
  const char *scene_metric = cJSON_GetStringValue(member(evaluation, "metric"));
  if (given) {
    native_assignment assignment = parse_assignment(given, "--goal");
    goal.metric = find_metric(description, assignment.key);
    goal.target = parse_number(assignment.value, "the goal's target");
  } else if (scene_metric) {
    goal.metric = find_metric(description, scene_metric);
    goal.target = number_or(evaluation, "target", 0);
  } else if (has_goal(description)) {
    goal.metric = find_metric(description, "goal");
    goal.target = 1;
  }
  if (goal.target <= 0) {
    quit("the goal's target must be above 0");
  }
  return goal;
}

static double score(goal_metric metric, const world_tally *tally, const uint32_t *row) {
  float variable = 0;
  switch (metric.kind) {
  case METRIC_SURVIVAL:
    return (double)tally->frames;
  case METRIC_REWARD:
    return tally->reward;
  case METRIC_VARIABLE:
    memcpy(&variable, &row[metric.word], sizeof variable);
    return variable;
  default:
    return row[metric.word];
  }
}

bool goal_met(const episode_goal *goal, const world_tally *tally, const uint32_t *row) {
  return !tally->dead && score(goal->metric, tally, row) >= goal->target;
}
