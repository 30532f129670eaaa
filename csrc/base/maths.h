// Scalar arithmetic that gives the same bits on every build. The transcendental functions are
// declared in api/base.h.
#ifndef FGC_BASE_MATHS_H
#define FGC_BASE_MATHS_H

#include "api/base.h"

#define FGC_PI 3.14159265358979323846

// Unlike fminf and fmaxf, these are defined for zeros of either sign.
static inline float fgc_min(float a, float b) {
  return b < a ? b : a;
}

static inline float fgc_max(float a, float b) {
  return a < b ? b : a;
}

// NaN becomes `low`, so the result is safe to convert to an index.
static inline float fgc_clamp(float value, float low, float high) {
  return fgc_min(fgc_max(low, value), high);
}

static inline int fgc_min_int(int a, int b) {
  return b < a ? b : a;
}

static inline int fgc_max_int(int a, int b) {
  return a < b ? b : a;
}

static inline float fgc_abs(float value) {
  return __builtin_fabsf(value);
}

// IEEE 754 rounds square roots exactly, so the processor's own is portable.
static inline float fgc_sqrt(float value) {
  return __builtin_sqrtf(value);
}

static inline bool fgc_is_finite(float value) {
  return fgc_abs(value) <= __FLT_MAX__;
}

typedef struct {
  float x, y;
} fgc_point;

static inline fgc_point fgc_point_add(fgc_point a, fgc_point b) {
  return (fgc_point){a.x + b.x, a.y + b.y};
}

static inline fgc_point fgc_point_subtract(fgc_point a, fgc_point b) {
  return (fgc_point){a.x - b.x, a.y - b.y};
}

static inline fgc_point fgc_point_scale(fgc_point point, float factor) {
  return (fgc_point){point.x * factor, point.y * factor};
}

static inline float fgc_point_dot(fgc_point a, fgc_point b) {
  return a.x * b.x + a.y * b.y;
}

static inline float fgc_point_cross(fgc_point a, fgc_point b) {
  return a.x * b.y - a.y * b.x;
}

static inline float fgc_point_length(fgc_point point) {
  return fgc_sqrt(fgc_point_dot(point, point));
}

static inline float fgc_point_distance(fgc_point a, fgc_point b) {
  return fgc_point_length(fgc_point_subtract(a, b));
}

#endif
