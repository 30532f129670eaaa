// Fuzzes the reader of .fgcs files, and an engine that goes on from whatever it lets through.
//
// A mutated file almost never passes its checksum, so each input is also tried as a list of
// changes to a sound row, which is then sealed.
#include <stdlib.h>
#include <string.h>

#include "../c/busy_scene.h"
#include "format/state.h"
#include "scene/scene.h"

enum {
  MOST_WORDS = 128,
  CHANGE_BYTES = 5,
  FRAMES = 3,
  HASH_BYTES = 17,
  INSPECTED_LINES = 4
};

static fgc_scene *scene;
static fgc_engine *engine;

static void require(bool holds) {
  if (!holds) {
    abort();
  }
}

static void go_on(void) {
  static const float action[BUSY_ACTION_SIZE] = {1, 0.5F, 1, -1, 0};
  float values[MOST_WORDS];
  uint32_t row[MOST_WORDS];
  require(fgc_inspect(engine, 0, action, values, INSPECTED_LINES) >= 0);
  require(fgc_step(engine, action, FRAMES, NULL));
  require(fgc_is_finite(*(const float *)fgc_outcomes(engine)));
  fgc_observe(engine, values);
  require(fgc_get_rows(engine, 0, 1, row) && fgc_set_rows(engine, 0, 1, row));
}

static void try_file(const uint8_t *bytes, size_t size) {
  char before[HASH_BYTES];
  char after[HASH_BYTES];
  fgc_hash(engine, 0, before);
  if (fgc_restore(engine, bytes, size) || fgc_broadcast(engine, bytes, size)) {
    go_on();
    return;
  }
  fgc_hash(engine, 0, after);
  require(strcmp(before, after) == 0);
}

// Each change is a word's index in one byte, and its new value in four.
static void try_changes(const uint8_t *changes, size_t size) {
  uint8_t file[FGC_STATE_HEADER_BYTES + MOST_WORDS * sizeof(uint32_t)];
  uint32_t words = (uint32_t)scene->layout.words;
  uint8_t *row = file + FGC_STATE_HEADER_BYTES;
  memcpy(row, scene->initial_row, words * sizeof(uint32_t));
  for (size_t at = 0; at + CHANGE_BYTES <= size; at += CHANGE_BYTES) {
    memcpy(row + changes[at] % words * sizeof(uint32_t), changes + at + 1, sizeof(uint32_t));
  }
  fgc_state_header header = {1, words, scene->identity, scene->layout_hash, FGC_PHYSICS_VERSION};
  fgc_seal_state(file, &header);
  try_file(file, fgc_snapshot_size(engine, 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!engine) {
    scene = busy_scene();
    engine = fgc_engine_create(scene, 1, 1, 7);
    require(engine && scene->layout.words <= MOST_WORDS && scene->observation_size <= MOST_WORDS);
  }
  try_file(data, size);
  try_changes(data, size);
  return 0;
}
