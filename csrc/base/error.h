// The reason for the calling thread's last failure.
#ifndef FGC_BASE_ERROR_H
#define FGC_BASE_ERROR_H

#include "api/base.h"

// Records a failure and returns false. `code` is a string literal in snake case.
bool fgc_fail(const char *code, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
