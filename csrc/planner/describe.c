// The controllers, their settings and what a scene makes of them, as JSON.
#include "api/scene.h"
#include "planner/method.h"
#include "planner/shooting.h"
#include "scene/stages.h"
#include "scene/writing.h"

static void write_text(fgc_text *out, const char *key, const char *text) {
  if (text) {
    fgc_write_key(out, key);
    fgc_write_quoted(out, text, 0);
  }
}

static void write_value(fgc_text *out, const fgc_option *option, double value, const char *text) {
  if (option->type == FGC_FIELD_TEXT) {
    fgc_write_quoted(out, text, 0);
  } else if (option->type == FGC_FIELD_FLAG) {
    fgc_write(out, value != 0 ? "true" : "false");
  } else if (option->choices && option->choices[(int)value].value) {
    fgc_write_quoted(out, option->choices[(int)value].value, 0);
  } else {
    fgc_write_number(out, value);
  }
}

void fgc_options_write(fgc_text *out, const fgc_options *options, bool changed_only) {
  fgc_write(out, "{");
  for (int i = 0; i < options->count; i++) {
    const fgc_option *option = options->declared[i];
    if (!changed_only || options->values[i] != option->fallback) {
      fgc_write_key(out, option->name);
      const char *text = option->is_policy ? options->policy : options->text;
      write_value(out, option, options->values[i], text ? text : "");
    }
  }
  fgc_write(out, "}");
}

static void write_choices(fgc_text *out, const fgc_option *option) {
  fgc_write(out, ",\"type\":\"choice\",\"choices\":[");
  for (int i = 0; option->choices[i].label; i++) {
    fgc_write_comma(out);
    fgc_write(out, "{\"value\":");
    write_value(out, option, i, "");
    write_text(out, "label", option->choices[i].label);
    fgc_write(out, "}");
  }
  fgc_write(out, "]");
}

static void write_type(fgc_text *out, const fgc_option *option) {
  if (option->choices) {
    write_choices(out, option);
  } else if (option->is_policy) {
    fgc_write(out, ",\"type\":\"policy\"");
    fgc_write(out, option->required ? ",\"required\":true" : "");
  } else if (option->type == FGC_FIELD_FLAG || option->type == FGC_FIELD_TEXT) {
    write_text(out, "type", option->type == FGC_FIELD_FLAG ? "boolean" : "text");
  } else {
    write_text(out, "type", option->type == FGC_FIELD_INTEGER ? "integer" : "number");
    fgc_write_format(out, ",\"min\":%g,\"max\":%g,\"step\":%g", option->low, option->high,
                     option->step);
  }
}

void fgc_options_describe(fgc_text *out, const fgc_options *options) {
  fgc_write(out, "{");
  for (int i = 0; i < options->count; i++) {
    const fgc_option *option = options->declared[i];
    fgc_write_key(out, option->name);
    fgc_write(out, "{");
    write_text(out, "label", option->label);
    write_text(out, "help", option->help);
    fgc_write_key(out, "default");
    write_value(out, option, option->fallback, "");
    write_type(out, option);
    write_text(out, "notAbove", option->not_above);
    fgc_write(out, "}");
  }
  fgc_write(out, "}");
}

static void write_method(fgc_text *out, const fgc_method *method) {
  fgc_options options;
  fgc_default_options(&options, method);
  fgc_write_comma(out);
  fgc_write_format(out, "{\"id\":\"%s\",\"since\":%d", method->id, method->since);
  write_text(out, "family", method->family->name);
  write_text(out, "label", method->label);
  write_text(out, "help", method->help);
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
  write_text(out, "defaultController", fgc_default_controller(scene));
}

char *fgc_describe(const char *text, size_t length) {
  return fgc_describe_with(text, length, write_sized_settings);
}
