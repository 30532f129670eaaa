// Every kind of shape is an outline grown by a radius. This derives the two.
#include "scene/mechanism/split.h"
#include "scene/mechanism/stages.h"
#include "scene/reading/read.h"

static const double LEAST_SIZE = 0.0001; // m

static const struct {
  const char *kind;
  const char *fields; // those that it reads, of the ones that not all kinds do
  double radius;
} kinds[] = {
    {"circle", "position", 0.5},
    {"capsule", "from to", 0.1},
    {"box", "position angle size", 0},
    {"polygon", "vertices", 0},
};

static int kind_of(const fgc_value *shape) {
  int kind = 0;
  while (!fgc_kind_is(shape, kinds[kind].kind)) {
    kind++;
  }
  return kind;
}

static void warn_of_unread_fields(const fgc_value *shape, int kind) {
  static const char *const names[] = {"position", "angle", "size", "from", "to", "vertices"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    const fgc_value *value = fgc_member(shape, names[i]);
    if (value->origin == FGC_AUTHORED && !strstr(kinds[kind].fields, names[i])) {
      fgc_warn(value, "ignored_field", "has no effect on a shape whose kind is \"%s\"",
               kinds[kind].kind);
    }
  }
}

static fgc_outline outline_box(const fgc_value *shape) {
  fgc_place half = place_scale(place_named(shape, "size"), 0.5);
  fgc_outline outline = {
      {{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}, 4};
  for (int i = 0; i < outline.count; i++) {
    outline.points[i] = place_out_of(frame_of(shape), outline.points[i]);
  }
  return outline;
}

static bool check_polygon(fgc_value *vertices) {
  if (!fgc_present(vertices)) {
    return fgc_complain(vertices, "missing", "is missing; a polygon needs 3 to %d points",
                        FGC_MOST_SHAPE_VERTICES);
  }
  if (!fgc_check_repeats(vertices)) {
    return false;
  }
  fgc_outline outline = fgc_outline_of(vertices);
  int side = fgc_find_crossing(&outline);
  if (side >= 0) {
    return fgc_complain(vertices, "crosses_itself",
                        "must not cross or touch itself, and does on the side from vertex %d",
                        side);
  }
  double area = fgc_signed_area(vertices);
  if (__builtin_fabs(area) < LEAST_SIZE * LEAST_SIZE) {
    return fgc_complain(vertices, "no_area", "encloses nothing: its points lie in a line");
  }
  fgc_normalise_polygon(vertices, area < 0);
  return true;
}

// Empty after an error.
static fgc_outline outline_shape(const fgc_value *shape) {
  if (fgc_kind_is(shape, "box")) {
    return outline_box(shape);
  }
  if (fgc_kind_is(shape, "polygon")) {
    fgc_value *vertices = fgc_member(shape, "vertices");
    return check_polygon(vertices) ? fgc_outline_of(vertices) : (fgc_outline){0};
  }
  if (fgc_kind_is(shape, "circle")) {
    return (fgc_outline){{place_named(shape, "position")}, 1};
  }
  fgc_place from = place_named(shape, "from");
  fgc_place to = place_named(shape, "to");
  return (fgc_outline){{from, to}, place_distance(from, to) < LEAST_SIZE ? 1 : 2};
}

static void derive_shape(fgc_value *shape) {
  int kind = kind_of(shape);
  warn_of_unread_fields(shape, kind);
  fgc_derive_number(shape, "radius", kinds[kind].radius);
  if (kinds[kind].radius > 0 && fgc_number_of(shape, "radius") < LEAST_SIZE) {
    fgc_refuse(fgc_member(shape, "radius"), "out_of_range", "a %s needs at least %g m",
               kinds[kind].kind, LEAST_SIZE);
  }
  fgc_outline outline = outline_shape(shape);
  fgc_value **points = fgc_extend_list(fgc_member(shape, "outline"), outline.count);
  for (int i = 0; points && i < outline.count; i++) {
    points[i]->x = outline.points[i].x;
    points[i]->y = outline.points[i].y;
  }
}

static void derive_shapes(const fgc_value *body) {
  const fgc_value *shapes = fgc_member(body, "shapes");
  for (int i = 0; i < shapes->count && !fgc_compiler_done(body->compiler); i++) {
    derive_shape(shapes->members[i]);
  }
}

// This comes before inheritance, so that a type's shapes are derived once.
bool fgc_outline_shapes(fgc_value *root) {
  const fgc_value *types = fgc_member(root, "agent_types");
  for (int i = 0; i < types->count; i++) {
    derive_shapes(fgc_member(types->members[i], "physics"));
  }
  const fgc_value *bodies = fgc_member(root, "bodies");
  for (int i = 0; i < bodies->count; i++) {
    derive_shapes(bodies->members[i]);
  }
  return fgc_compiler_ok(root->compiler);
}
