#include "format/state.h"

#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "format/bytes.h"
#include "format/magic.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "rows are copied to files as they are");

enum {
  FORMAT_VERSION = 1
};
enum {
  VERSIONS = 4,
  WORLDS = 8,
  WORDS = 12,
  IDENTITY = 16,
  LAYOUT_HASH = 24,
  CHECKSUM = 28
};

static const char magic[] = "FGLS";

static uint32_t checksum(const uint8_t *bytes, size_t size) {
  uLong of_header = crc32_z(0, bytes, CHECKSUM);
  return (uint32_t)crc32_z(of_header, bytes + FGC_STATE_HEADER_BYTES,
                           size - FGC_STATE_HEADER_BYTES);
}

void fgc_seal_state(uint8_t *bytes, const fgc_state_header *header) {
  memcpy(bytes, magic, sizeof magic - 1);
  fgc_put_u32(bytes + VERSIONS, FORMAT_VERSION | (uint32_t)header->physics << 16);
  fgc_put_u32(bytes + WORLDS, header->worlds);
  fgc_put_u32(bytes + WORDS, header->words);
  fgc_put_u32(bytes + IDENTITY, (uint32_t)header->identity);
  fgc_put_u32(bytes + IDENTITY + 4, (uint32_t)(header->identity >> 32));
  fgc_put_u32(bytes + LAYOUT_HASH, header->layout_hash);
  size_t size = FGC_STATE_HEADER_BYTES + (size_t)header->worlds * header->words * sizeof(uint32_t);
  fgc_put_u32(bytes + CHECKSUM, checksum(bytes, size));
}

static bool check_size(const fgc_state_header *header, size_t size) {
  uint64_t declared_words = (uint64_t)header->worlds * header->words;
  size_t row_bytes = size - FGC_STATE_HEADER_BYTES;
  if (row_bytes / sizeof(uint32_t) < declared_words) {
    return fgc_fail("truncated_file",
                    "The saved state is truncated: it has %zu bytes, too few for its %u worlds",
                    size, header->worlds);
  }
  if (declared_words == 0 || row_bytes != declared_words * sizeof(uint32_t)) {
    return fgc_fail("damaged_file",
                    "The saved state is damaged: its size does not match its header");
  }
  return true;
}

bool fgc_open_state(const uint8_t *bytes, size_t size, fgc_state_header *header) {
  if (!fgc_check_magic(bytes, size, magic)) {
    return false;
  }
  if (size < FGC_STATE_HEADER_BYTES) {
    return fgc_fail("truncated_file", "The saved state is truncated: it has only %zu bytes", size);
  }
  uint32_t version = fgc_get_u32(bytes + VERSIONS) & UINT16_MAX;
  if (version > FORMAT_VERSION) {
    return fgc_fail(
        "newer_file",
        "The saved state has format version %u, from a newer FGC Lab; this one reads version %d",
        version, FORMAT_VERSION);
  }
  *header = (fgc_state_header){
      .worlds = fgc_get_u32(bytes + WORLDS),
      .words = fgc_get_u32(bytes + WORDS),
      .identity = fgc_get_u32(bytes + IDENTITY) | (uint64_t)fgc_get_u32(bytes + IDENTITY + 4) << 32,
      .layout_hash = fgc_get_u32(bytes + LAYOUT_HASH),
      .physics = (int)(fgc_get_u32(bytes + VERSIONS) >> 16),
  };
  if (!check_size(header, size)) {
    return false;
  }
  if (version == 0 || fgc_get_u32(bytes + CHECKSUM) != checksum(bytes, size)) {
    return fgc_fail("damaged_file", "The saved state is damaged: its checksum does not match");
  }
  return true;
}
