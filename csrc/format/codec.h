// A record as bytes: a checksummed header and a compressed payload.
#ifndef FGC_FORMAT_CODEC_H
#define FGC_FORMAT_CODEC_H

#include "format/record.h"

typedef struct {
  char tag[FGC_TAG_BYTES + 1];
  uint32_t key;
  uint32_t count;
  uint32_t raw_size;
  uint32_t stored_size;
  uint32_t stored_crc;
} fgc_record_header;

void fgc_write_record_header(const fgc_record_header *header, uint8_t *out);

// Checks the header's checksum, and that its sizes are ones we may allocate.
bool fgc_read_record_header(const uint8_t *bytes, fgc_record_header *header);

// `stored` has `header->stored_size` bytes.
fgc_record *fgc_read_record_payload(const fgc_record_header *header, const uint8_t *stored);

// Encodes into `record->encoded`, leaving room for `before` and `after` bytes around the record.
// Returns the record's own size, or -1.
int32_t fgc_encode_with_room(fgc_record *record, size_t before, size_t after);

#endif
