#include "episode.h"

#include "clock.h"

#include <stdio.h>

static const char OPENING[] = "{\"actions\":[";

episode start_episode(const loaded_scene *loaded, const fgc_wave_settings *settings, uint32_t seed,
                      const native_arguments *arguments) {
  const cJSON *scene = member(loaded->description, "scene");
  episode self = {
      .goal = choose_goal(scene, arguments),
      .seed = seed,
      .action_frames = settings->frames,
  };
  self.world = fgc_engine_create(loaded->scene, 1, 1, self.seed);
  require(self.world && fgc_set_physics(self.world, physics_option(arguments)));
  self.walkers = fgc_engine_create(loaded->scene, settings->walkers, threads_option(arguments), 0);
  if (!self.walkers) {
    quit("there cannot be %d walkers. %s", settings->walkers, fgc_last_error());
  }
  self.wave = fgc_wave_create(self.walkers, settings);
  require(self.wave != NULL);
  self.root = allocate(fgc_snapshot_size(self.world, 1), 1);
  self.row = allocate(fgc_row_words(self.world), sizeof *self.row);
  self.action = allocate(fgc_action_size(self.world), sizeof *self.action);
  return self;
}

void end_episode(episode *self) {
  fgc_release(self->action);
  fgc_release(self->row);
  fgc_release(self->root);
  fgc_wave_destroy(self->wave);
  fgc_engine_destroy(self->walkers);
  fgc_engine_destroy(self->world);
}

static bool is_over(const episode *self) {
  return self->success || self->tally.dead || self->tally.frames >= self->goal.max_frames;
}

static void decide(episode *self, uint32_t decision, bool searching) {
  double started = seconds_now();
  if (!searching) {
    require(fgc_snapshot(self->world, 0, 1, self->root));
    require(fgc_wave_begin(self->wave, self->root, fgc_snapshot_size(self->world, 1),
                           fgc_decision_seed(self->seed, decision)));
  }
  int status = 0;
  while (status == 0) {
    status = fgc_wave_advance(self->wave);
  }
  require(status > 0 && fgc_wave_plan(self->wave, self->action, 1) == 1);
  self->planning_seconds += seconds_now() - started;
}

// One frame at a time, so that the episode stops on the frame that ends it. Returns the count.
static int play(episode *self) {
  int played = 0;
  for (; played < self->action_frames && !is_over(self); played++) {
    require(fgc_step(self->world, self->action, 1, NULL));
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
    decide(self, decision, searching);
    print_action(self, self->action, play(self));
  }
  printf("%s],\"success\":%s,\"simulatorFrames\":%.0f,\"planningMs\":%.3f,",
         self->printed_actions > 0 ? "" : OPENING, self->success ? "true" : "false",
         self->earlier_simulated_frames + fgc_simulated_frames(self->walkers),
         self->planning_seconds * 1000);
  tally_print(&self->tally, self->world, 0);
  puts("}");
}
