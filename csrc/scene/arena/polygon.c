#include "scene/arena/polygon.h"

bool fgc_check_repeats(const fgc_value *polygon) {
  for (int i = 0; i < polygon->count; i++) {
    const fgc_value *point = fgc_vertex(polygon, i);
    const fgc_value *next = fgc_vertex(polygon, i + 1);
    if ((float)point->x == (float)next->x && (float)point->y == (float)next->y) {
      return fgc_refuse(next, "repeated_vertex", "it must differ from its neighbour %s",
                        fgc_path(point));
    }
  }
  return true;
}

static double cross(const fgc_value *a, const fgc_value *b) {
  return a->x * b->y - a->y * b->x;
}

static double dot(const fgc_value *a, const fgc_value *b) {
  return a->x * b->x + a->y * b->y;
}

double fgc_signed_area(const fgc_value *polygon) {
  double doubled = 0;
  for (int i = 0; i < polygon->count; i++) {
    doubled += cross(fgc_vertex(polygon, i), fgc_vertex(polygon, i + 1));
  }
  return doubled / 2;
}

static void reverse_span(fgc_value **first, fgc_value **end) {
  while (first + 1 < end) {
    fgc_value *held = *first;
    *first++ = *--end;
    *end = held;
  }
}

void fgc_normalise_polygon(fgc_value *polygon, bool reverse) {
  fgc_value **first = polygon->members;
  fgc_value **end = first + polygon->count;
  if (reverse) {
    reverse_span(first, end);
  }
  fgc_value **least = first;
  for (fgc_value **point = first; point < end; point++) {
    bool level = (*point)->x == (*least)->x;
    if (level ? (*point)->y < (*least)->y : (*point)->x < (*least)->x) {
      least = point;
    }
  }
  // Three reversals rotate a list in place.
  reverse_span(first, least);
  reverse_span(least, end);
  reverse_span(first, end);
}

// The triangle (origin, a, b) has area a×b / 2, and second moment a×b (a·a + a·b + b·b) / 12.
double fgc_hull_inertia(const fgc_value *hull) {
  double moment = 0;
  for (int i = 0; i < hull->count; i++) {
    const fgc_value *a = fgc_vertex(hull, i);
    const fgc_value *b = fgc_vertex(hull, i + 1);
    moment += cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b)) / 12;
  }
  return moment / fgc_signed_area(hull);
}

double fgc_hull_radius(const fgc_value *hull) {
  double radius = 0;
  for (int i = 0; i < hull->count; i++) {
    double distance = fgc_length(hull->members[i]->x, hull->members[i]->y);
    radius = distance > radius ? distance : radius;
  }
  return radius;
}
