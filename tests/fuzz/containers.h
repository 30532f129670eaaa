// What the fuzzers of runs and checkpoints share.
//
// A mutated file almost never passes its checksums, so each input is tried three ways: as it is,
// with its checksums repaired, and as the uncompressed payloads of a file that is otherwise sound.
#ifndef FGC_FUZZ_CONTAINERS_H
#define FGC_FUZZ_CONTAINERS_H

#include "fgc.h"
#include "format/bytes.h"
#include "format/codec.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

typedef void file_reader(const uint8_t *bytes, size_t size);

// A plain record is its tag, key, count and size, and then its payload.
enum {
  PLAIN_HEADER_BYTES = 16,
  MOST_PLAIN_RECORDS = 8
};

// Reads every array to its end, and holds the record to surviving another round trip.
static inline void examine(const fgc_record *record) {
  fgc_record *copy = fgc_record_create(record->tag, record->key, record->count);
  for (int i = 0; i < fgc_record_arrays(record); i++) {
    fgc_record_add(copy, fgc_array_name(record, i), fgc_array_type(record, i),
                   fgc_array_rows(record, i), fgc_array_columns(record, i),
                   fgc_array_values(record, i));
  }
  int32_t size = fgc_record_encode(copy);
  fgc_record *again = fgc_record_decode(fgc_record_bytes(copy), size);
  if (!again || again->array_count != record->array_count) {
    abort();
  }
  for (int i = 0; i < record->array_count; i++) {
    if (memcmp(again->arrays[i].values, record->arrays[i].values, record->arrays[i].size) != 0) {
      abort();
    }
  }
  fgc_record_destroy(again);
  fgc_record_destroy(copy);
}

static inline void repair_checksums(uint8_t *bytes, size_t size) {
  if (size < FGC_FILE_HEADER_BYTES) {
    return;
  }
  fgc_put_u32(bytes + 12, fgc_crc32(0, bytes, 12));
  uint32_t seal = 0;
  for (size_t at = FGC_FILE_HEADER_BYTES; at + FGC_RECORD_HEADER_BYTES <= size;) {
    uint8_t *header = bytes + at;
    size_t stored = fgc_get_u32(header + 16);
    at += FGC_RECORD_HEADER_BYTES;
    if (stored <= size - at) {
      fgc_put_u32(header + 20, fgc_crc32(0, bytes + at, (int32_t)stored));
    }
    if (stored == 0) {
      fgc_put_u32(header + 4, seal);
    }
    fgc_put_u32(header + 24, fgc_crc32(0, header, 24));
    seal = fgc_file_seal(seal, header);
    at += stored;
  }
}

// Stored blocks, because compressing would take most of the fuzzer's time.
static inline size_t wrap_payload(const uint8_t *raw, size_t size, uint8_t *out, size_t room) {
  z_stream stream = {.next_in = raw, .avail_in = (uInt)size};
  stream.next_out = out;
  stream.avail_out = (uInt)room;
  deflateInit2(&stream, Z_NO_COMPRESSION, Z_DEFLATED, 9, 1, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return stream.total_out;
}

// Returns the size of the file made from plain records, whose checksums are still to be set.
static inline size_t wrap_records(int kind, const uint8_t *data, size_t size, uint8_t *file,
                                  size_t room) {
  fgc_file_header(kind, FGC_PHYSICS_VERSION, file);
  size_t at = FGC_FILE_HEADER_BYTES;
  for (int i = 0; i < MOST_PLAIN_RECORDS && size >= PLAIN_HEADER_BYTES; i++) {
    size_t raw = fgc_get_u32(data + 12);
    raw = raw < size - PLAIN_HEADER_BYTES ? raw : size - PLAIN_HEADER_BYTES;
    uint8_t *header = file + at;
    at += FGC_RECORD_HEADER_BYTES;
    size_t stored = wrap_payload(data + PLAIN_HEADER_BYTES, raw, file + at, room - at);
    memcpy(header, data, 12);
    fgc_put_u32(header + 12, (uint32_t)raw);
    fgc_put_u32(header + 16, (uint32_t)stored);
    at += stored;
    data += PLAIN_HEADER_BYTES + raw;
    size -= PLAIN_HEADER_BYTES + raw;
  }
  fgc_file_end(0, file + at);
  return at + FGC_RECORD_HEADER_BYTES;
}

static inline void fuzz_container(int kind, const uint8_t *data, size_t size, file_reader *read) {
  size_t room = 2 * size + 1024;
  uint8_t *file = calloc(room, 1);
  read(data, size);
  if (size >= 3 && memcmp(data, "FGL", 3) == 0) {
    memcpy(file, data, size);
  } else {
    size = wrap_records(kind, data, size, file, room);
  }
  repair_checksums(file, size);
  read(file, size);
  free(file);
}

#endif
