// The controllers, their settings and what a scene makes of them, as JSON.
#include "api/scene.h"
#include "planner/method.h"
#include "planner/shooting.h"
#include "scene/stages.h"
#include "scene/writing.h"

static void write_method(fgc_text *out, const fgc_method *method) {
  fgc_options options;
  fgc_default_options(&options, method);
  fgc_write_comma(out);
  fgc_write_format(out, "{\"id\":\"%s\",\"since\":%d", method->id, method->since);
  fgc_write_member(out, "family", method->family->name);
  fgc_write_member(out, "label", method->label);
  fgc_write_member(out, "help", method->help);
  fgc_write_key(out, "parameters");
  fgc_options_describe(out, &options);
  fgc_write(out, "}");
}

char *fgc_planner_table(void) {
  fgc_text out = {0};
  fgc_options options = {0};
  fgc_options_declare(&options, fgc_shared_options);
  fgc_write_format(&out, "{\"version\":%d,\"shared\":", FGC_PLANNER_VERSION);
  fgc_options_describe(&out, &options);
  fgc_default_options(&options, &fgc_recipe_method);
  fgc_write_key(&out, "shooting");
  fgc_options_describe(&out, &options);
  fgc_write(&out, ",\"controllers\":[");
  for (const fgc_method *const *method = fgc_methods; *method; method++) {
    write_method(&out, *method);
  }
  fgc_write(&out, "]}");
  return fgc_text_finish(&out);
}

static void write_sized_settings(fgc_text *out, const fgc_scene *scene) {
  fgc_write(out, ",\"sized\":{");
  for (const fgc_method *const *method = fgc_methods; *method; method++) {
    fgc_options options;
    fgc_sized_options(&options, *method, scene);
    fgc_write_key(out, (*method)->id);
    fgc_options_write(out, &options, true);
  }
  fgc_write_format(out, "},\"frameCost\":%f", fgc_frame_cost(scene));
  fgc_write_member(out, "defaultController", fgc_default_controller(scene));
}

char *fgc_describe(const char *text, size_t length) {
  return fgc_describe_with(text, length, write_sized_settings);
}
