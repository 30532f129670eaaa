// When an episode ends.
#ifndef FGC_NATIVE_GOAL_H
#define FGC_NATIVE_GOAL_H

#include "input.h"
#include "tally.h"

typedef enum {
  METRIC_SURVIVAL,
  METRIC_REWARD,
  METRIC_COUNTER,  // a whole number in the row
  METRIC_VARIABLE, // a float in the row
} metric_kind;

typedef struct {
  metric_kind kind;
  int word; // of a counter or a variable
} goal_metric;

typedef struct {
  goal_metric metric;
  double target;
  int64_t max_frames;
} episode_goal;

// From --goal and --frames; else the scene's evaluation, its problem's goal, or survival.
episode_goal choose_goal(const cJSON *description, const native_arguments *arguments);

// A dead world has not succeeded, even if it reached the target as it died.
bool goal_met(const episode_goal *goal, const world_tally *tally, const uint32_t *row);

#endif
