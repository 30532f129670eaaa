// Declaring, reading and checking settings.
#include "planner/options.h"

#include <cJSON.h>
#include <string.h>

#include "base/error.h"
#include "scene/reading/suggest.h"
#include "scene/writing.h"

// clang-format off
const fgc_option fgc_shared_options[] = {
  OPTION(INTEGER, "walkers", "Walkers", 128, "How many possible worlds are simulated side by side.", COUNT(1, 8192)),
  OPTION(INTEGER, "horizon", "Horizon", 16, "How many actions ahead the search looks.", COUNT(1, 4096)),
  OPTION(INTEGER, "frames", "Frames per action", 6, "How many physics frames each action is held for.", COUNT(1, 4096)),
  OPTION(INTEGER, "search_iterations", "Search rounds", 3,
         "How many times the plan is sampled and refitted in one decision.", COUNT(1, 128)),
  OPTION(INTEGER, "recording", "Search tree", 1, "What is kept of the search's ancestry. It never changes a decision.",
         CHOICES({NULL, "Off"}, {NULL, "Pruned"}, {NULL, "Full"})),
  {0},
};
// clang-format on

// The setting's place, or the count if there is none.
static int find(const fgc_options *options, const char *name) {
  int index = 0;
  while (index < options->count && strcmp(options->declared[index]->name, name) != 0) {
    index++;
  }
  return index;
}

static const fgc_option *find_shared(const char *name) {
  const fgc_option *option = fgc_shared_options;
  while (option->name && strcmp(option->name, name) != 0) {
    option++;
  }
  return option->name ? option : NULL;
}

static void declare(fgc_options *options, const fgc_option *option) {
  int index = find(options, option->name);
  if (index < FGC_MOST_OPTIONS) {
    options->count += index == options->count;
    options->declared[index] = option;
    options->values[index] = option->fallback;
  }
}

void fgc_options_declare(fgc_options *options, const fgc_option *table) {
  for (; table && table->name; table++) {
    declare(options, table);
  }
}

void fgc_options_share(fgc_options *options, const char *name) {
  const fgc_option *option = find_shared(name);
  if (option) {
    declare(options, option);
  }
}

double fgc_option_number(const fgc_options *options, const char *name) {
  int index = find(options, name);
  return index < options->count ? options->values[index] : 0;
}

void fgc_option_set(fgc_options *options, const char *name, double value) {
  int index = find(options, name);
  if (index < options->count) {
    options->values[index] = value;
  }
}

// ---- Reading ----

// Fails with the message, and frees it.
static bool refuse(const char *code, fgc_text *message) {
  char *characters = fgc_text_finish(message);
  fgc_fail(code, "%s", characters ? characters : "Out of memory.");
  fgc_release(characters);
  return false;
}

static bool refuse_name(const fgc_options *options, const char *name) {
  fgc_suggestion suggestion = {.written = name};
  for (int i = 0; i < options->count; i++) {
    fgc_offer(&suggestion, NULL, options->declared[i]->name);
  }
  fgc_text message = {0};
  fgc_write_format(&message, options->owner ? "The controller \"%s\"" : "Training", options->owner);
  fgc_write(&message, " has no setting ");
  fgc_write_quoted(&message, name, 64);
  fgc_write_format(&message, suggestion.nearest ? ". Did you mean \"%s\"?" : ".",
                   suggestion.nearest);
  return refuse("unknown_setting", &message);
}

static void write_accepted(fgc_text *out, const fgc_option *option) {
  if (option->choices) {
    for (int i = 0; option->choices[i].label; i++) {
      const char *value = option->choices[i].value;
      fgc_write(out, i == 0 ? "" : " or ");
      if (value) {
        fgc_write_format(out, "'%s'", value);
      } else {
        fgc_write_number(out, i);
      }
    }
  } else if (option->type == FGC_FIELD_FLAG) {
    fgc_write(out, "true or false");
  } else if (option->is_policy) {
    fgc_write(out, "the contents of a policy file");
  } else if (option->type == FGC_FIELD_TEXT) {
    fgc_write_format(out, "a text of under %d bytes", FGC_OPTION_TEXT_BYTES);
  } else {
    fgc_write_format(out, "a %snumber from %g to %g",
                     option->type == FGC_FIELD_INTEGER ? "whole " : "", option->low, option->high);
  }
}

static bool refuse_value(const char *code, const fgc_option *option, const cJSON *json) {
  fgc_text message = {0};
  fgc_write_format(&message, "%s is ", option->name);
  if (cJSON_IsNumber(json)) {
    fgc_write_number(&message, json->valuedouble);
  } else if (cJSON_IsString(json)) {
    fgc_write_quoted(&message, json->valuestring, 64);
  } else {
    fgc_write(&message, "of another type");
  }
  fgc_write(&message, "; it must be ");
  write_accepted(&message, option);
  fgc_write(&message, ".");
  return refuse(code, &message);
}

static bool read_choice(const fgc_option *option, const cJSON *json, double *value) {
  for (int i = 0; option->choices[i].label; i++) {
    const char *word = option->choices[i].value;
    if (word ? cJSON_IsString(json) && strcmp(json->valuestring, word) == 0
             : cJSON_IsNumber(json) && json->valuedouble == i) {
      *value = i;
      return true;
    }
  }
  return refuse_value("bad_setting", option, json);
}

static bool read_flag(const fgc_option *option, const cJSON *json, double *value) {
  bool is_bit = cJSON_IsNumber(json) && (json->valuedouble == 0 || json->valuedouble == 1);
  *value = is_bit ? json->valuedouble : cJSON_IsTrue(json);
  return is_bit || cJSON_IsBool(json) || refuse_value("bad_setting", option, json);
}

static bool read_number(const fgc_option *option, const cJSON *json, double *value) {
  *value = json->valuedouble;
  if (!cJSON_IsNumber(json)) {
    return refuse_value("setting_type", option, json);
  }
  if (!(*value >= option->low && *value <= option->high)) {
    return refuse_value("bad_setting", option, json);
  }
  bool whole = option->type != FGC_FIELD_INTEGER || *value == (int)*value;
  return whole || refuse_value("setting_type", option, json);
}

static bool read_text(const fgc_option *option, const cJSON *json, char *text) {
  if (!cJSON_IsString(json) || strlen(json->valuestring) >= FGC_OPTION_TEXT_BYTES) {
    return refuse_value("bad_setting", option, json);
  }
  memcpy(text, json->valuestring, strlen(json->valuestring) + 1);
  return true;
}

// Only `frames` is looked at. The rest is checked when a planner is made, against its scene.
static bool read_policy(fgc_options *options, const fgc_option *option, const cJSON *json,
                        const cJSON *object) {
  if (!cJSON_IsString(json)) {
    return refuse_value("bad_setting", option, json);
  }
  cJSON *file = cJSON_Parse(json->valuestring);
  double frames = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(file, "frames"));
  cJSON_Delete(file);
  if (frames >= 1 && frames <= find_shared("frames")->high &&
      !cJSON_GetObjectItemCaseSensitive(object, "frames")) {
    fgc_option_set(options, "frames", (int)frames);
  }
  fgc_text copy = {0};
  fgc_write(&copy, json->valuestring);
  fgc_release(options->policy);
  options->policy = fgc_text_finish(&copy);
  return options->policy != NULL;
}

static bool read_member(fgc_options *options, const cJSON *json, const cJSON *object) {
  int index = find(options, json->string);
  bool declared = index < options->count;
  const fgc_option *option = declared ? options->declared[index] : find_shared(json->string);
  if (!option || (!declared && !options->owner)) {
    return refuse_name(options, json->string);
  }
  double unused = 0;
  double *value = declared ? &options->values[index] : &unused;
  if (option->choices) {
    return read_choice(option, json, value);
  }
  if (option->is_policy) {
    return read_policy(options, option, json, object);
  }
  if (option->type == FGC_FIELD_TEXT) {
    return read_text(option, json, options->text);
  }
  return option->type == FGC_FIELD_FLAG ? read_flag(option, json, value)
                                        : read_number(option, json, value);
}

bool fgc_options_read(fgc_options *options, const cJSON *object) {
  if (object && !cJSON_IsObject(object)) {
    return fgc_fail("setting_type", "The settings of \"%s\" must be an object.",
                    options->owner ? options->owner : "training");
  }
  for (const cJSON *json = object ? object->child : NULL; json; json = json->next) {
    if (strcmp(json->string, "algorithm") != 0 && !read_member(options, json, object)) {
      return false;
    }
  }
  return true;
}

bool fgc_options_check(const fgc_options *options) {
  for (int i = 0; i < options->count; i++) {
    const fgc_option *option = options->declared[i];
    double ceiling = option->not_above ? fgc_option_number(options, option->not_above) : 0;
    if (option->not_above && options->values[i] > ceiling) {
      return fgc_fail("bad_setting", "%s (%g) must not exceed %s (%g).", option->name,
                      options->values[i], option->not_above, ceiling);
    }
  }
  return true;
}
