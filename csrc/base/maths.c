// Each function reduces its argument to a small interval and sums a Taylor series there, using only
// the operations that IEEE 754 rounds exactly.
#include "base/maths.h"

#include <string.h>

// Each constant is split so that its leading part times a whole number is exact.
static const double half_pi_leading = 1.57079632673412561417;
static const double half_pi_trailing = 6.07710050650619224932e-11;
static const double log_two_leading = 6.93147180369123816490e-01;
static const double log_two_trailing = 1.90821492927058770002e-10;

static double nearest_whole(double value) {
  // At this size a double has no fraction, so the sum rounds.
  const double shift = 0x1.8p52;
  return (value + shift) - shift;
}

// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): cos x for n = 1, and sin x / x for n = 2.
static double alternating_series(double x, int first) {
  double sum = 1;
  for (int n = first + 16; n >= first; n -= 2) {
    sum = 1 - x * x / (n * (n + 1)) * sum;
  }
  return sum;
}

static double sine_after_quarter_turns(double angle, int more_turns) {
  if (!(__builtin_fabs(angle) < 1e15)) {
    return __builtin_nan("");
  }
  double turns = nearest_whole(angle * (2 / FGC_PI));
  double rest = (angle - turns * half_pi_leading) - turns * half_pi_trailing;
  uint64_t quadrant = (uint64_t)((int64_t)turns + more_turns);
  double value = quadrant & 1 ? alternating_series(rest, 1) : rest * alternating_series(rest, 2);
  return quadrant & 2 ? -value : value;
}

double fgc_sin(double angle) {
  return sine_after_quarter_turns(angle, 0);
}

double fgc_cos(double angle) {
  return sine_after_quarter_turns(angle, 1);
}

double fgc_tan(double angle) {
  return fgc_sin(angle) / fgc_cos(angle);
}

// x (1 + s/3 + s²/5 + ...): atanh x for s = x², and atan x for s = -x². For |x| up to 0.2.
static double odd_series(double x, double signed_square) {
  double sum = 0;
  for (int n = 23; n >= 1; n -= 2) {
    sum = 1.0 / n + signed_square * sum;
  }
  return x * sum;
}

// For a slope from 0 to 1. Halving the angle twice brings it into the series' range.
static double arc_tangent(double slope) {
  for (int halving = 0; halving < 2; halving++) {
    slope /= 1 + __builtin_sqrt(1 + slope * slope);
  }
  return 4 * odd_series(slope, -slope * slope);
}

double fgc_atan2(double y, double x) {
  double rise = __builtin_fabs(y);
  double run = __builtin_fabs(x);
  if (rise == 0 && run == 0) {
    return 0;
  }
  double angle = rise <= run ? arc_tangent(rise / run) : FGC_PI / 2 - arc_tangent(run / rise);
  if (x < 0) {
    angle = FGC_PI - angle;
  }
  return y < 0 ? -angle : angle;
}

static double power_of_two(int exponent) {
  uint64_t bits = (uint64_t)(exponent + 1023) << 52;
  double power = 0;
  memcpy(&power, &bits, sizeof power);
  return power;
}

double fgc_exp(double x) {
  if (x < -746) {
    return 0;
  }
  if (!(x < 710)) {
    return x * __builtin_inf();
  }
  double doublings = nearest_whole(x / (log_two_leading + log_two_trailing));
  double rest = (x - doublings * log_two_leading) - doublings * log_two_trailing;
  double sum = 1;
  for (int n = 13; n >= 1; n--) {
    sum = 1 + rest / n * sum;
  }
  // In two factors, because either end of the range is beyond one double's exponent.
  int half = (int)doublings / 2;
  return sum * power_of_two(half) * power_of_two((int)doublings - half);
}

double fgc_log(double x) {
  if (!(x > 0)) {
    return x == 0 ? -__builtin_inf() : __builtin_nan("");
  }
  if (x > __DBL_MAX__) {
    return x;
  }
  int exponent = x < __DBL_MIN__ ? -64 : 0;
  x *= power_of_two(-exponent);
  uint64_t bits = 0;
  memcpy(&bits, &x, sizeof bits);
  exponent += (int)(bits >> 52) - 1023;
  bits = (bits & ((UINT64_C(1) << 52) - 1)) | UINT64_C(1023) << 52;
  memcpy(&x, &bits, sizeof x);
  if (x * x > 2) {
    x /= 2;
    exponent++;
  }
  double ratio = (x - 1) / (x + 1);
  double fraction = 2 * odd_series(ratio, ratio * ratio);
  return exponent * log_two_leading + (fraction + exponent * log_two_trailing);
}

double fgc_pow(double base, double exponent) {
  return exponent == 0 ? 1 : fgc_exp(exponent * fgc_log(base));
}
