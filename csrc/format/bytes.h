// Little-endian words, at any alignment.
#ifndef FGC_FORMAT_BYTES_H
#define FGC_FORMAT_BYTES_H

#include <stdint.h>

static inline void fgc_put_u32(uint8_t *bytes, uint32_t word) {
  for (int i = 0; i < 4; i++) {
    bytes[i] = (uint8_t)(word >> (8 * i));
  }
}

static inline uint32_t fgc_get_u32(const uint8_t *bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif
