#include "episode.h"

#include "clock.h"
#include "problem.h"

#include <stdio.h>

static const char OPENING[] = "{\"actions\":[";

episode start_episode(const loaded_scene *loaded, const char *algorithm, const char *settings,
                      uint32_t seed, const native_arguments *arguments) {
  cJSON *values = cJSON_Parse(settings);
  episode self = {
      .description = loaded->description,
      .goal = choose_goal(loaded->description, arguments),
      .seed = seed,
      .action_frames = (int)number_or(values, "frames", 1),
      .most_actions = 2 * (int)number_or(values, "horizon", 1),
  };
  cJSON_Delete(values);
  int worlds = fgc_planner_worlds(algorithm, settings);
  require(worlds > 0);
  self.world = fgc_engine_create(loaded->scene, 1, 1, self.seed);
  require(self.world && fgc_set_physics(self.world, physics_option(arguments)));
  self.walkers = fgc_engine_create(loaded->scene, worlds, threads_option(arguments), 0);
  if (!self.walkers) {
    quit("there cannot be %d walkers. %s", worlds, fgc_last_error());
  }
  self.planner = fgc_planner_create(self.walkers, algorithm, settings);
  require(self.planner != NULL);
  self.root = allocate(fgc_snapshot_size(self.world, 1), 1);
  self.row = allocate(fgc_row_words(self.world), sizeof *self.row);
  self.actions = allocate((size_t)self.most_actions * fgc_action_size(self.world), sizeof(float));
  return self;
}

void end_episode(episode *self) {
  fgc_release(self->actions);
  fgc_release(self->row);
  fgc_release(self->root);
  fgc_planner_destroy(self->planner);
  fgc_engine_destroy(self->walkers);
  fgc_engine_destroy(self->world);
}

static bool is_over(const episode *self) {
  return self->success || self->tally.dead || self->tally.frames >= self->goal.max_frames;
}

// Returns how many actions there are to play.
static int decide(episode *self, uint32_t decision, bool searching) {
  double started = seconds_now();
  if (!searching) {
    require(fgc_snapshot(self->world, 0, 1, self->root));
    require(fgc_planner_begin(self->planner, self->root, fgc_snapshot_size(self->world, 1),
                              fgc_decision_seed(self->seed, decision)));
  }
  int status = FGC_PLANNER_PAUSED;
  while (status == FGC_PLANNER_PAUSED) {
    status = fgc_planner_advance(self->planner);
  }
  require(status == FGC_PLANNER_DONE);
  self->planning_seconds += seconds_now() - started;
  return fgc_planner_result(self->planner, self->actions, self->most_actions);
}

// One frame at a time, so that the episode stops on the frame that ends it. Returns the count.
static int play(episode *self, const float *action) {
  int played = 0;
  for (; played < self->action_frames && !is_over(self); played++) {
    require(fgc_step(self->world, action, 1, NULL));
    tally_add(&self->tally, self->world, 0);
    require(fgc_get_rows(self->world, 0, 1, self->row));
    self->success = goal_met(&self->goal, &self->tally, self->row);
  }
  return played;
}

void print_action(episode *self, const float *action, int frames) {
  printf("%s{\"action\":[", self->printed_actions++ > 0 ? "," : OPENING);
  for (int i = 0; i < fgc_action_size(self->world); i++) {
    printf("%s%.17g", i > 0 ? "," : "", action[i]);
  }
  printf("],\"frames\":%d}", frames);
}

void finish_episode(episode *self, uint32_t decision, bool searching) {
  for (; !is_over(self); decision++, searching = false) {
    int count = decide(self, decision, searching);
    for (int i = 0; i < count && !is_over(self); i++) {
      const float *action = self->actions + (size_t)i * fgc_action_size(self->world);
      print_action(self, action, play(self, action));
    }
  }
  printf("%s],\"success\":%s,\"simulatorFrames\":%.0f,\"planningMs\":%.3f,",
         self->printed_actions > 0 ? "" : OPENING, self->success ? "true" : "false",
         self->earlier_simulated_frames + fgc_simulated_frames(self->walkers),
         self->planning_seconds * 1000);
  tally_print(&self->tally, self->world, 0);
  print_failure(self->description, self->row);
  puts("}");
}
