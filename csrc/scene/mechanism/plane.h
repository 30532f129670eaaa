// Points and frames in double precision, for the compiler.
#ifndef FGC_SCENE_MECHANISM_PLANE_H
#define FGC_SCENE_MECHANISM_PLANE_H

#include "scene/arena/polygon.h"

typedef struct {
  double x, y;
} fgc_place;

typedef struct {
  fgc_place origin;
  double angle;
} fgc_frame;

static inline fgc_place place_of(const fgc_value *point) {
  return (fgc_place){point->x, point->y};
}

static inline fgc_place place_named(const fgc_value *object, const char *name) {
  return place_of(fgc_member(object, name));
}

static inline fgc_point place_rounded(fgc_place place) {
  return (fgc_point){(float)place.x, (float)place.y};
}

// start + direction × amount
static inline fgc_place place_advance(fgc_place start, fgc_place direction, double amount) {
  return (fgc_place){start.x + direction.x * amount, start.y + direction.y * amount};
}

static inline fgc_place place_subtract(fgc_place a, fgc_place b) {
  return (fgc_place){a.x - b.x, a.y - b.y};
}

static inline fgc_place place_scale(fgc_place place, double factor) {
  return (fgc_place){place.x * factor, place.y * factor};
}

static inline double place_dot(fgc_place a, fgc_place b) {
  return a.x * b.x + a.y * b.y;
}

static inline double place_cross(fgc_place a, fgc_place b) {
  return a.x * b.y - a.y * b.x;
}

static inline double place_distance(fgc_place a, fgc_place b) {
  return fgc_length(a.x - b.x, a.y - b.y);
}

// The unit vector to the right of the way from `start` to `end`.
static inline fgc_place place_normal(fgc_place start, fgc_place end) {
  return place_scale((fgc_place){end.y - start.y, start.x - end.x}, 1 / place_distance(start, end));
}

static inline fgc_place place_rotate(fgc_place place, double angle) {
  double cosine = fgc_cos(angle);
  double sine = fgc_sin(angle);
  return (fgc_place){place.x * cosine - place.y * sine, place.x * sine + place.y * cosine};
}

// Of a body, a box or a wheel, as authored.
static inline fgc_frame frame_of(const fgc_value *object) {
  return (fgc_frame){place_named(object, "position"), fgc_number_of(object, "angle")};
}

static inline fgc_place place_out_of(fgc_frame frame, fgc_place local) {
  return place_advance(frame.origin, place_rotate(local, frame.angle), 1);
}

static inline fgc_place place_into(fgc_frame frame, fgc_place outer) {
  return place_rotate(place_subtract(outer, frame.origin), -frame.angle);
}

#endif
