// A corner that points inwards always sees another corner across the inside. Cutting there gives
// two smaller polygons, and so on until none has such a corner.
#include "scene/mechanism/split.h"

// The sine of a turn too slight to be a corner: decimals cannot put three points exactly in line.
static const double STRAIGHT = 1e-6;

static const double LONGER_THAN_ANY_CUT = 1e5; // m

fgc_outline fgc_outline_of(const fgc_value *list) {
  fgc_outline outline = {.count = list->count};
  for (int i = 0; i < list->count; i++) {
    outline.points[i] = place_of(list->members[i]);
  }
  return outline;
}

// 1 if c is to the left of the line from a to b, -1 if to its right, and 0 if on it.
static int side_of(fgc_place a, fgc_place b, fgc_place c) {
  double cross = place_cross(place_subtract(b, a), place_subtract(c, b));
  double least = STRAIGHT * place_distance(a, b) * place_distance(b, c);
  return (cross > least) - (cross < -least);
}

static bool lies_on(fgc_place a, fgc_place b, fgc_place point) {
  return side_of(a, b, point) == 0 &&
         place_dot(place_subtract(a, point), place_subtract(b, point)) <= 0;
}

static bool segments_meet(fgc_place a, fgc_place b, fgc_place c, fgc_place d) {
  bool cross = side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0;
  return cross || lies_on(a, b, c) || lies_on(a, b, d) || lies_on(c, d, a) || lies_on(c, d, b);
}

// Whether the segment between two corners meets a side that ends at neither.
static bool is_blocked(const fgc_outline *outline, int from, int to) {
  for (int i = 0; i < outline->count; i++) {
    int next = (i + 1) % outline->count;
    bool adjoins = i == from || i == to || next == from || next == to;
    if (!adjoins && segments_meet(outline->points[from], outline->points[to], outline->points[i],
                                  outline->points[next])) {
      return true;
    }
  }
  return false;
}

int fgc_find_crossing(const fgc_outline *outline) {
  for (int i = 0; i < outline->count; i++) {
    if (is_blocked(outline, i, (i + 1) % outline->count)) {
      return i;
    }
  }
  return -1;
}

static int turn_at(const fgc_outline *outline, int corner) {
  return side_of(fgc_outline_point(outline, corner - 1), outline->points[corner],
                 fgc_outline_point(outline, corner + 1));
}

static void drop_straight_corners(fgc_outline *outline) {
  for (int i = outline->count - 1; i >= 0 && outline->count > 3; i--) {
    if (turn_at(outline, i) == 0) {
      outline->count--;
      for (int j = i; j < outline->count; j++) {
        outline->points[j] = outline->points[j + 1];
      }
    }
  }
}

// The nearest corner that the dent sees, taking first those whose cut leaves no dent there; or -1.
static int choose_cut(const fgc_outline *outline, int dent) {
  fgc_place here = outline->points[dent];
  int chosen = -1;
  double least_cost = __builtin_inf();
  for (int step = 2; step < outline->count - 1; step++) {
    int corner = (dent + step) % outline->count;
    fgc_place there = outline->points[corner];
    int before = side_of(fgc_outline_point(outline, dent - 1), here, there);
    int after = side_of(here, fgc_outline_point(outline, dent + 1), there);
    bool mends = before >= 0 && after >= 0;
    double cost = place_distance(here, there) + (mends ? 0 : LONGER_THAN_ANY_CUT);
    if ((before > 0 || after > 0) && cost < least_cost && !is_blocked(outline, dent, corner)) {
      least_cost = cost;
      chosen = corner;
    }
  }
  return chosen;
}

static fgc_outline part_between(const fgc_outline *outline, int first, int last) {
  fgc_outline part = {.count = (last - first + outline->count) % outline->count + 1};
  for (int i = 0; i < part.count; i++) {
    part.points[i] = fgc_outline_point(outline, first + i);
  }
  return part;
}

void fgc_split_outline(fgc_outline outline, fgc_piece_receiver *receive, void *context) {
  drop_straight_corners(&outline);
  for (int dent = 0; outline.count > 3 && dent < outline.count; dent++) {
    int cut = turn_at(&outline, dent) < 0 ? choose_cut(&outline, dent) : -1;
    if (cut >= 0) {
      fgc_split_outline(part_between(&outline, dent, cut), receive, context);
      fgc_split_outline(part_between(&outline, cut, dent), receive, context);
      return;
    }
  }
  receive(context, &outline);
}
