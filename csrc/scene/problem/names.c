// Gathers the names that a scene gives to things and values.
#include <stdlib.h>
#include <string.h>

#include "scene/problem/build.h"
#include "scene/problem/scope.h"

const char *const fgc_kind_names[FGC_NAME_KINDS] = {
    [FGC_NAME_PARAMETER] = "parameter", [FGC_NAME_LET] = "let",
    [FGC_NAME_VARIABLE] = "variable",   [FGC_NAME_BODY] = "body",
    [FGC_NAME_JOINT] = "joint",         [FGC_NAME_POINT] = "point",
    [FGC_NAME_ZONE] = "zone",           [FGC_NAME_SENSOR] = "sensor",
};

fgc_named_list fgc_named_list_at(const fgc_scene *scene, int index) {
  const fgc_named_list lists[] = {
      {"bodies", FGC_NAME_BODY, scene->body_count, NULL},
      {"joints", FGC_NAME_JOINT, fgc_joint_count_of(scene), NULL},
      {"bases", FGC_NAME_ZONE, scene->base_count, scene->bases},
      {"gates", FGC_NAME_ZONE, scene->gate_count, scene->gates},
      {"pickups", FGC_NAME_ZONE, scene->pickup_count, scene->pickups},
      {"refineries", FGC_NAME_ZONE, scene->refinery_count, scene->refineries},
      {.key = NULL},
  };
  return lists[index];
}

// Only counts while there is nowhere to put it.
static void add(fgc_build *build, const char *name, fgc_named named) {
  fgc_formulas *formulas = build->scene->formulas;
  if (!name || !*name) {
    return;
  }
  if (formulas->names) {
    named.name = fgc_scene_text(build, name);
    formulas->names[formulas->name_count] = named;
  }
  formulas->name_count++;
}

static void add_values(fgc_build *build, const char *part, fgc_name_kind kind) {
  const fgc_value *values = fgc_problem_part(build->compiler.root, part);
  for (int i = 0; i < values->count; i++) {
    add(build, values->members[i]->key, (fgc_named){.kind = kind, .index = i});
  }
}

static void add_items(fgc_build *build, fgc_named_list list) {
  const fgc_value *items = fgc_member(build->compiler.root, list.key);
  for (int i = 0; i < list.count; i++) {
    // The scene's list of joints has welds too, which have no coordinate.
    int place = list.kind == FGC_NAME_JOINT ? build->scene->mechanism->joints[i].index : i;
    add(build, fgc_member(items->members[place], "name")->text, fgc_item_of(list, i));
  }
}

static int add_points(fgc_build *build, const fgc_value *owner, int body) {
  const fgc_value *points = fgc_member(owner, "points");
  for (int i = 0; i < points->count; i++) {
    const fgc_value *point = points->members[i];
    fgc_point place = {(float)point->x, (float)point->y};
    add(build, point->key, (fgc_named){.kind = FGC_NAME_POINT, .index = body, .place = place});
  }
  return points->count;
}

static bool add_all(fgc_build *build) {
  const fgc_scene *scene = build->scene;
  const fgc_value *root = build->compiler.root;
  add_values(build, "parameters", FGC_NAME_PARAMETER);
  add_values(build, "let", FGC_NAME_LET);
  add_values(build, "variables", FGC_NAME_VARIABLE);
  for (int i = 0; fgc_named_list_at(scene, i).key; i++) {
    add_items(build, fgc_named_list_at(scene, i));
  }
  for (int i = 0; i < build->sensor_count; i++) {
    const fgc_sensor *sensor = &build->sensors[i];
    add(build, sensor->name,
        (fgc_named){.kind = FGC_NAME_SENSOR, .index = sensor->body, .sensor = i});
  }
  int points = add_points(build, root, -1);
  for (int i = 0; i < scene->body_count; i++) {
    points += add_points(build, fgc_setting_item(root, "bodies", i), i);
  }
  return points <= FGC_MOST_POINTS ||
         fgc_complain(root, "too_many", "has %d named points; the limit is %d", points,
                      FGC_MOST_POINTS);
}

static int compare_names(const void *left, const void *right) {
  const fgc_named *a = left;
  const fgc_named *b = right;
  int order = strcmp(a->name, b->name);
  if (order != 0) {
    return order;
  }
  return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->index - b->index;
}

bool fgc_collect_names(fgc_build *build) {
  fgc_formulas *formulas = build->scene->formulas;
  if (!add_all(build)) {
    return false;
  }
  formulas->names = fgc_scene_memory(build, formulas->name_count, sizeof *formulas->names);
  formulas->name_count = 0;
  if (formulas->names && add_all(build)) {
    qsort(formulas->names, (size_t)formulas->name_count, sizeof *formulas->names, compare_names);
  }
  return fgc_compiler_ok(&build->compiler);
}
