#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
  MESSAGE_BYTES = 1024
};

static _Thread_local char last_message[MESSAGE_BYTES];
static _Thread_local const char *last_code = "";

bool fgc_fail(const char *code, const char *format, ...) {
  // Formatted apart, because an argument may be the previous message.
  char message[MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  memcpy(last_message, message, strlen(message) + 1);
  last_code = code;
  return false;
}

const char *fgc_last_error(void) {
  return last_message;
}

const char *fgc_last_error_code(void) {
  return last_code;
}
