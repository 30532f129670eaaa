// The field table as JSON, for the editor's forms, the schema and the manual.
#include "api/scene.h"
#include "plugins/registry.h"
#include "scene/fields/fields.h"
#include "scene/problem/describe.h"
#include "scene/writing.h"

static void write_fields(fgc_text *out, const fgc_field *fields);

static void write_default(fgc_text *out, const fgc_field *field) {
  if (field->flags & (FGC_OPTIONAL | FGC_REQUIRED)) {
    fgc_write_member(out, "derived", field->text);
  } else if (field->type == FGC_FIELD_NUMBER || field->type == FGC_FIELD_INTEGER) {
    fgc_write_format(out, ",\"default\":%g", field->fallback[0]);
  } else if (field->type == FGC_FIELD_FLAG) {
    fgc_write_format(out, ",\"default\":%s", field->fallback[0] != 0 ? "true" : "false");
  } else if (field->type == FGC_FIELD_POINT) {
    fgc_write_format(out, ",\"default\":[%g,%g]", field->fallback[0], field->fallback[1]);
  } else {
    fgc_write_member(out, "default", field->text);
  }
}

static void write_flags(fgc_text *out, unsigned flags) {
  static const struct {
    unsigned flag;
    const char *key;
  } names[] = {
      {FGC_REQUIRED, "required"}, {FGC_ABOVE_LOW, "aboveLow"}, {FGC_COSMETIC, "cosmetic"},
      {FGC_OPEN, "open"},         {FGC_RING, "ring"},          {FGC_FORMULA, "formula"},
  };
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    if (flags & names[i].flag) {
      fgc_write_format(out, ",\"%s\":true", names[i].key);
    }
  }
}

static void write_choices(fgc_text *out, const char *choices) {
  fgc_write(out, ",\"choices\":[\"");
  fgc_write_choices(out, choices, "\",\"");
  fgc_write(out, "\"]");
}

// An item is never left out, so it has no default to report.
static void write_field(fgc_text *out, const fgc_field *field) {
  static const char *const types[] = {
      [FGC_FIELD_NUMBER] = "number",     [FGC_FIELD_INTEGER] = "integer",
      [FGC_FIELD_FLAG] = "flag",         [FGC_FIELD_TEXT] = "text",
      [FGC_FIELD_POINT] = "point",       [FGC_FIELD_OBJECT] = "object",
      [FGC_FIELD_LIST] = "list",         [FGC_FIELD_MAP] = "map",
      [FGC_FIELD_ACTUATOR] = "actuator", [FGC_FIELD_EXTENSION] = "extension",
  };
  fgc_write(out, "{");
  fgc_write_member(out, "name", field->name);
  fgc_write_member(out, "type", types[field->type]);
  if (field->name) {
    write_default(out, field);
  }
  if (field->low != 0 || field->high != 0) {
    fgc_write_format(out, ",\"low\":%g,\"high\":%g", field->low, field->high);
  }
  write_flags(out, field->flags);
  if (field->choices) {
    write_choices(out, field->choices);
  }
  fgc_write_member(out, "unit", field->unit);
  fgc_write_member(out, "help", field->help);
  if (field->fields) {
    fgc_write_key(out, "fields");
    write_fields(out, field->fields);
  }
  if (field->item) {
    fgc_write_key(out, "item");
    write_field(out, field->item);
  }
  fgc_write(out, "}");
}

static void write_fields(fgc_text *out, const fgc_field *fields) {
  fgc_write(out, "[");
  for (const fgc_field *field = fields; field && field->name; field++) {
    if (!(field->flags & FGC_DERIVED)) {
      fgc_write_comma(out);
      write_field(out, field);
    }
  }
  fgc_write(out, "]");
}

static void write_plugin(fgc_text *out, const char *kind, const char *help,
                         const fgc_field *fields) {
  fgc_write_comma(out);
  fgc_write(out, "{");
  fgc_write_member(out, "kind", kind);
  fgc_write_member(out, "help", help ? help : "");
  fgc_write_key(out, "fields");
  write_fields(out, fields);
  fgc_write(out, "}");
}

char *fgc_field_table(void) {
  fgc_text out = {0};
  fgc_write(&out, "{\"scene\":");
  write_fields(&out, fgc_scene_field.fields);
  fgc_write(&out, ",\"actuators\":[");
  for (int i = 0; fgc_actuator_at(i); i++) {
    const fgc_actuator *actuator = fgc_actuator_at(i);
    write_plugin(&out, actuator->kind, actuator->help, actuator->fields);
  }
  fgc_write(&out, "],\"extensions\":[");
  for (int i = 0; fgc_extension_at(i); i++) {
    const fgc_extension *extension = fgc_extension_at(i);
    write_plugin(&out, extension->kind, extension->help, extension->fields);
  }
  fgc_write(&out, "]");
  fgc_describe_language(&out);
  fgc_write(&out, "}");
  return fgc_text_finish(&out);
}
