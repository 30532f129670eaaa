// A description's `sensors` and `inputs`.
#include "scene/sensors/build.h"

static void write_names(fgc_text *out, const char *key, const fgc_reading *readings, int count) {
  fgc_write_format(out, ",\"%s\":[", key);
  for (int i = 0; i < count; i++) {
    fgc_write_comma(out);
    fgc_write_quoted(out, readings[i].name, 0);
  }
  fgc_write(out, "]");
}

static void write_fan(fgc_text *out, const fgc_sensor *sensor) {
  fgc_write_format(out, ",\"position\":[%g,%g],\"range\":%g,\"level\":%s,\"angles\":[",
                   sensor->position.x, sensor->position.y, sensor->range,
                   sensor->level ? "true" : "false");
  for (int i = 0; i < sensor->count; i++) {
    fgc_write_comma(out);
    fgc_write_number(out, fgc_ray_angle(sensor, i));
  }
  fgc_write(out, "]");
}

void fgc_describe_sensors(fgc_text *out, const fgc_scene *scene) {
  const fgc_sensors *sensors = &scene->formulas->sensors;
  write_names(out, "inputs", sensors->inputs, sensors->input_count);
  fgc_write(out, ",\"sensors\":[");
  for (int i = 0; i < sensors->count; i++) {
    const fgc_sensor *sensor = &sensors->list[i];
    fgc_write_comma(out);
    fgc_write_format(out, "{\"kind\":\"%s\",\"body\":%d,\"declared\":%s,\"name\":",
                     fgc_sensor_kinds[sensor->kind], sensor->body,
                     i < sensors->declared_count ? "true" : "false");
    fgc_write_quoted(out, sensor->name, 0);
    write_names(out, "readings", sensor->readings, sensor->reading_count);
    if (sensor->kind == FGC_SENSOR_RAYS) {
      write_fan(out, sensor);
    }
    fgc_write(out, "}");
  }
  fgc_write(out, "]");
}
