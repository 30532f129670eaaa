// Writes messages and JSON into a text, whatever the locale.
#ifndef FGC_SCENE_WRITING_H
#define FGC_SCENE_WRITING_H

#include <stdarg.h>

#include "base/text.h"

void fgc_write(fgc_text *text, const char *string);

// A decimal that reads back as exactly `number`.
void fgc_write_number(fgc_text *text, double number);

// A JSON string, cut with an ellipsis after `most` characters when `most` is above zero.
void fgc_write_quoted(fgc_text *text, const char *string, int most);

// The same without the quotes.
void fgc_write_escaped(fgc_text *text, const char *string, int most);

// Knows %s, %d, %g (fgc_write_number) and %f (the same, rounded to three decimals).
__attribute__((format(printf, 2, 3))) void fgc_write_format(fgc_text *text, const char *format,
                                                            ...);
void fgc_write_format_list(fgc_text *text, const char *format, va_list arguments);

// Adds a comma, unless the JSON so far has just opened an array or object.
void fgc_write_comma(fgc_text *text);

// Starts a member of a JSON object or, when `key` is NULL, an item of an array.
void fgc_write_key(fgc_text *text, const char *key);

// A member whose value is a string, unless that is NULL.
void fgc_write_member(fgc_text *text, const char *key, const char *string);

// cJSON's own printer loses the last digits of some numbers.
struct cJSON;
void fgc_write_json(fgc_text *text, const struct cJSON *json);

// Writes "one|two" with another separator.
void fgc_write_choices(fgc_text *text, const char *choices, const char *separator);

// Whether a byte of UTF-8 begins a character.
static inline bool fgc_starts_character(char byte) {
  return ((unsigned char)byte & 0xC0) != 0x80;
}

static inline int fgc_character_count(const char *text) {
  int count = 0;
  for (; *text; text++) {
    count += fgc_starts_character(*text);
  }
  return count;
}

#endif
