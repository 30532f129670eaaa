// fgc-native: the engine as a program, with no JavaScript.
#include "command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const native_command run_command;
extern const native_command step_command;
extern const native_command rate_command;
extern const native_command resume_command;
extern const native_command verify_command;

static const native_command *const commands[] = {
    &run_command, &step_command, &resume_command, &verify_command, &rate_command, NULL,
};

static void print_help(const native_command *command) {
  printf("fgc-native %s %s\n%s\n", command->name, command->usage, command->help);
}

static bool asks_for_help(const char *word) {
  return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int dispatch(const native_command *command, int count, char **words) {
  for (int i = 0; i < count; i++) {
    if (asks_for_help(words[i])) {
      print_help(command);
      return EXIT_SUCCESS;
    }
  }
  native_arguments arguments = parse_arguments(command, count, words);
  int status = command->run(&arguments);
  if (fflush(stdout) != 0 || ferror(stdout)) {
    quit("the output could not be written");
  }
  return status;
}

int main(int count, char **words) {
  if (count < 2 || asks_for_help(words[1])) {
    puts("The FGC Lab engine as a native program. It gives the same bits as the fgc command.");
    for (int i = 0; commands[i]; i++) {
      putchar('\n');
      print_help(commands[i]);
    }
    return EXIT_SUCCESS;
  }
  for (int i = 0; commands[i]; i++) {
    if (strcmp(words[1], commands[i]->name) == 0) {
      return dispatch(commands[i], count - 2, words + 2);
    }
  }
  quit("there is no command \"%s\"; fgc-native --help lists them", words[1]);
}
