// Seeded random numbers and hashes, both from the SplitMix64 mixing function.
#ifndef FGC_BASE_RANDOM_H
#define FGC_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

// 2^64 over the golden ratio: stepping by it visits every 64-bit value.
#define FGC_GOLDEN_STEP UINT64_C(0x9e3779b97f4a7c15)

// A bijection in which every input bit affects every output bit.
static inline uint64_t fgc_mix(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

// Folds one value into a running hash, which may start anywhere.
static inline uint64_t fgc_hash_add(uint64_t hash, uint64_t value) {
  return fgc_mix(hash + FGC_GOLDEN_STEP) ^ value;
}

static inline uint64_t fgc_hash_text(uint64_t hash, const char *text) {
  for (; *text; text++) {
    hash = fgc_hash_add(hash, (unsigned char)*text);
  }
  return fgc_mix(hash);
}

static inline uint64_t fgc_hash_words(uint64_t hash, const uint32_t *words, size_t count) {
  for (size_t i = 0; i < count; i++) {
    hash = fgc_hash_add(hash, words[i]);
  }
  return fgc_mix(hash);
}

typedef struct {
  uint64_t state;
} fgc_random;

// Different streams of one seed are unrelated. Worlds use stream 0.
static inline fgc_random fgc_random_seeded(uint32_t seed, uint32_t stream) {
  return (fgc_random){fgc_mix(((uint64_t)stream << 32 | seed) + FGC_GOLDEN_STEP)};
}

static inline uint64_t fgc_random_bits(fgc_random *random) {
  random->state += FGC_GOLDEN_STEP;
  return fgc_mix(random->state);
}

// In [0, 1).
static inline float fgc_random_uniform(fgc_random *random) {
  return (float)(int32_t)(fgc_random_bits(random) >> 40) * 0x1p-24F;
}

// In [0, count).
static inline int fgc_random_below(fgc_random *random, int count) {
  return (int)((fgc_random_bits(random) >> 32) * (uint64_t)count >> 32);
}

#endif
