// fgc-native step: plays a list of actions.
#include "problem.h"
#include "tally.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_ACTIONS_BYTES = 64 << 20
};

// Fills [worlds][action size] from one action for all worlds, or from one for each.
static void read_action(const fgc_engine *engine, const cJSON *list, int index, float *actions) {
  int size = fgc_action_size(engine);
  int total = size * fgc_world_count(engine);
  int given = cJSON_GetArraySize(list);
  if (!cJSON_IsArray(list) || (given != size && given != total)) {
    quit("actions[%d].action must be a list of %d numbers, or of %d for each world", index, size,
         size);
  }
  const cJSON *value = list->child;
  for (int i = 0; i < total; i++) {
    if (!cJSON_IsNumber(value)) {
      quit("actions[%d].action[%d] must be a number", index, i);
    }
    actions[i] = (float)value->valuedouble;
    value = value->next ? value->next : list->child;
  }
}

static int read_frames(const cJSON *entry, int index) {
  double frames = number_or(entry, "frames", -1);
  if (frames < 0 || frames > FGC_MAX_STEP_FRAMES || frames != (int)frames) {
    quit("actions[%d].frames must be a whole number from 0 to %d", index, FGC_MAX_STEP_FRAMES);
  }
  return (int)frames;
}

static void play(fgc_engine *engine, const cJSON *description, const cJSON *list) {
  int worlds = fgc_world_count(engine);
  float *actions = allocate((size_t)worlds * fgc_action_size(engine), sizeof *actions);
  world_tally *tallies = allocate(worlds, sizeof *tallies);
  int index = 0;
  for (const cJSON *entry = list->child; entry; entry = entry->next, index++) {
    read_action(engine, member(entry, "action"), index, actions);
    require(fgc_step(engine, actions, read_frames(entry, index), NULL));
    for (int world = 0; world < worlds; world++) {
      tally_add(&tallies[world], engine, world);
    }
  }
  uint32_t *row = allocate(fgc_row_words(engine), sizeof *row);
  for (int world = 0; world < worlds; world++) {
    putchar('{');
    tally_print(&tallies[world], engine, world);
    require(fgc_get_rows(engine, world, 1, row));
    print_failure(description, row);
    puts("}");
  }
  fgc_release(row);
  fgc_release(tallies);
  fgc_release(actions);
}

static fgc_trace_mode trace_option(const native_arguments *arguments) {
  const char *mode = text_option(arguments, "trace");
  if (!mode) {
    return FGC_TRACE_OFF;
  }
  if (strcmp(mode, "work") != 0 && strcmp(mode, "times") != 0) {
    quit("--trace is \"%s\"; it must be work or times", mode);
  }
  return strcmp(mode, "work") == 0 ? FGC_TRACE_WORK : FGC_TRACE_TIMES;
}

static void print_trace(const fgc_engine *engine) {
  char *trace = fgc_trace(engine);
  require(trace != NULL);
  printf("{\"trace\":%s}\n", trace);
  fgc_release(trace);
}

static int run(const native_arguments *arguments) {
  loaded_scene loaded = load_scene(arguments->operands[0]);
  int worlds = (int)integer_option(arguments, "worlds", 1, 1, FGC_MAX_WORLDS);
  fgc_engine *engine =
      fgc_engine_create(loaded.scene, worlds, threads_option(arguments), seed_option(arguments));
  require(engine && fgc_set_physics(engine, physics_option(arguments)));
  fgc_trace_mode trace = trace_option(arguments);
  fgc_set_trace(engine, trace);

  size_t size = 0;
  char *text = read_file(arguments->operands[1], MAX_ACTIONS_BYTES, &size);
  cJSON *document = cJSON_ParseWithLengthOpts(text, size + 1, NULL, true);
  const cJSON *list = cJSON_IsObject(document) ? member(document, "actions") : document;
  if (!cJSON_IsArray(list)) {
    quit("%s must hold a JSON list of { action, frames }, or the output of fgc run --json",
         arguments->operands[1]);
  }
  start_with_parameters(engine, loaded.description, member(document, "parameters"), arguments);
  play(engine, loaded.description, list);
  if (trace != FGC_TRACE_OFF) {
    print_trace(engine);
  }

  cJSON_Delete(document);
  free(text);
  fgc_engine_destroy(engine);
  unload_scene(&loaded);
  return EXIT_SUCCESS;
}

const native_command step_command = {
    .name = "step",
    .usage = "SCENE ACTIONS [--seed N] [--parameter NAME=VALUE]... [--worlds N] [--threads N] "
             "[--trace work|times] "
             "[--physics N]",
    .help = "Plays a JSON list of { action, frames }, or the output of fgc run --json, and prints\n"
            "one line of JSON for each world. ACTIONS may be - for the standard input. --trace\n"
            "adds a line with the work of each stage of the pipeline, or its times too.",
    .operand_count = 2,
    .run = run,
};
