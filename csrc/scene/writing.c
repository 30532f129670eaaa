#include "scene/writing.h"

#include <cJSON.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Whole numbers below this are exact in a double, with a digit to spare.
static const double EXACT_LIMIT = 1e15;

void fgc_write(fgc_text *text, const char *string) {
  fgc_text_append(text, string, strlen(string));
}

// Writes digits / 10^decimals.
static void add_decimal(fgc_text *text, bool negative, uint64_t digits, int decimals) {
  char buffer[32];
  char *end = buffer + sizeof buffer;
  char *start = end;
  for (int place = 0; digits > 0 || place <= decimals; place++) {
    if (place == decimals && decimals > 0) {
      *--start = '.';
    }
    *--start = (char)('0' + digits % 10);
    digits /= 10;
  }
  if (negative) {
    *--start = '-';
  }
  fgc_text_append(text, start, (size_t)(end - start));
}

static void add_printed(fgc_text *text, double number) {
  char buffer[48];
  snprintf(buffer, sizeof buffer, "%.15g", number);
  if (strtod(buffer, NULL) != number) {
    snprintf(buffer, sizeof buffer, "%.17g", number);
  }
  // Whatever stands between the digits is the locale's decimal point.
  size_t whole = strspn(buffer, "-0123456789");
  size_t point = strcspn(buffer + whole, "0123456789ei");
  fgc_text_append(text, buffer, whole);
  fgc_write(text, point > 0 ? "." : "");
  fgc_write(text, buffer + whole + point);
}

// Most numbers in a scene are short decimals, and printf is slow in WebAssembly.
void fgc_write_number(fgc_text *text, double number) {
  double size = number < 0 ? -number : number;
  double scale = 1;
  for (int decimals = 0; decimals <= 15 && size * scale < EXACT_LIMIT; decimals++) {
    double rounded = size * scale + 0.5;
    uint64_t digits = (uint64_t)rounded;
    if ((double)digits / scale == size) {
      add_decimal(text, number < 0, digits, decimals);
      return;
    }
    scale *= 10;
  }
  add_printed(text, number);
}

static double round_to_thousandths(double number) {
  double scaled = number * 1000 + (number < 0 ? -0.5 : 0.5);
  return scaled > -EXACT_LIMIT && scaled < EXACT_LIMIT ? (double)(int64_t)scaled / 1000 : number;
}

void fgc_write_escaped(fgc_text *text, const char *string, int most) {
  const char *unwritten = string;
  for (int characters = 0; *string; string++) {
    characters += fgc_starts_character(*string);
    if (most > 0 && characters > most) {
      break;
    }
    bool is_control = (unsigned char)*string < ' ';
    if (is_control || *string == '"' || *string == '\\') {
      fgc_text_append(text, unwritten, (size_t)(string - unwritten));
      fgc_text_format(text, is_control ? "\\u%04x" : "\\%c", *string);
      unwritten = string + 1;
    }
  }
  fgc_text_append(text, unwritten, (size_t)(string - unwritten));
  fgc_write(text, *string ? "..." : "");
}

void fgc_write_quoted(fgc_text *text, const char *string, int most) {
  fgc_write(text, "\"");
  fgc_write_escaped(text, string, most);
  fgc_write(text, "\"");
}

void fgc_write_format_list(fgc_text *text, const char *format, va_list arguments) {
  for (const char *mark = strchr(format, '%'); mark; mark = strchr(format, '%')) {
    fgc_text_append(text, format, (size_t)(mark - format));
    if (mark[1] == 's') {
      fgc_write(text, va_arg(arguments, const char *));
    } else if (mark[1] == 'd') {
      fgc_write_number(text, va_arg(arguments, int));
    } else {
      double number = va_arg(arguments, double);
      fgc_write_number(text, mark[1] == 'f' ? round_to_thousandths(number) : number);
    }
    format = mark + 2;
  }
  fgc_write(text, format);
}

void fgc_write_format(fgc_text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fgc_write_format_list(text, format, arguments);
  va_end(arguments);
}

void fgc_write_comma(fgc_text *text) {
  if (text->length > 0 && !strchr("[{", text->characters[text->length - 1])) {
    fgc_write(text, ",");
  }
}

void fgc_write_key(fgc_text *text, const char *key) {
  fgc_write_comma(text);
  if (key) {
    fgc_write_quoted(text, key, 0);
    fgc_write(text, ":");
  }
}

void fgc_write_member(fgc_text *text, const char *key, const char *string) {
  if (string) {
    fgc_write_key(text, key);
    fgc_write_quoted(text, string, 0);
  }
}

void fgc_write_json(fgc_text *text, const cJSON *json) {
  if (cJSON_IsNumber(json)) {
    fgc_write_number(text, json->valuedouble);
  } else if (cJSON_IsString(json)) {
    fgc_write_quoted(text, json->valuestring, 0);
  } else if (cJSON_IsBool(json)) {
    fgc_write(text, cJSON_IsTrue(json) ? "true" : "false");
  } else if (cJSON_IsNull(json)) {
    fgc_write(text, "null");
  } else {
    fgc_write(text, cJSON_IsArray(json) ? "[" : "{");
    for (const cJSON *item = json->child; item; item = item->next) {
      fgc_write_key(text, item->string);
      fgc_write_json(text, item);
    }
    fgc_write(text, cJSON_IsArray(json) ? "]" : "}");
  }
}

void fgc_write_choices(fgc_text *text, const char *choices, const char *separator) {
  for (; *choices; choices++) {
    if (*choices == '|') {
      fgc_write(text, separator);
    } else {
      fgc_text_append(text, choices, 1);
    }
  }
}
