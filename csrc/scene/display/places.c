#include "scene/display/places.h"

#include <string.h>

#include "scene/problem/formulas.h"

// More chains than this would bury a mechanism in its own futures.
enum {
  MOST_CHAIN_ENDS = 4
};

static const fgc_value *body_at(const fgc_build *build, int body) {
  return fgc_setting_item(build->compiler.root, "bodies", body);
}

// A point on a body also answers to "body.point".
static bool is_called(const fgc_build *build, const fgc_named *thing, const char *name) {
  bool on_body = thing->kind == FGC_NAME_POINT && thing->index >= 0;
  const char *owner = on_body ? fgc_member(body_at(build, thing->index), "name")->text : NULL;
  size_t length = owner ? strlen(owner) : 0;
  bool prefixed = owner && strncmp(name, owner, length) == 0 && name[length] == '.';
  return strcmp(name, thing->name) == 0 ||
         (prefixed && strcmp(name + length + 1, thing->name) == 0);
}

static const fgc_named *find(const fgc_build *build, const char *name, fgc_name_kind kind) {
  const fgc_formulas *formulas = build->scene->formulas;
  for (int i = 0; i < formulas->name_count; i++) {
    if (formulas->names[i].kind == kind && is_called(build, &formulas->names[i], name)) {
      return &formulas->names[i];
    }
  }
  return NULL;
}

static int list_named(const fgc_build *build, const fgc_value *names, bool moving,
                      fgc_site *places) {
  int count = 0;
  for (int i = 0; i < names->count; i++) {
    const fgc_value *name = names->members[i];
    const fgc_named *thing = find(build, name->text, FGC_NAME_BODY);
    thing = thing ? thing : find(build, name->text, FGC_NAME_POINT);
    if (thing && (thing->index >= 0 || !moving)) {
      places[count++] = (fgc_site){thing->index, thing->place};
    } else {
      fgc_warn(name, "unknown_place", "is %s, which names no body and no point%s", fgc_shown(name),
               moving ? " on one" : "");
    }
  }
  return count;
}

static fgc_point point_of(const fgc_value *value) {
  return (fgc_point){(float)value->x, (float)value->y};
}

// The corner of a body's shapes that is farthest from a pivot, or else its origin.
static fgc_point far_end(const fgc_value *body, fgc_point pivot) {
  const fgc_value *shapes = fgc_member(body, "shapes");
  fgc_point end = {0, 0};
  for (int i = 0; i < shapes->count; i++) {
    const fgc_value *outline = fgc_member(shapes->members[i], "outline");
    for (int j = 0; j < outline->count; j++) {
      fgc_point corner = point_of(outline->members[j]);
      end = fgc_point_distance(corner, pivot) > fgc_point_distance(end, pivot) ? corner : end;
    }
  }
  return end;
}

// The last joint of a body that carries no other; else NULL.
static const fgc_value *ending_joint(const fgc_value *joints, int body) {
  const fgc_value *last = NULL;
  for (int i = 0; i < joints->count; i++) {
    if (fgc_setting_integer(joints->members[i], "parent_index") == body) {
      return NULL;
    }
    last =
        fgc_setting_integer(joints->members[i], "body_index") == body ? joints->members[i] : last;
  }
  return last;
}

static int list_chain_ends(const fgc_build *build, fgc_site *places) {
  const fgc_value *joints = fgc_member(build->compiler.root, "joints");
  int count = 0;
  for (int body = 0; body < build->scene->body_count && count < MOST_CHAIN_ENDS; body++) {
    const fgc_value *joint = ending_joint(joints, body);
    if (!joint) {
      continue;
    }
    places[count] = (fgc_site){.body = body};
    if (strcmp(fgc_setting_text(joint, "kind"), "hinge") == 0) {
      places[count].point = far_end(body_at(build, body), point_of(fgc_member(joint, "anchor")));
    }
    count++;
  }
  return count;
}

static int list_traces(const fgc_build *build, const fgc_value *names, fgc_site *places) {
  const fgc_scene *scene = build->scene;
  int named = list_named(build, names, true, places);
  if (named > 0) {
    return named;
  }
  for (int i = 0; i < scene->vehicle_count; i++) {
    places[i] = (fgc_site){.body = scene->vehicles[i].body};
  }
  return scene->vehicle_count > 0 ? scene->vehicle_count : list_chain_ends(build, places);
}

static int list_marks(const fgc_build *build, const fgc_value *names, fgc_site *places) {
  if (names->origin == FGC_AUTHORED) {
    return list_named(build, names, false, places);
  }
  const fgc_value *points = fgc_member(build->compiler.root, "points");
  for (int i = 0; i < points->count; i++) {
    places[i] = (fgc_site){-1, point_of(points->members[i])};
  }
  return points->count;
}

bool fgc_build_places(fgc_build *build) {
  fgc_scene *scene = build->scene;
  const fgc_value *presentation = fgc_member(build->compiler.root, "presentation");
  const fgc_value *marked = fgc_member(presentation, "mark");
  const fgc_value *followed = fgc_member(fgc_member(presentation, "camera"), "follow");
  int most_traces = fgc_max_int(scene->vehicle_count, FGC_MOST_NAMED_TRACES);
  int most_marks = marked->count + fgc_member(build->compiler.root, "points")->count;
  scene->traces = fgc_scene_memory(build, most_traces, sizeof(fgc_site));
  scene->marks = fgc_scene_memory(build, most_marks, sizeof(fgc_site));
  if (!fgc_compiler_ok(&build->compiler)) {
    return false;
  }
  scene->trace_count = list_traces(build, fgc_member(presentation, "trace"), scene->traces);
  scene->mark_count = list_marks(build, marked, scene->marks);
  if (fgc_present(followed) && !find(build, followed->text, FGC_NAME_BODY)) {
    fgc_warn(followed, "unknown_place", "is %s, which names no body", fgc_shown(followed));
  }
  return true;
}

static void write_places(fgc_text *out, const char *key, const fgc_site *places, int count) {
  fgc_write_key(out, key);
  fgc_write(out, "[");
  for (int i = 0; i < count; i++) {
    fgc_write_comma(out);
    fgc_write_format(out, "{\"body\":%d,\"point\":[%g,%g]}", places[i].body, places[i].point.x,
                     places[i].point.y);
  }
  fgc_write(out, "]");
}

void fgc_describe_places(fgc_text *out, const fgc_scene *scene) {
  write_places(out, "traces", scene->traces, scene->trace_count);
  write_places(out, "marks", scene->marks, scene->mark_count);
}
