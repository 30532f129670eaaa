// Writes settings and their declarations as JSON.
#include "planner/options.h"
#include "scene/writing.h"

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
    fgc_write_member(out, "label", option->choices[i].label);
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
    fgc_write_member(out, "type", option->type == FGC_FIELD_FLAG ? "boolean" : "text");
  } else {
    fgc_write_member(out, "type", option->type == FGC_FIELD_INTEGER ? "integer" : "number");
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
    fgc_write_member(out, "label", option->label);
    fgc_write_member(out, "help", option->help);
    fgc_write_key(out, "default");
    write_value(out, option, option->fallback, "");
    write_type(out, option);
    fgc_write_member(out, "notAbove", option->not_above);
    fgc_write(out, "}");
  }
  fgc_write(out, "}");
}
