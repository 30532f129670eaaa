// What the compiler made of a scene, as JSON. wasm/description.js gives its shape.
#include <cJSON.h>
#include <string.h>

#include "scene/describe/describe.h"
#include "scene/display/places.h"
#include "scene/limits.h"
#include "scene/problem/describe.h"
#include "scene/reading/read.h"
#include "scene/sensors/build.h"

static void write_diagnostic(fgc_text *out, const char *severity, const fgc_diagnostic *item) {
  fgc_write_comma(out);
  fgc_write_format(out, "{\"severity\":\"%s\",\"code\":\"%s\",\"path\":", severity, item->code);
  fgc_write_quoted(out, item->path, 0);
  fgc_write_key(out, "message");
  fgc_write_quoted(out, item->message, 0);
  if (item->line > 0) {
    fgc_write_format(out, ",\"line\":%d", item->line);
  }
  if (item->column > 0) {
    fgc_write_format(out, ",\"column\":%d", item->column);
  }
  fgc_write(out, "}");
}

static void write_diagnostics(fgc_text *out, const char *severity, const fgc_diagnostics *list) {
  for (int i = 0; i < list->count; i++) {
    write_diagnostic(out, severity, &list->items[i]);
  }
}

static void write_dropped_warnings(fgc_text *out, fgc_compiler *compiler) {
  fgc_text message = {0};
  fgc_write_format(&message, "%d more warnings are not shown", compiler->warnings.dropped);
  fgc_diagnostic summary = {
      .path = "", .code = "more_warnings", .message = fgc_keep(compiler, &message)};
  write_diagnostic(out, "warning", &summary);
}

// Each body repeats what it inherits, so a small file can have a vast description.
static bool is_too_long(const fgc_text *out) {
  return out->length > (size_t)FGC_MOST_DESCRIPTION_MEBIBYTES << 20;
}

static void write_value(fgc_text *out, const fgc_value *value);

static void write_members(fgc_text *out, const fgc_value *value) {
  for (int i = 0; i < value->count && !is_too_long(out); i++) {
    if (fgc_present(value->members[i])) {
      fgc_write_key(out, value->members[i]->key);
      write_value(out, value->members[i]);
    }
  }
  bool is_open = value->field->flags & FGC_OPEN && value->json;
  for (const cJSON *item = is_open ? value->json->child : NULL; item; item = item->next) {
    if (!fgc_is_listed(value, item->string)) {
      fgc_write_key(out, item->string);
      fgc_write_json(out, item);
    }
  }
}

static void write_value(fgc_text *out, const fgc_value *value) {
  fgc_field_type type = value->field->type;
  if (type == FGC_FIELD_NUMBER || type == FGC_FIELD_INTEGER) {
    fgc_write_number(out, value->number);
  } else if (type == FGC_FIELD_FLAG) {
    fgc_write(out, value->number != 0 ? "true" : "false");
  } else if (type == FGC_FIELD_TEXT) {
    fgc_write_quoted(out, value->text ? value->text : "", 0);
  } else if (type == FGC_FIELD_POINT) {
    fgc_write_format(out, "[%g,%g]", value->x, value->y);
  } else {
    fgc_write(out, type == FGC_FIELD_LIST ? "[" : "{");
    write_members(out, value);
    fgc_write(out, type == FGC_FIELD_LIST ? "]" : "}");
  }
}

// A shared value hangs under the type that wrote it, two levels below the root.
static const char *type_that_wrote(const fgc_value *value) {
  while (value->parent->parent->parent) {
    value = value->parent;
  }
  return value->key;
}

static void write_origins(fgc_text *out, const fgc_value *object, int body, const char *prefix) {
  for (int i = 0; i < object->count; i++) {
    const fgc_value *member = object->members[i];
    if (member->origin != FGC_AUTHORED || member->field->type == FGC_FIELD_OBJECT) {
      continue;
    }
    fgc_write_comma(out);
    fgc_write_format(out, "\"bodies[%d].%s%s\":\"", body, prefix, member->key);
    if (member->parent == object) {
      fgc_write(out, "authored\"");
    } else {
      fgc_write(out, "type:");
      fgc_write_escaped(out, type_that_wrote(member), 0);
      fgc_write(out, "\"");
    }
  }
}

static void write_compiled(fgc_text *out, const fgc_build *build) {
  const fgc_value *bodies = fgc_member(build->compiler.root, "bodies");
  fgc_write_key(out, "scene");
  write_value(out, build->compiler.root);
  fgc_write(out, ",\"origins\":{");
  for (int i = 0; i < bodies->count; i++) {
    write_origins(out, bodies->members[i], i, "");
    write_origins(out, fgc_member(bodies->members[i], "visual"), i, "visual.");
  }
  fgc_write(out, "}");
  fgc_describe_channels(out, build);
  fgc_describe_terms(out, build);
  fgc_describe_row(out, build);
  fgc_describe_problem(out, build);
  fgc_describe_sensors(out, build->scene);
  fgc_describe_places(out, build->scene);
  fgc_text_format(out, ",\"identity\":\"%016llx\"", (unsigned long long)build->scene->identity);
}

static fgc_text write_description(fgc_build *build, fgc_description_writer *more) {
  fgc_compiler *compiler = &build->compiler;
  bool valid = fgc_compiler_ok(compiler);
  fgc_text out = {0};
  fgc_write_format(&out, "{\"valid\":%s,\"diagnostics\":[", valid ? "true" : "false");
  write_diagnostics(&out, "error", &compiler->errors);
  write_diagnostics(&out, "warning", &compiler->warnings);
  if (compiler->warnings.dropped > 0) {
    write_dropped_warnings(&out, compiler);
  }
  fgc_write(&out, "]");
  if (valid) {
    write_compiled(&out, build);
    more(&out, build->scene);
  }
  fgc_write(&out, "}");
  out.failed = out.failed || compiler->out_of_memory;
  return out;
}

char *fgc_describe_with(const char *text, size_t length, fgc_description_writer *more) {
  fgc_build build;
  if (fgc_compile(&build, text, length)) {
    fgc_advise(&build);
  }
  fgc_text out = write_description(&build, more);
  if (is_too_long(&out)) {
    fgc_release(fgc_text_finish(&out));
    fgc_complain(build.compiler.root, "too_large",
                 "grows past %d MiB once its agent types are applied to its bodies",
                 FGC_MOST_DESCRIPTION_MEBIBYTES);
    out = write_description(&build, more);
  }
  fgc_build_end(&build);
  return fgc_text_finish(&out);
}
