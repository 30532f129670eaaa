// fgc-native run: an episode planned by a built-in controller.
#include "episode.h"
#include "problem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const size_t MOST_POLICY_BYTES = 8 << 20;

static cJSON *setting_value(const char *text) {
  if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
    return cJSON_CreateBool(text[0] == 't');
  }
  char *end = NULL;
  double number = strtod(text, &end);
  bool is_number = end != text && *end == '\0' && isfinite(number);
  return is_number ? cJSON_CreateNumber(number) : cJSON_CreateString(text);
}

// The setting's value is the file's text.
static cJSON *policy_value(const char *path) {
  size_t size = 0;
  char *text = read_file(path, MOST_POLICY_BYTES, &size);
  cJSON *value = cJSON_CreateString(text);
  free(text);
  return value;
}

// Free them with fgc_release.
static char *choose_settings(const fgc_scene *scene, const char *algorithm,
                             const native_arguments *arguments) {
  cJSON *given = cJSON_CreateObject();
  for (int i = 0; i < arguments->option_count; i++) {
    if (strcmp(arguments->options[i].name, "set") == 0) {
      native_assignment assignment = parse_assignment(arguments->options[i].value, "--set");
      bool is_file = strcmp(assignment.key, "policy") == 0 && assignment.value[0];
      cJSON_AddItemToObject(given, assignment.key,
                            (is_file ? policy_value : setting_value)(assignment.value));
    }
  }
  if (text_option(arguments, "policy")) {
    cJSON_AddItemToObject(given, "policy", policy_value(text_option(arguments, "policy")));
  }
  char *text = cJSON_PrintUnformatted(given);
  char *settings = fgc_planner_settings(scene, algorithm, text, true);
  cJSON_free(text);
  cJSON_Delete(given);
  require(settings != NULL);
  return settings;
}

static int run(const native_arguments *arguments) {
  loaded_scene loaded = load_scene(arguments->operands[0]);
  const char *named = text_option(arguments, "controller");
  const char *usual = text_option(arguments, "policy") ? "policy" : "fmc";
  const char *algorithm = named ? named : usual;
  char *settings = choose_settings(loaded.scene, algorithm, arguments);
  episode self = start_episode(&loaded, algorithm, settings, seed_option(arguments), arguments);
  fgc_release(settings);
  start_with_parameters(self.world, loaded.description, NULL, arguments);
  require(fgc_copy_settings(self.walkers, self.world));
  finish_episode(&self, 0, false);
  end_episode(&self);
  unload_scene(&loaded);
  return EXIT_SUCCESS;
}

const native_command run_command = {
    .name = "run",
    .usage = "SCENE [--controller ID] [--seed N] [--frames N] [--goal METRIC=TARGET] [--set "
             "KEY=VALUE]... "
             "[--policy FILE] [--parameter NAME=VALUE]... [--threads N] [--physics N]",
    .help = "Plans an episode with a built-in controller (fmc unless told otherwise), and prints\n"
            "the same actions and hash as fgc run SCENE --controller ID --json.",
    .operand_count = 1,
    .run = run,
};
