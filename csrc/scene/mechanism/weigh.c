// A body's mass, centre of mass and inertia, from its shapes at one density. A shape is the sum of
// its outline's inside, a strip along each side, and a sector at each corner.
#include "scene/mechanism/split.h"
#include "scene/mechanism/stages.h"

// The integrals of 1, of r and of r · r over a region, with r from the body's origin.
typedef struct {
  double area;
  fgc_place first;
  double second;
} moments;

// Adds a part whose own moments are taken about the point `about`.
static void add_part(moments *sum, moments part, fgc_place about) {
  sum->area += part.area;
  sum->first = place_advance(place_advance(sum->first, part.first, 1), about, part.area);
  sum->second +=
      part.second + 2 * place_dot(about, part.first) + part.area * place_dot(about, about);
}

// The triangle of a side and the origin, and the strip outside that side.
static void add_side(moments *sum, fgc_place a, fgc_place b, double radius) {
  fgc_place middle = place_scale(place_advance(a, b, 1), 0.5);
  double area = place_cross(a, b) / 2;
  double second = area * (place_dot(a, a) + place_dot(a, b) + place_dot(b, b)) / 6;
  add_part(sum, (moments){area, place_scale(middle, area * 2 / 3), second}, (fgc_place){0, 0});

  double length = place_distance(a, b);
  moments strip = {.area = length * radius};
  strip.second = strip.area * (length * length + radius * radius) / 12;
  add_part(sum, strip, place_advance(middle, place_normal(a, b), radius / 2));
}

// From the unit vector `from` anticlockwise to `to`, which is `angle` on.
static moments sector(fgc_place from, fgc_place to, double angle, double radius) {
  double square = radius * radius;
  fgc_place first = place_scale((fgc_place){to.y - from.y, from.x - to.x}, square * radius / 3);
  return (moments){angle * square / 2, first, angle * square * square / 4};
}

static void add_shape(moments *sum, const fgc_outline *outline, double radius) {
  if (outline->count == 1) {
    fgc_place any = {1, 0};
    add_part(sum, sector(any, any, 2 * FGC_PI, radius), outline->points[0]);
    return;
  }
  for (int i = 0; i < outline->count; i++) {
    fgc_place corner = outline->points[i];
    fgc_place next = fgc_outline_point(outline, i + 1);
    fgc_place before = place_normal(fgc_outline_point(outline, i - 1), corner);
    fgc_place after = place_normal(corner, next);
    double turn = fgc_atan2(place_cross(before, after), place_dot(before, after));
    add_side(sum, corner, next, radius);
    add_part(sum, sector(before, after, outline->count == 2 ? FGC_PI : turn, radius), corner);
  }
}

// Bodies of one type share its nodes, but never one that was left out.
static void derive_centre(fgc_value *body, fgc_place centroid) {
  fgc_value *centre = fgc_member(body, "center_of_mass");
  if (centre->origin != FGC_AUTHORED && fgc_member(body, "inertia")->origin != FGC_AUTHORED) {
    centre->x = centroid.x;
    centre->y = centroid.y;
  }
}

void fgc_weigh_shapes(fgc_value *body) {
  const fgc_value *shapes = fgc_member(body, "shapes");
  moments sum = {0};
  double bound = 0;
  for (int i = 0; i < shapes->count; i++) {
    const fgc_value *points = fgc_member(shapes->members[i], "outline");
    double radius = fgc_number_of(shapes->members[i], "radius");
    double reach = fgc_hull_radius(points) + radius;
    fgc_outline outline = fgc_outline_of(points);
    add_shape(&sum, &outline, radius);
    bound = reach > bound ? reach : bound;
  }
  fgc_place centroid = place_scale(sum.first, 1 / sum.area);
  double unit_inertia = sum.second / sum.area - place_dot(centroid, centroid);
  fgc_set_number(body, "bounding_radius", bound);
  derive_centre(body, centroid);
  fgc_derive_number(body, "mass", fgc_number_of(body, "density") * sum.area);
  fgc_derive_number(body, "inertia", fgc_number_of(body, "mass") * unit_inertia);
}
