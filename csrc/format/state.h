// The .fgcs container: a header, then packed rows of little-endian words.
//
//   offset  0  "FGLS"
//           4  format version (16 bits), then physics version (16 bits)
//           8  worlds
//          12  words in a row
//          16  scene identity (64 bits)
//          24  hash of the row layout
//          28  CRC-32 of everything else
#ifndef FGC_FORMAT_STATE_H
#define FGC_FORMAT_STATE_H

#include "api/base.h"

enum {
  FGC_STATE_HEADER_BYTES = 32
};

typedef struct {
  uint32_t worlds, words;
  uint64_t identity;
  uint32_t layout_hash;
  int physics;
} fgc_state_header;

// Writes the header in front of rows that are already in place.
void fgc_seal_state(uint8_t *bytes, const fgc_state_header *header);

// Checks the whole file, and reads its header.
bool fgc_open_state(const uint8_t *bytes, size_t size, fgc_state_header *header);

#endif
