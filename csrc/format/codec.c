#include "format/codec.h"

#include "base/error.h"
#include "format/bytes.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Array values are stored byte by byte.");

enum {
  // zlib's default saves 4% more on a run, but holds up the live world for twice as long.
  COMPRESSION_LEVEL = 3,
  // No deflate stream expands further than this, so a header that claims more is lying.
  MAX_EXPANSION = 1032,
  MAX_STORED_BYTES = FGC_MAX_RECORD_BYTES + (1 << 20),
  HEADER_CRC_OFFSET = FGC_RECORD_HEADER_BYTES - 4,
};

uint32_t fgc_crc32(uint32_t crc, const uint8_t *bytes, int32_t size) {
  return size > 0 ? (uint32_t)crc32(crc, bytes, (uInt)size) : crc;
}

void fgc_write_record_header(const fgc_record_header *header, uint8_t *out) {
  memcpy(out, header->tag, FGC_TAG_BYTES);
  fgc_put_u32(out + 4, header->key);
  fgc_put_u32(out + 8, header->count);
  fgc_put_u32(out + 12, header->raw_size);
  fgc_put_u32(out + 16, header->stored_size);
  fgc_put_u32(out + 20, header->stored_crc);
  fgc_put_u32(out + HEADER_CRC_OFFSET, fgc_crc32(0, out, HEADER_CRC_OFFSET));
}

bool fgc_read_record_header(const uint8_t *bytes, fgc_record_header *header) {
  *header = (fgc_record_header){
      .key = fgc_get_u32(bytes + 4),
      .count = fgc_get_u32(bytes + 8),
      .raw_size = fgc_get_u32(bytes + 12),
      .stored_size = fgc_get_u32(bytes + 16),
      .stored_crc = fgc_get_u32(bytes + 20),
  };
  memcpy(header->tag, bytes, FGC_TAG_BYTES);
  if (fgc_get_u32(bytes + HEADER_CRC_OFFSET) != fgc_crc32(0, bytes, HEADER_CRC_OFFSET)) {
    return fgc_fail("damaged_file", "The file is damaged: a record's header fails its checksum.");
  }
  if (header->raw_size > FGC_MAX_RECORD_BYTES || header->stored_size > MAX_STORED_BYTES) {
    return fgc_fail("file_too_large", "A record of the file is over the limit of %d MiB.",
                    FGC_MAX_RECORD_BYTES >> 20);
  }
  if (header->raw_size > (uint64_t)header->stored_size * MAX_EXPANSION) {
    return fgc_fail("damaged_file", "The file is damaged: a record declares an impossible size.");
  }
  return true;
}

// A byte of a row changes little from one row to the next, so each such byte is stored as a run of
// differences. That takes a third off a compressed run.
static void write_values(const fgc_array *array, uint8_t *out) {
  const uint8_t *values = array->values;
  if (array->type == FGC_ARRAY_TEXT || array->size == 0) {
    memcpy(out, values, array->size);
    return;
  }
  size_t width = array->size / (size_t)array->rows;
  for (size_t column = 0; column < width; column++) {
    uint8_t previous = 0;
    for (size_t at = column; at < array->size; at += width) {
      *out++ = (uint8_t)(values[at] - previous);
      previous = values[at];
    }
  }
}

static void read_values(fgc_array *array, const uint8_t *in) {
  uint8_t *values = array->values;
  if (array->type == FGC_ARRAY_TEXT || array->size == 0) {
    memcpy(values, in, array->size);
    return;
  }
  size_t width = array->size / (size_t)array->rows;
  for (size_t column = 0; column < width; column++) {
    uint8_t sum = 0;
    for (size_t at = column; at < array->size; at += width) {
      sum = (uint8_t)(sum + *in++);
      values[at] = sum;
    }
  }
}

static void write_arrays(const fgc_record *record, uint8_t *out) {
  for (int32_t i = 0; i < record->array_count; i++) {
    const fgc_array *array = &record->arrays[i];
    size_t name_size = strlen(array->name);
    out[0] = (uint8_t)name_size;
    out[1] = (uint8_t)array->type;
    fgc_put_u32(out + 2, (uint32_t)array->rows);
    fgc_put_u32(out + 6, (uint32_t)array->columns);
    out += FGC_ARRAY_HEADER_BYTES;
    memcpy(out, array->name, name_size);
    write_values(array, out + name_size);
    out += name_size + array->size;
  }
}

static bool fail_malformed(const fgc_record *record) {
  return fgc_fail("damaged_file", "The file is damaged: its %s record %d is malformed.",
                  record->tag, record->key);
}

static bool read_arrays(fgc_record *record, const uint8_t *in, const uint8_t *end) {
  while (in < end) {
    if (end - in < FGC_ARRAY_HEADER_BYTES) {
      return fail_malformed(record);
    }
    uint8_t name_size = in[0];
    int32_t type = in[1];
    int32_t rows = (int32_t)fgc_get_u32(in + 2);
    int32_t columns = (int32_t)fgc_get_u32(in + 6);
    int64_t size = fgc_array_size(type, rows, columns);
    in += FGC_ARRAY_HEADER_BYTES;
    if (size < 0 || name_size + size > end - in || memchr(in, 0, name_size)) {
      return fail_malformed(record);
    }
    char name[FGC_MAX_ARRAY_NAME_BYTES + 1] = {0};
    memcpy(name, in, name_size);
    fgc_array *array = fgc_record_append(record, name, type, rows, columns);
    if (!array) {
      return false;
    }
    read_values(array, in + name_size);
    in += name_size + size;
  }
  return true;
}

int32_t fgc_encode_with_room(fgc_record *record, size_t before, size_t after) {
  z_stream stream = {0};
  if (deflateInit(&stream, COMPRESSION_LEVEL) != Z_OK) {
    fgc_fail("out_of_memory", "There is not enough memory to compress.");
    return -1;
  }
  size_t bound = deflateBound(&stream, record->raw_size);
  free(record->encoded);
  record->encoded = fgc_format_allocate(before + FGC_RECORD_HEADER_BYTES + bound + after);
  uint8_t *raw = record->encoded ? fgc_format_allocate(record->raw_size) : NULL;
  if (!raw) {
    deflateEnd(&stream);
    return -1;
  }
  write_arrays(record, raw);
  uint8_t *stored = record->encoded + before + FGC_RECORD_HEADER_BYTES;
  stream.next_in = raw;
  stream.avail_in = (uInt)record->raw_size;
  stream.next_out = stored;
  stream.avail_out = (uInt)bound;
  deflate(&stream, Z_FINISH); // With `bound` bytes of room, one call always finishes.
  deflateEnd(&stream);
  free(raw);

  fgc_record_header header = {
      .key = (uint32_t)record->key,
      .count = (uint32_t)record->count,
      .raw_size = (uint32_t)record->raw_size,
      .stored_size = (uint32_t)stream.total_out,
      .stored_crc = fgc_crc32(0, stored, (int32_t)stream.total_out),
  };
  memcpy(header.tag, record->tag, FGC_TAG_BYTES);
  fgc_write_record_header(&header, record->encoded + before);
  return FGC_RECORD_HEADER_BYTES + (int32_t)header.stored_size;
}

int32_t fgc_record_encode(fgc_record *record) {
  return fgc_encode_with_room(record, 0, 0);
}

// Fails unless the stream is exactly `stored_size` bytes and gives exactly `raw_size`.
static bool inflate_exactly(const fgc_record *record, const fgc_record_header *header,
                            const uint8_t *stored, uint8_t *raw) {
  z_stream stream = {.next_in = stored, .avail_in = header->stored_size};
  stream.next_out = raw;
  stream.avail_out = header->raw_size;
  int status = inflateInit(&stream);
  if (status == Z_OK) {
    status = inflate(&stream, Z_FINISH);
  }
  inflateEnd(&stream);
  if (status == Z_MEM_ERROR) {
    return fgc_fail("out_of_memory", "There is not enough memory to decompress this file.");
  }
  bool exact = status == Z_STREAM_END && stream.avail_in == 0 && stream.avail_out == 0;
  return exact || fail_malformed(record);
}

static bool unpack(fgc_record *record, const fgc_record_header *header, const uint8_t *stored) {
  if (fgc_crc32(0, stored, (int32_t)header->stored_size) != header->stored_crc) {
    return fgc_fail("damaged_file", "The file is damaged: its %s record %d fails its checksum.",
                    record->tag, record->key);
  }
  uint8_t *raw = fgc_format_allocate(header->raw_size);
  if (!raw) {
    return false;
  }
  bool sound = inflate_exactly(record, header, stored, raw) &&
               read_arrays(record, raw, raw + header->raw_size);
  free(raw);
  return sound;
}

fgc_record *fgc_read_record_payload(const fgc_record_header *header, const uint8_t *stored) {
  fgc_record *record = fgc_record_create(header->tag, (int32_t)header->key, (int32_t)header->count);
  if (record && !unpack(record, header, stored)) {
    fgc_record_destroy(record);
    return NULL;
  }
  return record;
}

fgc_record *fgc_record_decode(const uint8_t *bytes, int32_t size) {
  fgc_record_header header = {0};
  if (size >= FGC_RECORD_HEADER_BYTES && !fgc_read_record_header(bytes, &header)) {
    return NULL;
  }
  if (size != FGC_RECORD_HEADER_BYTES + (int32_t)header.stored_size) {
    fgc_fail("damaged_file", "A stored record is not the size that it declares.");
    return NULL;
  }
  return fgc_read_record_payload(&header, bytes + FGC_RECORD_HEADER_BYTES);
}
