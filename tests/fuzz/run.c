// Fuzzes the reader of .fgcrec files.
#include "containers.h"

static void read_run(const uint8_t *bytes, size_t size) {
  fgc_reader *reader = fgc_reader_create(FGC_FILE_RUN);
  for (size_t wanted; (wanted = fgc_reader_wants(reader)) > 0;) {
    size_t piece = wanted < size ? wanted : size;
    if (!fgc_reader_feed(reader, bytes, (int32_t)piece)) {
      break;
    }
    if (fgc_reader_record(reader)) {
      examine(fgc_reader_record(reader));
    }
    bytes += piece;
    size -= piece;
  }
  fgc_reader_destroy(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_container(FGC_FILE_RUN, data, size, read_run);
  return 0;
}
