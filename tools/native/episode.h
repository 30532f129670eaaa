// An episode planned by a built-in controller, printed as JSON while it is played.
#ifndef FGC_NATIVE_EPISODE_H
#define FGC_NATIVE_EPISODE_H

#include "goal.h"

typedef struct {
  fgc_engine *world;   // the one that is played
  fgc_engine *walkers; // the planner's
  fgc_planner *planner;
  const cJSON *description;
  episode_goal goal;
  uint32_t seed;
  int action_frames;
  uint8_t *root;
  uint32_t *row;
  float *actions; // [most_actions][action size]
  int most_actions;
  world_tally tally;
  double planning_seconds;
  bool success;
  int64_t printed_actions;
  double earlier_simulated_frames; // by the searches before a checkpoint
} episode;

// `settings` are as fgc_planner_settings gives them. `arguments` give the goal, the frame limit and
// the threads.
episode start_episode(const loaded_scene *loaded, const char *algorithm, const char *settings,
                      uint32_t seed, const native_arguments *arguments);
void end_episode(episode *self);

// Adds to the list of actions that is printed.
void print_action(episode *self, const float *action, int frames);

// Plays from this decision to the end. When `searching`, the planner has already begun its search.
void finish_episode(episode *self, uint32_t decision, bool searching);

#endif
