#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static bool make_room(fgc_text *text, size_t more) {
  size_t needed = text->length + more + 1;
  if (!text->failed && needed > text->capacity) {
    size_t capacity = needed + needed / 2 + 256;
    char *grown = realloc(text->characters, capacity);
    text->failed = !grown;
    if (grown) {
      text->characters = grown;
      text->capacity = capacity;
    }
  }
  return !text->failed;
}

void fgc_text_append(fgc_text *text, const char *characters, size_t length) {
  if (make_room(text, length)) {
    memcpy(text->characters + text->length, characters, length);
    text->length += length;
    text->characters[text->length] = '\0';
  }
}

void fgc_text_format(fgc_text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  if (length >= 0 && make_room(text, (size_t)length)) {
    va_start(arguments, format);
    (void)vsnprintf(text->characters + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
  }
}

char *fgc_text_finish(fgc_text *text) {
  fgc_text_append(text, "", 0);
  if (text->failed) {
    free(text->characters);
    fgc_fail("out_of_memory", "Out of memory while writing text");
    return NULL;
  }
  return text->characters;
}
