// Checks each authored hull, and leaves it counterclockwise with true corners only.
#include "scene/arena/polygon.h"
#include "scene/stages.h"

// The sine of a turn too slight to be a corner: decimals cannot put three points exactly in line.
static const double STRAIGHT = 1e-6;

// m². A thirtieth of the smallest circle's; edges of less are lost in single precision.
static const double LEAST_AREA = 1e-5;

// The sine of the turn from the edge a→b towards the point c.
static double turn(const fgc_value *a, const fgc_value *b, const fgc_value *c) {
  double cross = (b->x - a->x) * (c->y - b->y) - (b->y - a->y) * (c->x - b->x);
  return cross / (fgc_length(b->x - a->x, b->y - a->y) * fgc_length(c->x - b->x, c->y - b->y));
}

static double corner_turn(const fgc_value *hull, int i) {
  return turn(fgc_vertex(hull, i - 1), fgc_vertex(hull, i), fgc_vertex(hull, i + 1));
}

// A dent turns the wrong way. A star or a double loop turns the right way throughout, yet has a
// vertex on the outer side of some edge, or on top of another, which makes the turn NaN.
static const fgc_value *find_fault(const fgc_value *hull, double winding) {
  for (int i = 0; i < hull->count; i++) {
    if (corner_turn(hull, i) * winding < -STRAIGHT) {
      return hull->members[i];
    }
  }
  for (int i = 0; i < hull->count; i++) {
    for (int j = i + 2; j < i + hull->count; j++) {
      double sine = turn(fgc_vertex(hull, i), fgc_vertex(hull, i + 1), fgc_vertex(hull, j));
      if (!(sine * winding >= -STRAIGHT * FGC_MAX_HULL_VERTICES)) {
        return fgc_vertex(hull, j);
      }
    }
  }
  return NULL;
}

static void drop_straight_corners(fgc_value *hull) {
  for (int i = hull->count - 1; i >= 0 && hull->count > 3; i--) {
    if (corner_turn(hull, i) <= STRAIGHT) {
      hull->count--;
      for (int j = i; j < hull->count; j++) {
        hull->members[j] = hull->members[j + 1];
      }
    }
  }
}

static bool surrounds_origin(const fgc_value *hull) {
  const fgc_value origin = {0};
  for (int i = 0; i < hull->count; i++) {
    if (turn(fgc_vertex(hull, i), fgc_vertex(hull, i + 1), &origin) < -STRAIGHT) {
      return false;
    }
  }
  return true;
}

static void check_hull(fgc_value *hull) {
  if (!fgc_present(hull) || !fgc_check_repeats(hull)) {
    return;
  }
  double area = fgc_signed_area(hull);
  double winding = area < 0 ? -1 : 1;
  const fgc_value *fault = find_fault(hull, winding);
  if (fault) {
    fgc_complain(hull, "not_convex", "must be convex, and is not at vertex %d, [%g, %g]",
                 fault->index, fault->x, fault->y);
    return;
  }
  if (area * winding < LEAST_AREA) {
    fgc_complain(hull, "no_area",
                 "must enclose at least %g m²; its points lie in a line or are too close",
                 LEAST_AREA);
    return;
  }
  fgc_normalise_polygon(hull, area < 0);
  drop_straight_corners(hull);
  if (!surrounds_origin(hull)) {
    fgc_warn(hull, "off_centre",
             "does not surround [0, 0]; a hull's points are offsets from its body");
  }
}

bool fgc_check_hulls(fgc_value *root) {
  const fgc_value *types = fgc_member(root, "agent_types");
  for (int i = 0; i < types->count; i++) {
    check_hull(fgc_member(fgc_member(types->members[i], "physics"), "vertices"));
  }
  const fgc_value *bodies = fgc_member(root, "bodies");
  for (int i = 0; i < bodies->count; i++) {
    check_hull(fgc_member(bodies->members[i], "vertices"));
  }
  return fgc_compiler_ok(root->compiler);
}
