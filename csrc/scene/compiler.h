// What one compilation owns: its scratch memory, its diagnostics and the tree of resolved values.
#ifndef FGC_SCENE_COMPILER_H
#define FGC_SCENE_COMPILER_H

#include "scene/tree.h"
#include "scene/writing.h"

// Of errors, and of warnings. Past it nobody reads on, and a hostile file would cost time.
enum {
  FGC_MOST_DIAGNOSTICS = 50
};

typedef struct {
  const char *path;
  const char *code;
  const char *message;
  const fgc_value *subject; // only for comparing
  int line, column;         // from 1, or 0 when the path says where; a formula has only a column
} fgc_diagnostic;

typedef struct {
  fgc_diagnostic items[FGC_MOST_DIAGNOSTICS];
  int count;
  int dropped;
} fgc_diagnostics;

struct fgc_compiler {
  struct fgc_scratch_block *scratch;
  bool out_of_memory;
  fgc_diagnostics errors, warnings;
  struct cJSON *json;
  fgc_value *root;
  fgc_value nothing; // what a failed lookup gives
};

void fgc_compiler_begin(fgc_compiler *compiler);
void fgc_compiler_end(fgc_compiler *compiler);

static inline bool fgc_compiler_ok(const fgc_compiler *compiler) {
  return compiler->errors.count == 0 && !compiler->out_of_memory;
}

// Whether looking for more errors is pointless.
static inline bool fgc_compiler_done(const fgc_compiler *compiler) {
  return compiler->errors.count == FGC_MOST_DIAGNOSTICS || compiler->out_of_memory;
}

// Zeroed memory that lasts until the compiler ends. NULL sets `out_of_memory`.
void *fgc_scratch(fgc_compiler *compiler, size_t count, size_t size);

// Finishes a text and moves it into scratch memory. Never NULL.
const char *fgc_keep(fgc_compiler *compiler, fgc_text *text);

#endif
