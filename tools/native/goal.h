// When an episode ends.
#ifndef FGC_NATIVE_GOAL_H
#define FGC_NATIVE_GOAL_H

#include "input.h"
#include "tally.h"

// The first three are in the order of their counters in a row's header.
typedef enum {
  METRIC_GATES,
  METRIC_PICKUPS,
  METRIC_DELIVERIES,
  METRIC_SURVIVAL,
  METRIC_REWARD,
  METRIC_COUNT
} goal_metric;

typedef struct {
  goal_metric metric;
  double target;
  int64_t max_frames;
} episode_goal;

// From --goal and --frames, else from the resolved scene's evaluation, else survival.
episode_goal choose_goal(const cJSON *scene, const native_arguments *arguments);

// A dead world has not succeeded, even if it reached the target as it died.
bool goal_met(const episode_goal *goal, const world_tally *tally, const uint32_t *row);

#endif
