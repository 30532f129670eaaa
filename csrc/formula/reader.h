// Reads a formula's text piece by piece, and keeps the first thing found wrong with it.
#ifndef FGC_FORMULA_READER_H
#define FGC_FORMULA_READER_H

#include "base/nearest_name.h"

#define FGC_MOST_FORMULA_CHARACTERS 4096

enum {
  FGC_NAME_BYTES = 4 * 200 + 1, // 200 characters of UTF-8
  FGC_MESSAGE_BYTES = 4 * FGC_NAME_BYTES
};

typedef struct {
  char text[FGC_NAME_BYTES];
  const char *at; // where it is written
} fgc_written_name;

typedef struct {
  const char *text;
  const char *at; // the next piece; never a space
  // The first fault. Once there is one, the text seems to have ended.
  const char *code;
  int column; // in characters, from 1
  char message[FGC_MESSAGE_BYTES];
} fgc_reader;

void fgc_reader_begin(fgc_reader *reader, const char *text);

// Reports a fault at a place in the text. `code` is a string literal.
__attribute__((format(printf, 4, 5))) void fgc_fault(fgc_reader *reader, const char *at,
                                                     const char *code, const char *format, ...);

// The same, followed by the nearest name if there is one.
__attribute__((format(printf, 4, 5))) void fgc_fault_unknown(fgc_reader *reader, const char *at,
                                                             const fgc_suggestion *suggestion,
                                                             const char *format, ...);

// Reports that the next piece is not what is `wanted`, such as "a name".
void fgc_fault_unexpected(fgc_reader *reader, const char *wanted);

// Each of these moves past the next piece if it is of that kind, and returns whether it was.
bool fgc_read_symbol(fgc_reader *reader, const char *symbol); // a sign such as <=, or a keyword
bool fgc_read_number(fgc_reader *reader, float *number);
bool fgc_read_name(fgc_reader *reader, fgc_written_name *name);

// Moves past a symbol that must come next.
void fgc_expect_symbol(fgc_reader *reader, const char *symbol);

#endif
