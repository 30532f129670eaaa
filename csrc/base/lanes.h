// One world per SIMD lane. The kernel is written once over these types, with the ordinary
// arithmetic and comparison operators; -DFGC_LANES=1 builds its plain, one-world version.
//
// A lane's result must depend on that lane alone. So a branch on `lanes_any` may only skip work
// that would change nothing, and nothing may depend on the sign of a zero: adding a masked zero
// can flip it, and rows are stored with every zero positive.
#ifndef FGC_BASE_LANES_H
#define FGC_BASE_LANES_H

#include <stdbool.h>
#include <stdint.h>

#ifndef FGC_LANES
#if defined(__AVX2__) || defined(__wasm_simd128__)
#define FGC_LANES 8
#else
#define FGC_LANES 4
#endif
#endif

// The widest build. Memory needs are judged at this width, so that every build refuses alike.
#define FGC_MAX_LANES 8

// The few operations that vector extensions lack take one instruction on these targets.
#if FGC_LANES == 8 && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define FGC_LANES_WASM 1
#elif FGC_LANES == 8 && defined(__AVX2__)
#include <immintrin.h>
#define FGC_LANES_X86(operation) _mm256_##operation##_ps
#elif FGC_LANES == 4 && defined(__SSE2__)
#include <immintrin.h>
#define FGC_LANES_X86(operation) _mm_##operation##_ps
#endif

#define FGC_INLINE static inline __attribute__((always_inline))
// For rare paths, which would otherwise crowd the registers of the loop that calls them.
#define FGC_OUT_OF_LINE static __attribute__((noinline))
// For the stages of a frame. Merged into one huge function, they run a quarter slower in a browser.
#define FGC_STAGE __attribute__((noinline))

// A row's word is read as any of these types, so every build passes -fno-strict-aliasing.
typedef float lanes __attribute__((vector_size(4 * FGC_LANES)));
typedef int32_t lane_ints __attribute__((vector_size(4 * FGC_LANES)));
typedef uint32_t lane_bits __attribute__((vector_size(4 * FGC_LANES)));
// What a comparison gives: -1 where it holds and 0 elsewhere. Subtracting a mask counts it.
typedef lane_ints lane_mask;

#ifdef FGC_LANES_WASM
// WebAssembly's vectors hold four lanes, so ours is two of them. That halves the cost of every
// pointer, branch and constant, and gives the processor two chains of work to overlap.
#define FGC_LOW(value) __builtin_shufflevector((lane_ints)(value), (lane_ints){0}, 0, 1, 2, 3)
#define FGC_HIGH(value) __builtin_shufflevector((lane_ints)(value), (lane_ints){0}, 4, 5, 6, 7)
#define FGC_JOIN(low, high) ((lanes)__builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7))
#endif

FGC_INLINE lanes lanes_of(float value) {
  return value - (lanes){0};
}

// A literal for an inner loop. Browsers build a vector constant anew at each use, in three or four
// instructions, where reading it from memory takes one.
#ifdef FGC_LANES_WASM
#define LITERAL(value)                                                                             \
  lanes_of(*({                                                                                     \
    static const volatile float stored = (value);                                                  \
    &stored;                                                                                       \
  }))
#else
#define LITERAL(value) lanes_of(value)
#endif

FGC_INLINE lane_ints ints_of(int32_t value) {
  return value + (lane_ints){0};
}

// Bit i is set where lane i of the mask is.
FGC_INLINE unsigned lanes_set(lane_mask mask) {
#ifdef FGC_LANES_WASM
  return wasm_i32x4_bitmask(FGC_LOW(mask)) | wasm_i32x4_bitmask(FGC_HIGH(mask)) << 4;
#elif defined(FGC_LANES_X86)
  return (unsigned)FGC_LANES_X86(movemask)((lanes)mask);
#else
  unsigned set = 0;
  for (int lane = 0; lane < FGC_LANES; lane++) {
    set |= (unsigned)(mask[lane] < 0) << lane;
  }
  return set;
#endif
}

FGC_INLINE bool lanes_any(lane_mask mask) {
#ifdef FGC_LANES_WASM
  return wasm_i32x4_bitmask(FGC_LOW(mask) | FGC_HIGH(mask)) != 0;
#else
  return lanes_set(mask) != 0;
#endif
}

FGC_INLINE int lanes_count(lane_mask mask) {
  return __builtin_popcount(lanes_set(mask));
}

// Rare events are found by a vector test and then handled one lane at a time.
#define FOR_EACH_LANE(lane, mask)                                                                  \
  for (int lanes_left = (int)lanes_set(mask), (lane) = 0;                                          \
       lanes_left && ((lane) = __builtin_ctz((unsigned)lanes_left), true);                         \
       lanes_left &= lanes_left - 1)

// The same mask, with where it came from hidden from the compiler. Clang likes to combine masks,
// and carry them past branches, as one bit a lane. WebAssembly has no such type, so they are then
// unpacked lane by lane, in some forty instructions: `i16x8.extract_lane` in a listing.
FGC_INLINE lane_mask lanes_held(lane_mask mask) {
#ifdef FGC_LANES_WASM
  v128_t low = FGC_LOW(mask);
  v128_t high = FGC_HIGH(mask);
  __asm__ volatile("" : "+r"(low), "+r"(high));
  return (lane_mask)FGC_JOIN(low, high);
#else
  return mask;
#endif
}

FGC_INLINE lane_ints ints_select(lane_mask mask, lane_ints chosen, lane_ints otherwise) {
  return (mask & chosen) | (~mask & otherwise);
}

FGC_INLINE lanes lanes_select(lane_mask mask, lanes chosen, lanes otherwise) {
  return (lanes)ints_select(mask, (lane_ints)chosen, (lane_ints)otherwise);
}

// The value where the mask is set, and zero elsewhere, even in place of NaN.
FGC_INLINE lanes lanes_where(lane_mask mask, lanes value) {
  return (lanes)(mask & (lane_ints)value);
}

// Both give `a` when either is NaN.
FGC_INLINE lanes lanes_min(lanes a, lanes b) {
#ifdef FGC_LANES_WASM
  return FGC_JOIN(wasm_f32x4_pmin(FGC_LOW(a), FGC_LOW(b)),
                  wasm_f32x4_pmin(FGC_HIGH(a), FGC_HIGH(b)));
#elif defined(FGC_LANES_X86)
  return FGC_LANES_X86(min)(b, a);
#else
  return lanes_select(b < a, b, a);
#endif
}

FGC_INLINE lanes lanes_max(lanes a, lanes b) {
#ifdef FGC_LANES_WASM
  return FGC_JOIN(wasm_f32x4_pmax(FGC_LOW(a), FGC_LOW(b)),
                  wasm_f32x4_pmax(FGC_HIGH(a), FGC_HIGH(b)));
#elif defined(FGC_LANES_X86)
  return FGC_LANES_X86(max)(b, a);
#else
  return lanes_select(a < b, b, a);
#endif
}

FGC_INLINE lanes lanes_clamp(lanes value, lanes low, lanes high) {
  return lanes_min(lanes_max(value, low), high);
}

FGC_INLINE lanes lanes_positive_part(lanes value) {
  return lanes_max(value, lanes_of(0));
}

FGC_INLINE lanes lanes_abs(lanes value) {
#ifdef FGC_LANES_WASM
  return __builtin_elementwise_abs(value);
#else
  return (lanes)((lane_ints)value & INT32_MAX);
#endif
}

FGC_INLINE lanes lanes_sqrt(lanes value) {
#ifdef FGC_LANES_WASM
  return __builtin_elementwise_sqrt(value);
#elif defined(FGC_LANES_X86)
  return FGC_LANES_X86(sqrt)(value);
#else
  for (int lane = 0; lane < FGC_LANES; lane++) {
    value[lane] = __builtin_sqrtf(value[lane]);
  }
  return value;
#endif
}

FGC_INLINE lanes lanes_from_ints(lane_ints whole) {
  return __builtin_convertvector(whole, lanes);
}

FGC_INLINE lane_mask lanes_finite(lanes value) {
  return lanes_abs(value) <= __FLT_MAX__;
}

#endif
