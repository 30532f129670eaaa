// Moves data between per-world records and lanes, four words at a time.
#ifndef FGC_BASE_LANE_TRANSPOSE_H
#define FGC_BASE_LANE_TRANSPOSE_H

#include <stddef.h>

#include "base/lanes.h"

// Four consecutive words of one record, at any word-aligned address.
typedef float word_quad __attribute__((vector_size(16), aligned(4)));

// Word i of each lane's quad is in words[i].
typedef struct {
  lanes words[4];
} lane_quad;

#if FGC_LANES > 1

#if FGC_LANES == 4
#define FGC_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, (k) + 4, (l) + 4)
#else
#define FGC_SHUFFLE(a, b, i, j, k, l)                                                              \
  __builtin_shufflevector(a, b, i, j, (k) + 8, (l) + 8, (i) + 4, (j) + 4, (k) + 12, (l) + 12)
#endif

// Transposes each 4 × 4 square. Every shuffle is one instruction on x86.
FGC_INLINE lane_quad lanes_transpose(lanes a, lanes b, lanes c, lanes d) {
  lanes low_ab = FGC_SHUFFLE(a, b, 0, 1, 0, 1);
  lanes high_ab = FGC_SHUFFLE(a, b, 2, 3, 2, 3);
  lanes low_cd = FGC_SHUFFLE(c, d, 0, 1, 0, 1);
  lanes high_cd = FGC_SHUFFLE(c, d, 2, 3, 2, 3);
  return (lane_quad){
      {FGC_SHUFFLE(low_ab, low_cd, 0, 2, 0, 2), FGC_SHUFFLE(low_ab, low_cd, 1, 3, 1, 3),
       FGC_SHUFFLE(high_ab, high_cd, 0, 2, 0, 2), FGC_SHUFFLE(high_ab, high_cd, 1, 3, 1, 3)}};
}

#endif

FGC_INLINE word_quad *quad_at(const void *base, int32_t byte_offset) {
  return (word_quad *)((const char *)base + byte_offset);
}

// Reads the quad at each lane's own offset from `base`.
FGC_INLINE lane_quad lanes_gather(const void *base, lane_ints byte_offsets) {
#define FGC_QUAD(lane) (*quad_at(base, byte_offsets[lane]))
#if FGC_LANES == 1
  word_quad quad = FGC_QUAD(0);
  return (lane_quad){{{quad[0]}, {quad[1]}, {quad[2]}, {quad[3]}}};
#elif FGC_LANES == 4
  return lanes_transpose(FGC_QUAD(0), FGC_QUAD(1), FGC_QUAD(2), FGC_QUAD(3));
#else
#define FGC_QUADS(lane)                                                                            \
  __builtin_shufflevector(FGC_QUAD(lane), FGC_QUAD((lane) + 4), 0, 1, 2, 3, 4, 5, 6, 7)
  return lanes_transpose(FGC_QUADS(0), FGC_QUADS(1), FGC_QUADS(2), FGC_QUADS(3));
#undef FGC_QUADS
#endif
#undef FGC_QUAD
}

// The reverse of lanes_gather.
FGC_INLINE void lanes_scatter(void *base, lane_ints byte_offsets, lane_quad quad) {
  const lanes *words = quad.words;
#if FGC_LANES == 1
  *quad_at(base, byte_offsets[0]) = (word_quad){words[0][0], words[1][0], words[2][0], words[3][0]};
#else
  lane_quad records = lanes_transpose(words[0], words[1], words[2], words[3]);
#pragma GCC unroll 4
  for (int lane = 0; lane < 4; lane++) {
    lanes record = records.words[lane];
    *quad_at(base, byte_offsets[lane]) = __builtin_shufflevector(record, record, 0, 1, 2, 3);
#if FGC_LANES == 8
    *quad_at(base, byte_offsets[lane + 4]) = __builtin_shufflevector(record, record, 4, 5, 6, 7);
#endif
  }
#endif
}

#endif
