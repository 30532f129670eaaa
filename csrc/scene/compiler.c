#include "scene/compiler.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum {
  BLOCK_BYTES = 64 << 10
};

struct fgc_scratch_block {
  struct fgc_scratch_block *previous;
  size_t used, capacity;
  _Alignas(8) unsigned char bytes[];
};

void fgc_compiler_begin(fgc_compiler *compiler) {
  *compiler = (fgc_compiler){.nothing = {.compiler = compiler}};
}

void fgc_compiler_end(fgc_compiler *compiler) {
  cJSON_Delete(compiler->json);
  while (compiler->scratch) {
    struct fgc_scratch_block *block = compiler->scratch;
    compiler->scratch = block->previous;
    free(block);
  }
}

void *fgc_scratch(fgc_compiler *compiler, size_t count, size_t size) {
  size_t bytes = (count * size + 7) & ~(size_t)7;
  struct fgc_scratch_block *block = compiler->scratch;
  if (!block || block->capacity - block->used < bytes) {
    size_t capacity = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
    block = calloc(1, sizeof *block + capacity);
    if (!block) {
      compiler->out_of_memory = true;
      return NULL;
    }
    block->previous = compiler->scratch;
    block->capacity = capacity;
    compiler->scratch = block;
  }
  void *memory = block->bytes + block->used;
  block->used += bytes;
  return memory;
}

const char *fgc_keep(fgc_compiler *compiler, fgc_text *text) {
  size_t size = text->length + 1;
  char *finished = fgc_text_finish(text);
  char *kept = finished ? fgc_scratch(compiler, size, 1) : NULL;
  if (kept) {
    memcpy(kept, finished, size);
  } else {
    compiler->out_of_memory = true;
  }
  fgc_release(finished);
  return kept ? kept : "";
}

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
