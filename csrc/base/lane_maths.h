// Portable single-precision functions over lanes, accurate to a few parts in ten million.
#ifndef FGC_BASE_LANE_MATHS_H
#define FGC_BASE_LANE_MATHS_H

#include "base/lane_vector.h"

// A float this large has no fraction, so adding it rounds, and leaves the whole number in the
// sum's low bits.
#define FGC_ROUNDING_SHIFT 0x1.8p23F

// Into [-π, π]. Angles already there keep their bits.
FGC_INLINE lanes lanes_wrap_angle(lanes angle) {
  const float pi = (float)FGC_PI;
  lane_mask outside = lanes_abs(angle) > LITERAL((float)FGC_PI);
  if (!lanes_any(outside)) {
    return angle;
  }
  lanes turns = (angle * (float)(0.5 / FGC_PI) + FGC_ROUNDING_SHIFT) - FGC_ROUNDING_SHIFT;
  // 2π in two parts, the first short enough to multiply exactly.
  lanes rest = (angle - turns * 6.28125F) - turns * (float)(2 * FGC_PI - 6.28125);
  return lanes_select(outside, lanes_clamp(rest, lanes_of(-pi), lanes_of(pi)), angle);
}

// (cos, sin) of an angle within ±π/4, by Taylor series.
FGC_INLINE lane_vector lanes_direction_near_zero(lanes angle) {
  lanes square = angle * angle;
  lanes cosine = LITERAL(-1.0F / 720) + square * LITERAL(1.0F / 40320);
  cosine = LITERAL(-0.5F) + square * (LITERAL(1.0F / 24) + square * cosine);
  lanes sine = LITERAL(-1.0F / 5040) + square * LITERAL(1.0F / 362880);
  sine = LITERAL(-1.0F / 6) + square * (LITERAL(1.0F / 120) + square * sine);
  return (lane_vector){LITERAL(1) + square * cosine, angle + angle * square * sine};
}

// The unit vector (cos, sin), for angles up to some thousands of radians.
FGC_INLINE lane_vector lanes_direction(lanes angle) {
  lanes shift = LITERAL(FGC_ROUNDING_SHIFT);
  lanes shifted = angle * LITERAL((float)(2 / FGC_PI)) + shift;
  lanes quarter_turns = shifted - shift;
  // π/2 in two parts, the first short enough to multiply exactly.
  lanes rest = angle - quarter_turns * LITERAL(1.5703125F);
  rest -= quarter_turns * LITERAL((float)(FGC_PI / 2 - 1.5703125));
  lane_vector near = lanes_direction_near_zero(rest);
  // An odd quarter turn swaps the two, and a half turn changes both signs.
  lane_bits quarter_sign = (lane_bits)lanes_held((lane_ints)((lane_bits)shifted << 31));
  lane_bits half_sign = (lane_bits)lanes_held((lane_ints)((lane_bits)shifted >> 1)) << 31;
  lane_bits swap =
      ((lane_bits)near.x ^ (lane_bits)near.y) & (lane_bits)((lane_ints)quarter_sign >> 31);
  return (lane_vector){(lanes)((lane_bits)near.x ^ swap ^ (half_sign ^ quarter_sign)),
                       (lanes)((lane_bits)near.y ^ swap ^ half_sign)};
}

// Arguments are clamped to ±87, which keeps the result a normal float.
FGC_INLINE lanes lanes_exp(lanes x) {
  x = lanes_clamp(x, lanes_of(-87), lanes_of(87));
  lanes shifted = x * 1.44269504F + FGC_ROUNDING_SHIFT;
  lanes doublings = shifted - FGC_ROUNDING_SHIFT;
  lanes rest = (x - doublings * 0.693359375F) + doublings * 2.12194440e-4F;
  lanes tail = 1.0F / 24 + rest * (1.0F / 120 + rest * (1.0F / 720));
  lanes series = 1 + rest * (1 + rest * (0.5F + rest * (1.0F / 6 + rest * tail)));
  return series * (lanes)(((lane_bits)shifted + 127) << 23);
}

// For positive, normal arguments.
FGC_INLINE lanes lanes_log(lanes x) {
  const uint32_t root_half_bits = 0x3f3504f3;
  lane_ints exponent = (lane_ints)((lane_bits)x - root_half_bits) >> 23;
  lanes mantissa = (lanes)((lane_bits)x - ((lane_bits)exponent << 23));
  lanes ratio = (mantissa - 1) / (mantissa + 1);
  lanes square = ratio * ratio;
  lanes series = 2 + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7)));
  return lanes_from_ints(exponent) * 0.693147181F + ratio * series;
}

#endif
