// A string that grows, for the JSON that the library hands over.
#ifndef FGC_BASE_TEXT_H
#define FGC_BASE_TEXT_H

#include "api/base.h"

// Starts zeroed. Running out of memory is reported once, by fgc_text_finish.
typedef struct {
  char *characters;
  size_t length;
  size_t capacity;
  bool failed;
} fgc_text;

void fgc_text_append(fgc_text *text, const char *characters, size_t length);
void fgc_text_format(fgc_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

// The string, to be freed with fgc_release, or NULL.
char *fgc_text_finish(fgc_text *text);

#endif
