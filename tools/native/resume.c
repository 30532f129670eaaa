// fgc-native resume: continues the episode of a checkpoint of Fractal Monte Carlo.
#include "episode.h"
#include "fmc_settings.h"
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

static void require_fmc(const cJSON *info) {
  char *controller = cJSON_GetStringValue(member(info, "controller"));
  if (!controller) {
    quit("the checkpoint names no controller");
  }
  if (strcmp(controller, "fmc") == 0) {
    return;
  }
  for (char *letter = controller; *letter; letter++) {
    *letter = isprint((unsigned char)*letter) ? *letter : '?';
  }
  quit("the checkpoint is of \"%.64s\", and this program has only \"fmc\"; use fgc run --resume",
       controller);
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
  require_fmc(info);
  uint32_t seed = checked_count(number_or(info, "seed", -1), "seed");
  uint32_t decision = checked_count(number_or(info, "decision", -1), "decision");
  fgc_wave_settings settings = saved_fmc_settings(member(info, "settings"));
  loaded_scene loaded = embedded_scene(plan);

  episode self = start_episode(&loaded, &settings, seed, arguments);
  const double *weights = saved_values(plan, "weights", FGC_ARRAY_F64, fgc_term_count(self.world));
  set_weights(self.world, weights);
  set_weights(self.walkers, weights);
  require(fgc_restore(self.world, array_values(plan, "root"), array_rows(plan, "root")));
  require(fgc_set_physics(self.walkers, fgc_engine_physics(self.world)));
  require(fgc_wave_load(self.wave, plan));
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
        "Continues a .fgcp of Fractal Monte Carlo from where its search stopped, and prints the\n"
        "same actions and hash as fgc run --resume CHECKPOINT --json.",
    .operand_count = 1,
    .run = run,
};
