// fgc-native verify: simulates a recorded run again and compares every frame.
#include "difference.h"
#include "input.h"
#include "records.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  SHOVE_COLUMNS = 4,
  HASH_BYTES = 17
};

typedef struct {
  loaded_scene loaded;
  fgc_engine *engine;
  uint32_t *row;
  float *earned; // by term
  int frames;
} replay;

static void begin(replay *run, const fgc_record *head, int physics) {
  run->loaded = embedded_scene(head);
  run->engine = fgc_engine_create(run->loaded.scene, 1, 1, 0);
  require(run->engine && fgc_set_physics(run->engine, physics));
  const int32_t *shape = array_values(head, "shape");
  if (shape[0] != fgc_row_words(run->engine) || shape[1] != fgc_action_size(run->engine) ||
      shape[2] != fgc_term_count(run->engine)) {
    quit("the run's frames do not fit the scene that it holds");
  }
  set_weights(run->engine, array_values(head, "weights"));
  run->row = allocate(shape[0], sizeof *run->row);
  run->earned = allocate(shape[2], sizeof *run->earned);
}

// The rows of a chunk's log that are still to be applied. Each begins with its frame.
typedef struct {
  const double *next;
  int left;
  int columns;
} command_log;

static command_log open_log(const fgc_record *chunk, const char *name, int columns) {
  return (command_log){array_values(chunk, name), array_rows(chunk, name), columns};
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

// Prints the first difference, if there is one.
static bool play_chunk(replay *run, const fgc_record *chunk) {
  fgc_engine *engine = run->engine;
  const uint8_t *cuts = array_values(chunk, "cuts");
  const uint32_t *row = array_values(chunk, "rows");
  const float *action = array_values(chunk, "actions");
  const float *terms = array_values(chunk, "terms");
  command_log shoves = open_log(chunk, "shoves", SHOVE_COLUMNS);
  command_log weights = open_log(chunk, "weights", 1 + fgc_term_count(engine));
  const cJSON *description = run->loaded.description;
  for (int slot = 0; slot < fgc_record_count(chunk); slot++) {
    int frame = run->frames++;
    apply_commands(engine, &shoves, &weights, frame);
    require(cuts[slot] ? fgc_set_rows(engine, 0, 1, row)
                       : fgc_step_with_terms(engine, action, 1, NULL, run->earned));
    require(fgc_get_rows(engine, 0, 1, run->row));
    bool is_same = memcmp(row, run->row, fgc_row_words(engine) * sizeof *row) == 0;
    if (!is_same) {
      print_row_difference(frame, description, row, run->row);
    }
    if (!is_same ||
        (!cuts[slot] && print_reward_difference(frame, description, terms, run->earned))) {
      return false;
    }
    row += fgc_row_words(engine);
    action += fgc_action_size(engine);
    terms += fgc_term_count(engine);
  }
  return true;
}

// Gives the reader its next piece. The buffer grows only as bytes arrive, whatever was declared.
static void feed(fgc_reader *reader, FILE *file, const char *path) {
  size_t wanted = fgc_reader_wants(reader);
  size_t size = 0;
  uint8_t *bytes = NULL;
  for (size_t capacity = 1 << 16; size < wanted && (!bytes || !feof(file)); capacity *= 2) {
    uint8_t *grown = realloc(bytes, capacity);
    if (!grown) {
      quit("there is not enough memory to read %s", path);
    }
    bytes = grown;
    size += fread(bytes + size, 1, (capacity < wanted ? capacity : wanted) - size, file);
    if (ferror(file)) {
      quit("cannot read %s: %s", path, strerror(errno));
    }
  }
  if (!fgc_reader_feed(reader, bytes, (int32_t)size)) {
    quit("%s: %s", path, fgc_last_error());
  }
  free(bytes);
}

// Reads to the end even when there is nothing to simulate, so that damage is never taken for a
// difference of physics.
static bool play_file(replay *run, FILE *file, const char *path) {
  fgc_reader *reader = fgc_reader_create(FGC_FILE_RUN);
  require(reader != NULL);
  bool agrees = true;
  while (fgc_reader_wants(reader) > 0) {
    feed(reader, file, path);
    const fgc_record *record = fgc_reader_record(reader);
    int physics = fgc_reader_physics(reader);
    if (!record || !agrees || physics < 1 || physics > fgc_physics_version()) {
      continue;
    }
    if (!run->engine) {
      begin(run, record, physics);
    } else if (strcmp(fgc_record_tag(record), "CHNK") == 0) {
      agrees = play_chunk(run, record);
    }
  }
  if (!run->engine) {
    printf("The physics differs: the run was made with version %d and this release has version "
           "%d. The file is sound and plays, but only that version can verify it.\n",
           fgc_reader_physics(reader), fgc_physics_version());
  }
  fgc_reader_destroy(reader);
  return agrees && run->engine;
}

static int run_verify(const native_arguments *arguments) {
  const char *path = arguments->operands[0];
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  if (!file) {
    quit("cannot read %s: %s", path, strerror(errno));
  }
  replay run = {0};
  bool verified = play_file(&run, file, path);
  fclose(file);
  if (verified) {
    char hash[HASH_BYTES];
    require(fgc_hash(run.engine, 0, hash));
    printf("Verified %d frames, bit for bit. The final hash is %s.\n", run.frames - 1, hash);
  }
  if (run.engine) {
    fgc_release(run.row);
    fgc_release(run.earned);
    fgc_engine_destroy(run.engine);
    unload_scene(&run.loaded);
  }
  return verified ? EXIT_SUCCESS : EXIT_FAILURE;
}

const native_command verify_command = {
    .name = "verify",
    .usage = "RECORDING",
    .help = "Simulates a .fgcrec again, and exits 0 only if every frame is the recorded one.\n"
            "Otherwise it gives the first frame, body and field that differ.",
    .operand_count = 1,
    .run = run_verify,
};
