#include "replay.h"

#include "difference.h"
#include "records.h"

#include <string.h>

static const char MISFIT[] = "the run's frames do not fit the scene that it holds";

void add_edition(replay *run, const fgc_record *record, int physics) {
  edition **end = &run->current;
  while (*end) {
    end = &(*end)->next;
  }
  edition *added = allocate(1, sizeof *added);
  *end = added;
  added->frame = fgc_record_key(record);
  added->loaded = embedded_scene(record);
  fgc_engine *engine = fgc_engine_create(added->loaded.scene, 1, 1, 0);
  added->engine = engine;
  require(engine && fgc_set_physics(engine, physics));
  const int32_t *shape = array_values(record, "shape");
  if (shape[0] != fgc_row_words(engine) || shape[1] != fgc_action_size(engine) ||
      shape[2] != fgc_term_count(engine)) {
    quit("%s", MISFIT);
  }
  set_weights(engine, array_values(record, "weights"));
  added->row = allocate(shape[0], sizeof *added->row);
  added->earned = allocate(shape[2], sizeof *added->earned);
}

static void leave_edition(replay *run) {
  edition *left = run->current;
  run->current = left->next;
  fgc_release(left->row);
  fgc_release(left->earned);
  fgc_engine_destroy(left->engine);
  unload_scene(&left->loaded);
  fgc_release(left);
}

void end_replay(replay *run) {
  while (run->current) {
    leave_edition(run);
  }
}

// The rows of a chunk's log that are still to be applied. Each begins with its frame.
typedef struct {
  const double *next;
  int left;
  int columns;
} command_log;

static command_log open_log(const fgc_record *chunk, const char *name) {
  return (command_log){array_values(chunk, name), array_rows(chunk, name),
                       array_columns(chunk, name)};
}

// The values of the next command before `frame`, or NULL when there are no more.
static const double *take_command(command_log *log, int frame) {
  if (log->left == 0 || log->next[0] != frame) {
    return NULL;
  }
  const double *values = log->next + 1;
  log->next += log->columns;
  log->left--;
  return values;
}

static void apply_commands(fgc_engine *engine, command_log *shoves, command_log *weights,
                           int frame) {
  for (const double *shove; (shove = take_command(shoves, frame));) {
    require(fgc_shove(engine, 0, (int)shove[0], to_float(shove[1]), to_float(shove[2])));
  }
  for (const double *values; (values = take_command(weights, frame));) {
    set_weights(engine, values);
  }
}

// One frame's line of an array of 32-bit values.
static const void *line_of(const fgc_record *chunk, const char *name, int slot) {
  return (const uint32_t *)array_values(chunk, name) + (size_t)slot * array_columns(chunk, name);
}

static void apply_parameters(fgc_engine *engine, const fgc_record *chunk, int slot) {
  int count = fgc_parameter_count(engine);
  if (count > 0 && array_columns(chunk, "parameters") < count) {
    quit("%s", MISFIT);
  }
  for (int i = 0; i < count; i++) {
    const float *values = line_of(chunk, "parameters", slot);
    require(fgc_set_parameter(engine, 0, i, values[i]));
  }
}

static bool play_frame(const edition *scene, const fgc_record *chunk, int slot) {
  fgc_engine *engine = scene->engine;
  const cJSON *description = scene->loaded.description;
  int frame = fgc_record_key(chunk) + slot;
  bool is_cut = ((const uint8_t *)array_values(chunk, "cuts"))[slot];
  const uint32_t *row = line_of(chunk, "rows", slot);
  const float *action = line_of(chunk, "actions", slot);
  apply_parameters(engine, chunk, slot);
  require(is_cut ? fgc_set_rows(engine, 0, 1, row)
                 : fgc_step_with_terms(engine, action, 1, NULL, scene->earned));
  require(fgc_get_rows(engine, 0, 1, scene->row));
  if (memcmp(row, scene->row, fgc_row_words(engine) * sizeof *row) != 0) {
    print_row_difference(frame, description, row, scene->row);
    return false;
  }
  const float *terms = line_of(chunk, "terms", slot);
  return is_cut || !print_reward_difference(frame, description, terms, scene->earned);
}

bool play_chunk(replay *run, const fgc_record *chunk) {
  command_log shoves = open_log(chunk, "shoves");
  command_log weights = open_log(chunk, "weights");
  for (int slot = 0; slot < fgc_record_count(chunk); slot++) {
    int frame = run->frames++;
    apply_commands(run->current->engine, &shoves, &weights, frame);
    if (run->current->next && run->current->next->frame == frame) {
      leave_edition(run);
    }
    if (!play_frame(run->current, chunk, slot)) {
      return false;
    }
  }
  return true;
}
