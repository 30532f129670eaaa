#include "command.h"

#include "fgc.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void quit(const char *format, ...) {
  va_list values;
  va_start(values, format);
  fputs("fgc-native: ", stderr);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
  va_end(values);
  exit(EXIT_FAILURE);
}

void require(bool succeeded) {
  if (!succeeded) {
    quit("%s", fgc_last_error());
  }
}

static bool has_option(const native_command *command, const char *word) {
  char entry[64];
  snprintf(entry, sizeof entry, "[%s ", word);
  return strstr(command->usage, entry) != NULL;
}

_Noreturn static void quit_with_usage(const native_command *command, const char *problem,
                                      const char *word) {
  quit("%s%s\nUsage: fgc-native %s %s", problem, word, command->name, command->usage);
}

native_arguments parse_arguments(const native_command *command, int count, char **words) {
  native_arguments arguments = {0};
  int operand_count = 0;
  for (int i = 0; i < count; i++) {
    const char *word = words[i];
    if (strncmp(word, "--", 2) != 0) {
      if (operand_count == command->operand_count) {
        quit_with_usage(command, "one argument too many: ", word);
      }
      arguments.operands[operand_count++] = word;
    } else if (!has_option(command, word)) {
      quit_with_usage(command, "unknown option ", word);
    } else if (i + 1 == count) {
      quit_with_usage(command, "a value must follow ", word);
    } else if (arguments.option_count == MAX_OPTIONS) {
      quit("there are more than %d options", MAX_OPTIONS);
    } else {
      arguments.options[arguments.option_count++] = (native_option){word + 2, words[++i]};
    }
  }
  if (operand_count < command->operand_count) {
    quit_with_usage(command, "an argument is missing", "");
  }
  return arguments;
}

const char *text_option(const native_arguments *arguments, const char *name) {
  for (int i = arguments->option_count - 1; i >= 0; i--) {
    if (strcmp(arguments->options[i].name, name) == 0) {
      return arguments->options[i].value;
    }
  }
  return NULL;
}

int64_t integer_option(const native_arguments *arguments, const char *name, int64_t fallback,
                       int64_t low, int64_t high) {
  const char *text = text_option(arguments, name);
  if (!text) {
    return fallback;
  }
  char *end = NULL;
  long long value = strtoll(text, &end, 10);
  if (end == text || *end != '\0' || value < low || value > high) {
    quit("--%s is \"%s\"; it must be a whole number from %lld to %lld", name, text, (long long)low,
         (long long)high);
  }
  return value;
}

double parse_number(const char *text, const char *what) {
  char *end = NULL;
  double value = strtod(text, &end);
  if (end == text || *end != '\0' || !isfinite(value)) {
    quit("%s is \"%s\"; it must be a number", what, text);
  }
  return value;
}

native_assignment parse_assignment(const char *text, const char *what) {
  const char *equals = strchr(text, '=');
  if (!equals) {
    quit("%s is \"%s\"; it must be a name, an equals sign and a value", what, text);
  }
  native_assignment assignment = {.value = equals + 1};
  snprintf(assignment.key, sizeof assignment.key, "%.*s", (int)(equals - text), text);
  return assignment;
}
