#include "world/grouping.h"

enum {
  DIGIT_BITS = 6,
  DIGIT_VALUES = 1 << DIGIT_BITS
};

static int digit_of(const fgc_engine *engine, int world, int shift) {
  return engine->contact_patterns[world] >> shift & (DIGIT_VALUES - 1);
}

// One pass of a radix sort: worlds with equal digits keep their order.
static void sort_by_digit(fgc_engine *engine, int count, int shift) {
  int32_t *worlds = engine->due_worlds;
  int32_t *sorted = engine->spare_due_worlds;
  int places[DIGIT_VALUES + 1] = {0};
  for (int i = 0; i < count; i++) {
    places[digit_of(engine, worlds[i], shift) + 1]++;
  }
  for (int digit = 1; digit < DIGIT_VALUES; digit++) {
    places[digit] += places[digit - 1];
  }
  for (int i = 0; i < count; i++) {
    sorted[places[digit_of(engine, worlds[i], shift)]++] = worlds[i];
  }
  engine->due_worlds = sorted;
  engine->spare_due_worlds = worlds;
}

// The bits in which any two of the engine's patterns differ.
static unsigned differing_bits(const fgc_engine *engine) {
  const uint16_t *patterns = engine->contact_patterns;
  unsigned bits = 0;
  for (int world = 0; world < engine->worlds; world++) {
    bits |= (unsigned)(patterns[world] ^ patterns[0]);
  }
  return bits;
}

void fgc_group_due_worlds(fgc_engine *engine, int count) {
  unsigned bits = count > FGC_LANES ? differing_bits(engine) : 0;
  for (int shift = 0; bits >> shift != 0; shift += DIGIT_BITS) {
    if (bits >> shift & (DIGIT_VALUES - 1)) {
      sort_by_digit(engine, count, shift);
    }
  }
}
