#include "formula/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"

enum {
  MOST_DIGITS = 18,        // that count; a double holds fewer
  LARGEST_EXPONENT = 9999, // far past any float, even after a formula's worth of zeros
  SHOWN_BYTES = 40
};

// What people bring from other languages, or paste from a page.
static const struct {
  const char *written, *meant;
} habits[] = {
    {"**", "a ^ b"}, {"&", "a and b"},   {"|", "a or b"},      {"!", "not a"},
    {"=", "a == b"}, {"%", "mod(a, b)"}, {"?", "if(c, a, b)"}, {"−", "-"},
    {"×", "*"},      {"²", "^2"},        {"≤", "<="},          {"≥", ">="},
};

static const char *meaning_of_habit(const char *at) {
  for (size_t i = 0; i < sizeof habits / sizeof *habits; i++) {
    if (strncmp(at, habits[i].written, strlen(habits[i].written)) == 0) {
      return habits[i].meant;
    }
  }
  return NULL;
}

static bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

static bool continues_character(char byte) {
  return ((unsigned char)byte & 0xC0) == 0x80;
}

// Letters of every script may be in a name.
static bool is_in_name(const char *at) {
  if ((unsigned char)*at >= 0x80) {
    return !meaning_of_habit(at);
  }
  return (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z') || *at == '_' || is_digit(*at);
}

static const char *end_of_word(const char *at) {
  while (is_in_name(at)) {
    at++;
  }
  return at;
}

static void move_to(fgc_reader *reader, const char *at) {
  reader->at = reader->code ? "" : at + strspn(at, " \t\r\n");
}

void fgc_reader_begin(fgc_reader *reader, const char *text) {
  reader->text = text;
  reader->code = NULL;
  move_to(reader, text);
}

static bool record_fault(fgc_reader *reader, const char *at, const char *code, const char *format,
                         va_list arguments) {
  if (reader->code) {
    return false;
  }
  reader->code = code;
  reader->at = "";
  reader->column = 1;
  for (const char *byte = reader->text; byte < at; byte++) {
    reader->column += !continues_character(*byte);
  }
  (void)vsnprintf(reader->message, sizeof reader->message, format, arguments);
  return true;
}

void fgc_fault(fgc_reader *reader, const char *at, const char *code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record_fault(reader, at, code, format, arguments);
  va_end(arguments);
}

void fgc_fault_unknown(fgc_reader *reader, const char *at, const fgc_suggestion *suggestion,
                       const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (record_fault(reader, at, "unknown_name", format, arguments) && suggestion->nearest) {
    size_t length = strlen(reader->message);
    (void)snprintf(reader->message + length, sizeof reader->message - length,
                   "; did you mean \"%s\"?", suggestion->nearest);
  }
  va_end(arguments);
}

// The bytes of a word, or else of one character.
static int shown_length(const char *at) {
  int length = fgc_min_int(fgc_max_int((int)(end_of_word(at) - at), 1), SHOWN_BYTES);
  while (length < SHOWN_BYTES + 3 && continues_character(at[length])) {
    length++;
  }
  return length;
}

void fgc_fault_unexpected(fgc_reader *reader, const char *wanted) {
  const char *at = reader->at;
  const char *meant = meaning_of_habit(at);
  if (!*at) {
    fgc_fault(reader, at, "bad_formula", "the formula ends where %s should come", wanted);
  } else if (meant) {
    fgc_fault(reader, at, "bad_formula", "formulas do not have this sign; write %s", meant);
  } else {
    fgc_fault(reader, at, "bad_formula", "%s should come here, not \"%.*s\"", wanted,
              shown_length(at), at);
  }
}

static bool is_next(const char *at, const char *symbol) {
  size_t length = strlen(symbol);
  bool is_keyword = is_in_name(symbol);
  return strncmp(at, symbol, length) == 0 && strncmp(at, "**", 2) != 0 &&
         !(is_keyword && is_in_name(at + length));
}

bool fgc_read_symbol(fgc_reader *reader, const char *symbol) {
  bool found = is_next(reader->at, symbol);
  if (found) {
    move_to(reader, reader->at + strlen(symbol));
  }
  return found;
}

void fgc_expect_symbol(fgc_reader *reader, const char *symbol) {
  if (!fgc_read_symbol(reader, symbol)) {
    char quoted[] = {'"', *symbol, '"', '\0'};
    fgc_fault_unexpected(reader, quoted);
  }
}

// digits × 10^exponent. The C library's reading would depend on the locale.
typedef struct {
  double digits;
  int digit_count, exponent;
} decimal;

static const char *read_digits(const char *at, decimal *number, bool is_fraction) {
  for (; is_digit(*at); at++) {
    bool counts = number->digit_count < MOST_DIGITS;
    if (counts) {
      number->digits = 10 * number->digits + (*at - '0');
      number->digit_count += number->digits > 0;
    }
    number->exponent += !counts - is_fraction;
  }
  return at;
}

static const char *read_exponent(const char *at, decimal *number) {
  if (*at != 'e' && *at != 'E') {
    return at;
  }
  const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
  if (!is_digit(*digit)) {
    return at;
  }
  int exponent = 0;
  for (; is_digit(*digit); digit++) {
    exponent = fgc_min_int(10 * exponent + (*digit - '0'), LARGEST_EXPONENT);
  }
  number->exponent += at[1] == '-' ? -exponent : exponent;
  return digit;
}

static double value_of(decimal number) {
  double scale = 1;
  for (int i = fgc_max_int(number.exponent, -number.exponent); i > 0 && number.digits > 0; i--) {
    scale *= 10;
  }
  return number.exponent < 0 ? number.digits / scale : number.digits * scale;
}

bool fgc_read_number(fgc_reader *reader, float *number) {
  const char *at = reader->at;
  if (!is_digit(at[*at == '.'])) {
    return false;
  }
  decimal read = {0};
  at = read_digits(at, &read, false);
  if (*at == '.') {
    at = read_digits(at + 1, &read, true);
  }
  at = read_exponent(at, &read);
  *number = (float)value_of(read);
  if (!fgc_is_finite(*number)) {
    fgc_fault(reader, reader->at, "bad_formula", "this number is too large; the limit is 3.4e38");
  }
  move_to(reader, at);
  return true;
}

static void add_to_name(fgc_reader *reader, fgc_written_name *name, int *length, char byte) {
  if (*length == FGC_NAME_BYTES - 1) {
    fgc_fault(reader, name->at, "too_long", "this name is longer than any can be");
    return;
  }
  name->text[(*length)++] = byte;
  name->text[*length] = '\0';
}

// Any text is a name between backticks, where a backtick of its own is doubled.
static const char *read_quoted_name(fgc_reader *reader, fgc_written_name *name) {
  int length = 0;
  for (const char *at = name->at + 1; *at; at++) {
    if (*at == '`' && *++at != '`') {
      return at;
    }
    add_to_name(reader, name, &length, *at);
  }
  fgc_fault(reader, name->at, "bad_formula", "this name has no closing backtick");
  return name->at;
}

bool fgc_read_name(fgc_reader *reader, fgc_written_name *name) {
  const char *at = reader->at;
  name->at = at;
  name->text[0] = '\0';
  if (*at == '`') {
    move_to(reader, read_quoted_name(reader, name));
    return true;
  }
  if (!is_in_name(at) || is_digit(*at) || is_next(at, "and") || is_next(at, "or")) {
    return false;
  }
  for (int length = 0; is_in_name(at); at++) {
    add_to_name(reader, name, &length, *at);
  }
  move_to(reader, at);
  return true;
}
