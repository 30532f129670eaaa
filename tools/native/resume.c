// fgc-native resume: continues the episode of a checkpoint of a built-in controller.
#include "episode.h"
#include "problem.h"
#include "records.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_CHECKPOINT_BYTES = 513 << 20
};

// The columns of "state/episode.statistics".
enum {
  PAST_FRAMES,
  PAST_REWARD,
  PAST_WALL_FRAMES,
  PAST_CONTACTS,
  PAST_EFFORT,
  PAST_SIMULATED_FRAMES,
  PAST_PLANNING_MS,
  PAST_COUNT
};

static fgc_record *read_checkpoint(const char *path) {
  size_t size = 0;
  char *bytes = read_file(path, MAX_CHECKPOINT_BYTES, &size);
  fgc_record *plan = fgc_checkpoint_decode((uint8_t *)bytes, (int32_t)size, fgc_physics_version());
  free(bytes);
  if (!plan) {
    quit("%s: %s", path, fgc_last_error());
  }
  return plan;
}

static uint32_t checked_count(double value, const char *name) {
  if (!(value >= 0 && value <= UINT32_MAX) || value != (uint32_t)value) {
    quit("the checkpoint has no valid %s", name);
  }
  return (uint32_t)value;
}

// The name is cleaned, because a refusal prints it.
static const char *saved_controller(const cJSON *info) {
  char *controller = cJSON_GetStringValue(member(info, "controller"));
  if (!controller) {
    quit("the checkpoint names no controller");
  }
  for (char *letter = controller; *letter; letter++) {
    *letter = isprint((unsigned char)*letter) ? *letter : '?';
  }
  return controller;
}

// Free them with fgc_release.
static char *saved_settings(const fgc_scene *scene, const char *algorithm, const cJSON *info) {
  char *text = cJSON_PrintUnformatted(member(info, "settings"));
  char *settings = fgc_planner_settings(scene, algorithm, text, false);
  cJSON_free(text);
  if (!settings) {
    quit("%s For a plugin's checkpoint, use fgc run --resume.", fgc_last_error());
  }
  return settings;
}

// The values of an array of this type and length, which must be there.
static const void *saved_values(const fgc_record *plan, const char *name, int type,
                                int64_t length) {
  int index = fgc_record_find(plan, name);
  if (fgc_array_type(plan, index) != type ||
      (int64_t)fgc_array_rows(plan, index) * fgc_array_columns(plan, index) != length) {
    quit("the checkpoint has no valid \"%s\"", name);
  }
  return fgc_array_values(plan, index);
}

// A checkpoint of fgc run holds its episode up to the root. Any other counts from the root.
static void restore_past(episode *self, const fgc_record *plan) {
  int count = array_rows(plan, "state/episode.frames");
  if (count < 0) {
    return;
  }
  int size = fgc_action_size(self->world);
  const double *past = saved_values(plan, "state/episode.statistics", FGC_ARRAY_F64, PAST_COUNT);
  const int32_t *frames = saved_values(plan, "state/episode.frames", FGC_ARRAY_I32, count);
  const float *actions =
      saved_values(plan, "state/episode.actions", FGC_ARRAY_F32, (int64_t)count * size);
  self->tally.frames = checked_count(past[PAST_FRAMES], "count of frames");
  self->tally.wall_frames = checked_count(past[PAST_WALL_FRAMES], "count of frames on a wall");
  self->tally.reward = past[PAST_REWARD];
  self->earlier_simulated_frames = past[PAST_SIMULATED_FRAMES];
  self->planning_seconds = past[PAST_PLANNING_MS] / 1000;
  for (int i = 0; i < count; i++) {
    print_action(self, actions + (size_t)i * size, frames[i]);
  }
}

static int run(const native_arguments *arguments) {
  fgc_record *plan = read_checkpoint(arguments->operands[0]);
  cJSON *info = cJSON_Parse(array_values(plan, "info"));
  const char *algorithm = saved_controller(info);
  uint32_t seed = checked_count(number_or(info, "seed", -1), "seed");
  uint32_t decision = checked_count(number_or(info, "decision", -1), "decision");
  loaded_scene loaded = embedded_scene(plan);

  char *settings = saved_settings(loaded.scene, algorithm, info);
  episode self = start_episode(&loaded, algorithm, settings, seed, arguments);
  fgc_release(settings);
  const double *weights = saved_values(plan, "weights", FGC_ARRAY_F64, fgc_term_count(self.world));
  set_weights(self.world, weights);
  set_parameters(self.world, loaded.description, member(info, "parameters"));
  set_hint_weights(self.world, loaded.description, member(info, "hintWeights"));
  require(fgc_copy_settings(self.walkers, self.world));
  require(fgc_restore(self.world, array_values(plan, "root"), array_rows(plan, "root")));
  require(fgc_set_physics(self.walkers, fgc_engine_physics(self.world)));
  require(fgc_planner_load(self.planner, plan));
  restore_past(&self, plan);
  require(fgc_get_rows(self.world, 0, 1, self.row));
  self.success = goal_met(&self.goal, &self.tally, self.row);
  finish_episode(&self, decision, true);

  end_episode(&self);
  unload_scene(&loaded);
  cJSON_Delete(info);
  fgc_record_destroy(plan);
  return EXIT_SUCCESS;
}

const native_command resume_command = {
    .name = "resume",
    .usage = "CHECKPOINT [--frames N] [--goal METRIC=TARGET] [--threads N]",
    .help =
        "Continues a .fgcp of a built-in controller from where its search stopped, and prints the\n"
        "same actions and hash as fgc run --resume CHECKPOINT --json.",
    .operand_count = 1,
    .run = run,
};
