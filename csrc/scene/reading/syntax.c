#include <stdlib.h>
#include <string.h>

#include "scene/limits.h"
#include "scene/reading/parse.h"

static const char DIGITS[] = "0123456789";

typedef struct {
  fgc_compiler *compiler;
  const char *source;
  const char *at;
} scanner;

static bool fail(const scanner *scan, const char *reason) {
  return fgc_refuse_source(scan->compiler, scan->source, scan->at, "syntax", reason);
}

static bool looks_at(const scanner *scan, const char *word) {
  return strncmp(scan->at, word, strlen(word)) == 0;
}

// Names the usual slips of a hand-written file, and otherwise says what was expected.
static bool unexpected(const scanner *scan, const char *expectation) {
  if (*scan->at == '\0') {
    return fail(scan, "the file ends too early; a value or a closing bracket is missing");
  }
  if (looks_at(scan, "//") || looks_at(scan, "/*") || looks_at(scan, "#")) {
    return fail(scan, "JSON does not allow comments");
  }
  if (looks_at(scan, "'") || looks_at(scan, "\u201C") || looks_at(scan, "\u201D")) {
    return fail(scan, "text must be in straight double quotes");
  }
  if (looks_at(scan, "\u00A0")) {
    return fail(scan, "this is a no-break space; use an ordinary one");
  }
  if (looks_at(scan, "NaN") || looks_at(scan, "Infinity")) {
    return fail(scan, "numbers must be finite");
  }
  if (looks_at(scan, "/") || looks_at(scan, "*")) {
    return fail(scan, "JSON has no formulas; write a decimal number");
  }
  return fail(scan, expectation);
}

static void skip_space(scanner *scan) {
  while (*scan->at == ' ' || *scan->at == '\n' || *scan->at == '\r' || *scan->at == '\t') {
    scan->at++;
  }
}

static bool take(scanner *scan, char character) {
  bool found = *scan->at == character;
  scan->at += found;
  return found;
}

static bool take_word(scanner *scan, const char *word) {
  bool found = looks_at(scan, word);
  scan->at += found ? strlen(word) : 0;
  return found;
}

static bool take_digits(scanner *scan) {
  size_t count = strspn(scan->at, DIGITS);
  scan->at += count;
  return count > 0;
}

static bool scan_number(scanner *scan) {
  const char *start = scan->at;
  take(scan, '-');
  if (take(scan, '0')) {
    if (strspn(scan->at, DIGITS) > 0) {
      return fail(scan, "a number must not have a leading zero");
    }
  } else if (!take_digits(scan)) {
    return unexpected(scan, "expected a digit");
  }
  if (take(scan, '.') && !take_digits(scan)) {
    return unexpected(scan, "expected a digit after the decimal point");
  }
  if (take(scan, 'e') || take(scan, 'E')) {
    scan->at += *scan->at == '+' || *scan->at == '-';
    if (!take_digits(scan)) {
      return unexpected(scan, "expected the digits of an exponent");
    }
  }
  if (scan->at - start > FGC_MOST_NUMBER_CHARACTERS) {
    scan->at = start;
    return fail(scan,
                "a number may have at most " FGC_SPELL(FGC_MOST_NUMBER_CHARACTERS) " characters");
  }
  return true;
}

// The code unit of the \u escape at `at`, or -1.
static long escaped_unit(const char *at) {
  char digits[5] = {0};
  if (at[0] != '\\' || at[1] != 'u') {
    return -1;
  }
  strncpy(digits, at + 2, 4);
  return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

static bool scan_escape(scanner *scan) {
  if (scan->at[1] != '\0' && strchr("\"\\/bfnrt", scan->at[1])) {
    scan->at += 2;
    return true;
  }
  long unit = escaped_unit(scan->at);
  if (unit < 0) {
    return fail(scan, "unknown escape; write a backslash as \\\\");
  }
  if (unit == 0) {
    return fail(scan, "text must not hold \\u0000");
  }
  bool is_surrogate = (unit & ~0x7FFL) == 0xD800;
  if (is_surrogate && (unit >= 0xDC00 || (escaped_unit(scan->at + 6) & ~0x3FFL) != 0xDC00)) {
    return fail(scan, "this escape is half of a surrogate pair");
  }
  scan->at += is_surrogate ? 12 : 6;
  return true;
}

static bool scan_string(scanner *scan) {
  const char *start = scan->at++;
  while (!take(scan, '"')) {
    if (*scan->at == '\0' || *scan->at == '\n' || *scan->at == '\r') {
      scan->at = start;
      return fail(scan, "this text has no closing quote on its line");
    }
    if ((unsigned char)*scan->at < ' ') {
      return fail(scan, "a tab or control character in text must be escaped");
    }
    if (*scan->at != '\\') {
      scan->at++;
    } else if (!scan_escape(scan)) {
      return false;
    }
  }
  return true;
}

static bool scan_key(scanner *scan) {
  if (*scan->at >= '0' && *scan->at <= '9') {
    return fail(scan, "expected a key in double quotes; decimals take a point, not a comma");
  }
  if (*scan->at != '"') {
    return unexpected(scan, "expected a key in double quotes");
  }
  if (!scan_string(scan)) {
    return false;
  }
  skip_space(scan);
  return take(scan, ':') || unexpected(scan, "expected a colon after the key");
}

static bool scan_value(scanner *scan, int depth);

static bool scan_container(scanner *scan, int depth) {
  if (depth > FGC_MOST_LEVELS) {
    return fgc_refuse_source(scan->compiler, scan->source, scan->at, "too_deep",
                             "JSON may nest at most " FGC_SPELL(FGC_MOST_LEVELS) " levels deep");
  }
  bool is_object = *scan->at++ == '{';
  char closer = is_object ? '}' : ']';
  skip_space(scan);
  while (!take(scan, closer)) {
    if ((is_object && !scan_key(scan)) || !scan_value(scan, depth)) {
      return false;
    }
    skip_space(scan);
    const char *comma = scan->at;
    if (*comma != closer && !take(scan, ',')) {
      return unexpected(scan, is_object ? "expected a comma or }" : "expected a comma or ]");
    }
    skip_space(scan);
    if (*comma == ',' && *scan->at == closer) {
      scan->at = comma;
      return fail(scan, "remove this comma before the closing bracket");
    }
  }
  return true;
}

static bool scan_value(scanner *scan, int depth) {
  skip_space(scan);
  char first = *scan->at;
  if (first == '{' || first == '[') {
    return scan_container(scan, depth + 1);
  }
  if (first == '"') {
    return scan_string(scan);
  }
  if (first == '-' || (first >= '0' && first <= '9')) {
    return scan_number(scan);
  }
  return take_word(scan, "true") || take_word(scan, "false") || take_word(scan, "null") ||
         unexpected(scan, "expected a JSON value, such as 0.5, \"text\", true, [...] or {...}");
}

bool fgc_check_syntax(fgc_compiler *compiler, const char *source) {
  scanner scan = {compiler, source, source};
  skip_space(&scan);
  if (*scan.at == '\0') {
    return fail(&scan, "the file is empty; it must hold a JSON object");
  }
  if (!scan_value(&scan, 0)) {
    return false;
  }
  skip_space(&scan);
  return *scan.at == '\0' || unexpected(&scan, "there is more text after the end of the JSON");
}
