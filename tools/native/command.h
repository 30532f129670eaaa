// A subcommand of fgc-native is one file that defines a `native_command`, and one line in main.c.
#ifndef FGC_NATIVE_COMMAND_H
#define FGC_NATIVE_COMMAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  MAX_OPERANDS = 4,
  MAX_OPTIONS = 32
};

typedef struct {
  const char *name; // without its dashes
  const char *value;
} native_option;

typedef struct {
  const char *operands[MAX_OPERANDS];
  native_option options[MAX_OPTIONS]; // in the order given
  int option_count;
} native_arguments;

typedef struct {
  const char *name;
  // Also the grammar: an option is accepted if it appears here as "[--name ", and takes one value.
  const char *usage;
  const char *help;
  int operand_count;
  int (*run)(const native_arguments *arguments); // returns the exit status
} native_command;

// `words` follow the subcommand's name. Ends the program on a mistake.
native_arguments parse_arguments(const native_command *command, int count, char **words);

// The last value given for an option, or NULL.
const char *text_option(const native_arguments *arguments, const char *name);
int64_t integer_option(const native_arguments *arguments, const char *name, int64_t fallback,
                       int64_t low, int64_t high);

// The finite number that is the whole of `text`. `what` names it in the complaint.
double parse_number(const char *text, const char *what);

typedef struct {
  char key[64];
  const char *value;
} native_assignment;

// Splits KEY=VALUE.
native_assignment parse_assignment(const char *text, const char *what);

// Prints a sentence and ends the program with status 1.
_Noreturn void quit(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Quits with the library's last error unless a call to it succeeded.
void require(bool succeeded);

#endif
