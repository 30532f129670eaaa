#include "problem.h"

#include "records.h"

#include <stdio.h>
#include <string.h>

// The place of a name in one of the problem's lists.
static int find_named(const cJSON *description, const char *list, const char *name) {
  int index = 0;
  const cJSON *item = NULL;
  cJSON_ArrayForEach(item, member(member(description, "problem"), list)) {
    if (strcmp(text_of(item, "name"), name) == 0) {
      return index;
    }
    index++;
  }
  quit("the scene's %s do not include \"%s\"", list, name);
}

static float value_of(const cJSON *value) {
  if (!value->string || !cJSON_IsNumber(value)) {
    quit("parameters and the weights of hints must be numbers, by name");
  }
  return to_float(value->valuedouble);
}

void set_parameters(fgc_engine *engine, const cJSON *description, const cJSON *values) {
  const cJSON *value = NULL;
  cJSON_ArrayForEach(value, values) {
    float number = value_of(value);
    int index = find_named(description, "parameters", value->string);
    require(fgc_set_parameter(engine, FGC_ALL_WORLDS, index, number));
  }
}

void set_hint_weights(fgc_engine *engine, const cJSON *description, const cJSON *values) {
  const cJSON *value = NULL;
  cJSON_ArrayForEach(value, values) {
    float weight = value_of(value);
    require(fgc_set_hint_weight(engine, find_named(description, "hints", value->string), weight));
  }
}

void start_with_parameters(fgc_engine *engine, const cJSON *description, const cJSON *values,
                           const native_arguments *arguments) {
  set_parameters(engine, description, values);
  for (int i = 0; i < arguments->option_count; i++) {
    if (strcmp(arguments->options[i].name, "parameter") == 0) {
      native_assignment given = parse_assignment(arguments->options[i].value, "--parameter");
      int index = find_named(description, "parameters", given.key);
      require(fgc_set_parameter(engine, FGC_ALL_WORLDS, index,
                                to_float(parse_number(given.value, given.key))));
    }
  }
  for (int world = 0; world < fgc_world_count(engine); world++) {
    require(fgc_reset(engine, world, seed_option(arguments)));
  }
}

void print_failure(const cJSON *description, const uint32_t *row) {
  const cJSON *meanings = member(description, "row");
  uint32_t death = row[row_word(description, "header", 0, "death")];
  int shift = (int)number_or(meanings, "deathShift", 0);
  const cJSON *known = cJSON_GetArrayItem(member(meanings, "deaths"), (int)(death % (1U << shift)));
  const char *cause = cJSON_GetStringValue(known);
  if (strcmp(cause, "failed") == 0 || strcmp(cause, "formula") == 0) {
    const cJSON *formula =
        cJSON_GetArrayItem(member(description, "formulas"), (int)(death >> shift));
    char *name = cJSON_PrintUnformatted(member(formula, "name"));
    printf(",\"death\":{\"cause\":\"%s\",\"name\":%s}", cause, name);
    cJSON_free(name);
  }
}
