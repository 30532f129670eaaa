// The frame around a sequence of records: a header, and a seal that shows none was lost or moved.
#include "base/error.h"
#include "format/bytes.h"
#include "format/codec.h"
#include "format/magic.h"
#include "format/schema.h"
#include "format/state.h"

#include <stdlib.h>
#include <string.h>

enum {
  FORMAT_VERSION = 2,
  HEADER_CRC_OFFSET = FGC_FILE_HEADER_BYTES - 4,
};

typedef enum {
  AT_FILE_HEADER,
  AT_RECORD_HEADER,
  AT_PAYLOAD,
  AT_END, // where one more byte is one too many
  FINISHED,
  FAILED,
} reader_stage;

struct fgc_reader {
  int32_t kind;
  int32_t physics;
  reader_stage stage;
  uint32_t seal;
  fgc_record_header header;
  fgc_schema schema;
  fgc_record *record;
};

static const char *magic_of(int32_t kind) {
  return kind == FGC_FILE_RUN ? "FGLR" : "FGLP";
}

void fgc_file_header(int32_t kind, int32_t physics, uint8_t *out) {
  memcpy(out, magic_of(kind), FGC_TAG_BYTES);
  fgc_put_u32(out + 4, FORMAT_VERSION);
  fgc_put_u32(out + 8, (uint32_t)physics);
  fgc_put_u32(out + HEADER_CRC_OFFSET, fgc_crc32(0, out, HEADER_CRC_OFFSET));
}

uint32_t fgc_file_seal(uint32_t seal, const uint8_t *record) {
  // A CRC over some bytes and their own CRC ignores those bytes, so the header's CRC is left out.
  return fgc_crc32(seal, record, FGC_RECORD_HEADER_BYTES - 4);
}

void fgc_file_end(uint32_t seal, uint8_t *out) {
  fgc_write_record_header(&(fgc_record_header){.tag = "SEAL", .key = seal}, out);
}

fgc_reader *fgc_reader_create(int32_t kind) {
  fgc_reader *reader = fgc_format_allocate(sizeof *reader);
  if (reader) {
    reader->kind = kind;
  }
  return reader;
}

void fgc_reader_destroy(fgc_reader *reader) {
  if (reader) {
    fgc_record_destroy(reader->record);
    free(reader);
  }
}

int32_t fgc_reader_wants(const fgc_reader *reader) {
  switch (reader->stage) {
  case AT_FILE_HEADER:
    return FGC_FILE_HEADER_BYTES;
  case AT_RECORD_HEADER:
    return FGC_RECORD_HEADER_BYTES;
  case AT_PAYLOAD:
    return (int32_t)reader->header.stored_size;
  case FINISHED:
    return 0;
  default:
    return 1;
  }
}

static bool take_file_header(fgc_reader *reader, const uint8_t *bytes) {
  if (fgc_get_u32(bytes + HEADER_CRC_OFFSET) != fgc_crc32(0, bytes, HEADER_CRC_OFFSET)) {
    return fgc_fail("damaged_file", "The file is damaged: its header fails its checksum.");
  }
  uint32_t version = fgc_get_u32(bytes + 4);
  if (version < 1 || version > FORMAT_VERSION) {
    return fgc_fail("newer_file",
                    "The file has format version %u, and this release reads up to %d. "
                    "Open it with a newer release.",
                    version, FORMAT_VERSION);
  }
  reader->physics = (int32_t)fgc_get_u32(bytes + 8);
  reader->stage = AT_RECORD_HEADER;
  return true;
}

static bool take_record_header(fgc_reader *reader, const uint8_t *bytes) {
  fgc_record_header *header = &reader->header;
  if (!fgc_read_record_header(bytes, header)) {
    return false;
  }
  bool is_seal = strcmp(header->tag, "SEAL") == 0;
  if (is_seal != (header->stored_size == 0) || (is_seal && header->key != reader->seal)) {
    return fgc_fail("damaged_file", "The file is damaged: a record was removed, added or moved.");
  }
  reader->seal = fgc_file_seal(reader->seal, bytes);
  reader->stage = is_seal ? AT_END : AT_PAYLOAD;
  return !is_seal || fgc_schema_complete(&reader->schema, reader->kind);
}

static bool take_payload(fgc_reader *reader, const uint8_t *bytes) {
  reader->record = fgc_read_record_payload(&reader->header, bytes);
  reader->stage = AT_RECORD_HEADER;
  return reader->record && fgc_schema_accept(&reader->schema, reader->kind, reader->record);
}

static bool take(fgc_reader *reader, const uint8_t *bytes, int32_t size) {
  if (reader->stage >= FINISHED || size < 0) {
    return fgc_fail("bad_record", "The reader has nothing more to read.");
  }
  if (reader->stage == AT_END) {
    reader->stage = FINISHED;
    return size == 0 || fgc_fail("damaged_file", "The file is damaged: bytes follow its end.");
  }
  if (reader->stage == AT_FILE_HEADER &&
      !fgc_check_magic(bytes, (size_t)size, magic_of(reader->kind))) {
    return false;
  }
  if (size < fgc_reader_wants(reader)) {
    return fgc_fail("truncated_file", "The file is truncated: it stops before its end.");
  }
  if (reader->stage == AT_FILE_HEADER) {
    return take_file_header(reader, bytes);
  }
  return reader->stage == AT_PAYLOAD ? take_payload(reader, bytes)
                                     : take_record_header(reader, bytes);
}

bool fgc_reader_feed(fgc_reader *reader, const uint8_t *bytes, int32_t size) {
  fgc_record_destroy(reader->record);
  reader->record = NULL;
  if (!take(reader, bytes, size)) {
    reader->stage = FAILED;
  }
  return reader->stage != FAILED;
}

const fgc_record *fgc_reader_record(const fgc_reader *reader) {
  return reader->stage == FAILED ? NULL : reader->record;
}

int32_t fgc_reader_physics(const fgc_reader *reader) {
  return reader->physics;
}

int32_t fgc_checkpoint_encode(fgc_record *record, int32_t physics) {
  if (!fgc_schema_accept(&(fgc_schema){0}, FGC_FILE_CHECKPOINT, record)) {
    return -1;
  }
  int32_t size = fgc_encode_with_room(record, FGC_FILE_HEADER_BYTES, FGC_RECORD_HEADER_BYTES);
  if (size < 0) {
    return -1;
  }
  uint8_t *start = record->encoded + FGC_FILE_HEADER_BYTES;
  fgc_file_header(FGC_FILE_CHECKPOINT, physics, record->encoded);
  fgc_file_end(fgc_file_seal(0, start), start + size);
  return FGC_FILE_HEADER_BYTES + size + FGC_RECORD_HEADER_BYTES;
}

fgc_record *fgc_checkpoint_decode(const uint8_t *bytes, int32_t size, int32_t physics) {
  fgc_reader reader = {.kind = FGC_FILE_CHECKPOINT};
  fgc_record *plan = NULL;
  bool sound = fgc_check_magic(bytes, size > 0 ? (size_t)size : 0, magic_of(reader.kind));
  while (sound && reader.stage != FINISHED) {
    int32_t wanted = fgc_reader_wants(&reader);
    int32_t piece = wanted < size ? wanted : size;
    sound = fgc_reader_feed(&reader, bytes, piece);
    bytes += piece;
    size -= piece;
    if (!plan) {
      plan = reader.record;
      reader.record = NULL;
    }
  }
  fgc_record_destroy(reader.record);
  if (sound && physics != -1 && (reader.physics < 1 || reader.physics > physics)) {
    sound = fgc_fail("physics_differs",
                     "The checkpoint was made with physics version %d and this release has "
                     "version %d, so its search cannot continue.",
                     reader.physics, physics);
  }
  if (!sound) {
    fgc_record_destroy(plan);
    return NULL;
  }
  return plan;
}

int32_t fgc_state_worlds(const uint8_t *bytes, int32_t size) {
  fgc_state_header header;
  return fgc_open_state(bytes, size > 0 ? (size_t)size : 0, &header) ? (int32_t)header.worlds : -1;
}
