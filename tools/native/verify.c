// fgc-native verify: simulates a recorded run again and compares every frame.
#include "replay.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  HASH_BYTES = 17
};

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
    const char *tag = fgc_record_tag(record);
    if (strcmp(tag, "HEAD") == 0 || strcmp(tag, "EDIT") == 0) {
      add_edition(run, record, physics);
    } else if (strcmp(tag, "CHNK") == 0) {
      agrees = play_chunk(run, record);
    }
  }
  if (!run->current) {
    printf("The physics differs: the run was made with version %d and this release has version "
           "%d. The file is sound and plays, but only that version can verify it.\n",
           fgc_reader_physics(reader), fgc_physics_version());
  }
  fgc_reader_destroy(reader);
  return agrees && run->current;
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
    require(fgc_hash(run.current->engine, 0, hash));
    printf("Verified %d frames, bit for bit. The final hash is %s.\n", run.frames - 1, hash);
  }
  end_replay(&run);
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
