// Reports the errors and warnings of a compilation.
#ifndef FGC_SCENE_DIAGNOSTICS_H
#define FGC_SCENE_DIAGNOSTICS_H

#include "scene/value.h"

// The formats are those of fgc_write_format. The functions for errors return false.
#define FGC_FORMAT(position) __attribute__((format(printf, position, (position) + 1)))

// An error that reads "PATH is VALUE; REST".
FGC_FORMAT(3) bool fgc_refuse(const fgc_value *value, const char *code, const char *format, ...);

// An error or a warning that reads "PATH REST".
FGC_FORMAT(3) bool fgc_complain(const fgc_value *value, const char *code, const char *format, ...);
FGC_FORMAT(3) void fgc_warn(const fgc_value *value, const char *code, const char *format, ...);

// An error in a formula, which reads "PATH, column N: REASON", or without a column when that is 0.
void fgc_refuse_formula(fgc_compiler *compiler, const char *path, int column, const char *code,
                        const char *reason);

// An error that reads "line N, column M: REASON", for the place `at` within the UTF-8 `source`.
bool fgc_refuse_source(fgc_compiler *compiler, const char *source, const char *at, const char *code,
                       const char *reason);

// Counts one more dropped warning if no more are kept, so that the caller can skip wording it.
bool fgc_warnings_full(fgc_compiler *compiler);

// Whether a kept warning is about this value of the tree.
bool fgc_warned_of(const fgc_value *value);

#endif
