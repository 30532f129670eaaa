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

// GCC has __builtin_shufflevector only from version 12. Its older shuffle cannot change a vector's
// width, so there the joins and halves are written word by word.
#if defined(__clang__) || __GNUC__ >= 12
#define FGC_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#define FGC_JOIN_QUADS(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7)
#define FGC_QUAD_FROM(a, i) __builtin_shufflevector(a, a, i, (i) + 1, (i) + 2, (i) + 3)
#else
#define FGC_PICK(a, b, ...) __builtin_shuffle(a, b, (lane_ints){__VA_ARGS__})
#define FGC_JOIN_QUADS(a, b)                                                                       \
  ((lanes){(a)[0], (a)[1], (a)[2], (a)[3], (b)[0], (b)[1], (b)[2], (b)[3]})
#define FGC_QUAD_FROM(a, i) ((word_quad){(a)[i], (a)[(i) + 1], (a)[(i) + 2], (a)[(i) + 3]})
#endif

#if FGC_LANES == 4
#define FGC_SHUFFLE(a, b, i, j, k, l) FGC_PICK(a, b, i, j, (k) + 4, (l) + 4)
#else
#define FGC_SHUFFLE(a, b, i, j, k, l)                                                              \
  FGC_PICK(a, b, i, j, (k) + 8, (l) + 8, (i) + 4, (j) + 4, (k) + 12, (l) + 12)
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
#define FGC_QUADS(lane) FGC_JOIN_QUADS(FGC_QUAD(lane), FGC_QUAD((lane) + 4))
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
    *quad_at(base, byte_offsets[lane]) = FGC_QUAD_FROM(record, 0);
#if FGC_LANES == 8
    *quad_at(base, byte_offsets[lane + 4]) = FGC_QUAD_FROM(record, 4);
#endif
  }
#endif
}

#endif
