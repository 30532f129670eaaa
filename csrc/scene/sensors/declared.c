// The sensors that a scene declares on its bodies.
#include <string.h>

#include "scene/errand.h"
#include "scene/sensors/build.h"

const char *const fgc_sensor_kinds[FGC_SENSOR_KINDS] = {
    [FGC_SENSOR_RAYS] = "rays",       [FGC_SENSOR_TARGETS] = "targets",
    [FGC_SENSOR_MOTION] = "motion",   [FGC_SENSOR_JOINTS] = "joints",
    [FGC_SENSOR_CONTACT] = "contact",
};

static bool says(const fgc_value *values, const char *field, const char *text) {
  return strcmp(fgc_setting_text(values, field), text) == 0;
}

static const char *name_of(const fgc_value *values) {
  const char *name = fgc_member(values, "name")->text;
  return name && *name ? name : fgc_setting_text(values, "kind");
}

static fgc_sensor settings_of(const fgc_scene *scene, const fgc_value *values, int body) {
  fgc_sensor sensor = {.name = name_of(values),
                       .body = body,
                       .joint = -1,
                       .vehicle = fgc_vehicle_of(scene, body),
                       .count = fgc_setting_integer(values, "count"),
                       .position = fgc_setting_point(values, "position"),
                       .angle = fgc_setting_number(values, "angle"),
                       .spread = fgc_setting_number(values, "spread"),
                       .range = fgc_setting_number(values, "range"),
                       .level = fgc_setting_flag(values, "level"),
                       .sees_walls = !says(values, "sees", "bodies"),
                       .sees_bodies = !says(values, "sees", "walls"),
                       .noise = fgc_setting_number(values, "noise"),
                       .delay = fgc_setting_integer(values, "delay")};
  while (!says(values, "kind", fgc_sensor_kinds[sensor.kind])) {
    sensor.kind++;
  }
  if (!fgc_present(fgc_member(values, "count"))) {
    sensor.count = sensor.kind == FGC_SENSOR_RAYS ? FGC_USUAL_RAYS : FGC_USUAL_TARGETS;
  }
  return sensor;
}

static void check(const fgc_scene *scene, const fgc_sensor *sensor, const fgc_value *values) {
  for (int i = 0; i < values->index; i++) {
    if (strcmp(name_of(values->parent->members[i]), sensor->name) == 0) {
      fgc_complain(values, "duplicate_name", "is a second \"%s\" on one body; give it another name",
                   sensor->name);
    }
  }
  if (sensor->kind == FGC_SENSOR_TARGETS && sensor->vehicle < 0) {
    fgc_complain(values, "conflict", "reads targets, which only a controlled body has");
  } else if (sensor->kind == FGC_SENSOR_TARGETS && sensor->count > FGC_MOST_TARGETS) {
    fgc_refuse(fgc_member(values, "count"), "out_of_range", "at most %d targets can be read",
               FGC_MOST_TARGETS);
  } else if (fgc_measurement_count(scene, sensor) == 0) {
    fgc_warn(values, "no_effect", "reads joints, and its body has none");
  }
}

static const fgc_value *sensors_of(const fgc_build *build, int body) {
  return fgc_member(fgc_setting_item(build->compiler.root, "bodies", body), "sensors");
}

bool fgc_read_sensors(fgc_build *build) {
  const fgc_scene *scene = build->scene;
  int count = 0;
  for (int body = 0; body < scene->body_count; body++) {
    count += sensors_of(build, body)->count;
  }
  if (count > FGC_MOST_SENSORS) {
    return fgc_complain(build->compiler.root, "too_many", "has %d sensors; the limit is %d", count,
                        FGC_MOST_SENSORS);
  }
  build->sensors = fgc_scratch(&build->compiler, count, sizeof(fgc_sensor));
  for (int body = 0; fgc_compiler_ok(&build->compiler) && body < scene->body_count; body++) {
    const fgc_value *list = sensors_of(build, body);
    for (int i = 0; i < list->count; i++) {
      fgc_sensor *sensor = &build->sensors[build->sensor_count++];
      *sensor = settings_of(scene, list->members[i], body);
      check(scene, sensor, list->members[i]);
      sensor->name = fgc_scene_text(build, sensor->name);
    }
  }
  return fgc_compiler_ok(&build->compiler);
}
