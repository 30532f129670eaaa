#include "scene/diagnostics.h"

#include <string.h>

static bool is_full(fgc_diagnostics *list) {
  bool full = list->count == FGC_MOST_DIAGNOSTICS;
  list->dropped += full;
  return full;
}

bool fgc_warnings_full(fgc_compiler *compiler) {
  return is_full(&compiler->warnings);
}

bool fgc_warned_of(const fgc_value *value) {
  const fgc_diagnostics *warnings = &value->compiler->warnings;
  for (int i = 0; i < warnings->count; i++) {
    if (warnings->items[i].subject == value) {
      return true;
    }
  }
  return false;
}

// Bodies that share a type would each report the same fault of that type.
static void add_once(fgc_diagnostics *list, fgc_diagnostic item) {
  for (int i = 0; i < list->count; i++) {
    if (strcmp(list->items[i].message, item.message) == 0) {
      return;
    }
  }
  list->items[list->count++] = item;
}

static void report(fgc_diagnostics *list, const fgc_value *value, bool with_value, const char *code,
                   const char *format, va_list arguments) {
  if (is_full(list)) {
    return;
  }
  const char *path = fgc_path(value);
  fgc_text text = {0};
  fgc_write_format(&text, "%s ", *path ? path : "the scene");
  if (with_value) {
    fgc_write_format(&text, "is %s; ", fgc_shown(value));
  }
  fgc_write_format_list(&text, format, arguments);
  const char *message = fgc_keep(value->compiler, &text);
  add_once(list,
           (fgc_diagnostic){.path = path, .code = code, .message = message, .subject = value});
}

bool fgc_refuse(const fgc_value *value, const char *code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(&value->compiler->errors, value, true, code, format, arguments);
  va_end(arguments);
  return false;
}

bool fgc_complain(const fgc_value *value, const char *code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(&value->compiler->errors, value, false, code, format, arguments);
  va_end(arguments);
  return false;
}

void fgc_warn(const fgc_value *value, const char *code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(&value->compiler->warnings, value, false, code, format, arguments);
  va_end(arguments);
}

void fgc_refuse_formula(fgc_compiler *compiler, const char *path, int column, const char *code,
                        const char *reason) {
  if (is_full(&compiler->errors)) {
    return;
  }
  fgc_text text = {0};
  fgc_write(&text, path);
  if (column > 0) {
    fgc_write_format(&text, ", column %d", column);
  }
  fgc_write_format(&text, ": %s", reason);
  const char *message = fgc_keep(compiler, &text);
  add_once(&compiler->errors,
           (fgc_diagnostic){.path = path, .code = code, .message = message, .column = column});
}

bool fgc_refuse_source(fgc_compiler *compiler, const char *source, const char *at, const char *code,
                       const char *reason) {
  fgc_diagnostic error = {.path = "", .code = code, .line = 1, .column = 1};
  for (const char *byte = source; byte < at; byte++) {
    if (*byte == '\n' || (*byte == '\r' && byte[1] != '\n')) {
      error.line++;
      error.column = 1;
    } else {
      error.column += fgc_starts_character(*byte);
    }
  }
  fgc_text text = {0};
  fgc_write_format(&text, "line %d, column %d: %s", error.line, error.column, reason);
  error.message = fgc_keep(compiler, &text);
  if (!is_full(&compiler->errors)) {
    compiler->errors.items[compiler->errors.count++] = error;
  }
  return false;
}
