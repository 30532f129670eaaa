// The language's functions over lanes, for every argument. NaN passes through them all, and no
// result depends on a NaN's sign or payload, which differ between processors.
#ifndef FGC_FORMULA_LANE_FUNCTIONS_H
#define FGC_FORMULA_LANE_FUNCTIONS_H

#include "base/lane_maths.h"

// Whole exponents up to this are worked out by multiplying, which is exact where it can be.
enum {
  FGC_MOST_MULTIPLIED_POWER = 64
};

#define FGC_NAN __builtin_nanf("")
#define FGC_INFINITY __builtin_inff()

FGC_INLINE lane_mask is_nan(lanes x) {
  return x != x; // NOLINT(misc-redundant-expression)
}

FGC_INLINE lanes truth_of(lane_mask holds) {
  return lanes_where(holds, lanes_of(1));
}

// A mask's bits are those of a NaN.
FGC_INLINE lanes spoiled(lane_mask where, lanes value) {
  return (lanes)((lane_ints)value | where);
}

FGC_INLINE lanes formula_min(lanes a, lanes b) {
  return spoiled(is_nan(b), lanes_min(a, b));
}

FGC_INLINE lanes formula_max(lanes a, lanes b) {
  return spoiled(is_nan(b), lanes_max(a, b));
}

FGC_INLINE lanes formula_sign(lanes x) {
  return spoiled(is_nan(x), truth_of(x > 0) - truth_of(x < 0));
}

// From 2²³ up a float has no fraction, so adding that much rounds, and larger ones are whole.
FGC_INLINE lanes formula_floor(lanes x) {
  const float whole = 0x1p23F;
  lanes shift = lanes_select(x < 0, lanes_of(-whole), lanes_of(whole));
  lanes nearest = lanes_select(lanes_abs(x) < whole, (x + shift) - shift, x);
  return nearest - truth_of(nearest > x);
}

// A quotient that rounds up to a whole number would leave a remainder of the wrong sign.
FGC_INLINE lanes formula_mod(lanes x, lanes divisor) {
  lanes rest = x - divisor * formula_floor(x / divisor);
  return rest + lanes_where(rest * divisor < 0, divisor);
}

// lanes_exp stops at ±87. Below that the answer is 0, and above it a second factor finishes it.
FGC_INLINE lanes formula_exp(lanes x) {
  const float reach = 87;
  lanes value = lanes_where(~(x < -reach), lanes_exp(x));
  if (lanes_any(x > reach)) {
    value = lanes_select(x > reach, value * lanes_exp(x - reach), value);
  }
  return value;
}

// Numbers too small to be normal count as 0.
FGC_INLINE lanes formula_log(lanes x) {
  lanes value = lanes_select(x < __FLT_MIN__, lanes_of(-FGC_INFINITY), lanes_log(x));
  return spoiled(x < 0, lanes_select(lanes_finite(x), value, x));
}

// By repeated squaring, in the order that the compiler uses for a constant exponent.
FGC_INLINE lanes whole_power(lanes base, lanes exponent) {
  lane_ints bits = (lane_ints)(lanes_abs(exponent) + FGC_ROUNDING_SHIFT);
  lanes product = lanes_of(1);
#pragma GCC unroll 1
  for (int bit = 1; bit <= FGC_MOST_MULTIPLIED_POWER; bit *= 2) {
    product = lanes_select((bits & bit) != 0, product * base, product);
    base *= base;
  }
  return lanes_select(exponent < 0, 1 / product, product);
}

FGC_INLINE lanes formula_power(lanes base, lanes exponent) {
  lanes value = formula_exp(exponent * formula_log(lanes_abs(base)));
  lane_mask whole = formula_floor(exponent) == exponent;
  if (lanes_any(whole)) {
    lane_mask odd = formula_floor(exponent * 0.5F) != exponent * 0.5F;
    value = lanes_select(odd & whole & (base < 0), -value, value);
    lane_mask small = whole & (lanes_abs(exponent) <= (float)FGC_MOST_MULTIPLIED_POWER);
    value = lanes_select(small, whole_power(base, exponent), value);
  }
  return spoiled(~whole & (base < 0), value);
}

// Beyond some ten thousand turns, lanes_direction needs its angle wrapped first.
FGC_INLINE lane_vector formula_direction(lanes angle) {
  lane_mask huge = lanes_abs(angle) > LITERAL(1e5F);
  if (lanes_any(huge)) {
    angle = lanes_select(huge, lanes_wrap_angle(angle), angle);
  }
  return lanes_direction(angle);
}

// Near zero the quotient would lose its digits, so the Taylor series takes over.
FGC_INLINE lanes formula_tanh(lanes x) {
  lanes decay = lanes_exp(-2 * lanes_abs(x));
  lanes size = (1 - decay) / (1 + decay);
  lanes square = x * x;
  lanes series = 1 + square * (-1.0F / 3 + square * (2.0F / 15 + square * (-17.0F / 315)));
  return lanes_select(lanes_abs(x) < 0.2F, x * series, lanes_select(x < 0, -size, size));
}

// For a slope from 0 to 1. Those above tan(π/8) are measured from the diagonal, which brings them
// within reach of the Taylor series.
FGC_INLINE lanes arc_tangent(lanes slope) {
  lane_mask steep = slope > 0.41421356F;
  lanes x = lanes_select(steep, (slope - 1) / (slope + 1), slope);
  lanes square = x * x;
  lanes tail = 1.0F / 9 - square * (1.0F / 11 - square * (1.0F / 13 - square * (1.0F / 15)));
  lanes series =
      1 - square * (1.0F / 3 - square * (1.0F / 5 - square * (1.0F / 7 - square * tail)));
  return x * series + lanes_where(steep, lanes_of((float)(FGC_PI / 4)));
}

FGC_INLINE lanes formula_atan2(lanes y, lanes x) {
  lanes rise = lanes_abs(y);
  lanes run = lanes_abs(x);
  lanes longer = formula_max(rise, run);
  lanes angle = arc_tangent(lanes_where(longer != 0, lanes_min(rise, run) / longer));
  angle = lanes_select(rise > run, (float)(FGC_PI / 2) - angle, angle);
  angle = lanes_select(x < 0, (float)FGC_PI - angle, angle);
  return lanes_select(y < 0, -angle, angle);
}

FGC_INLINE lanes formula_outside(lanes x, lanes low, lanes high) {
  return lanes_positive_part(formula_max(low - x, x - high));
}

// Past five margins it is under 10⁻²⁵, and is made 0 before it breeds slow denormal numbers.
FGC_INLINE lanes formula_falloff(lanes distance, lanes margin) {
  lanes margins = lanes_where(distance != 0, distance / margin);
  lanes square = margins * margins;
  lane_mask far = square > LITERAL(25);
  if (!lanes_any(~far)) {
    return lanes_of(0);
  }
  return lanes_where(~far, lanes_exp(square * LITERAL(-2.30258509F)));
}

#endif
