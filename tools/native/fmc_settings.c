#include "fmc_settings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static int32_t whole_number(const char *text, const char *name) {
  double value = parse_number(text, name);
  if (fabs(value) > INT32_MAX || value != (int32_t)value) {
    quit("%s is %s; it must be a whole number", name, text);
  }
  return (int32_t)value;
}

// 0 for the first word and 1 for the second.
static int32_t choice(const char *text, const char *name, const char *first, const char *second) {
  if (strcmp(text, first) != 0 && strcmp(text, second) != 0) {
    quit("%s is \"%s\"; it must be %s or %s", name, text, first, second);
  }
  return strcmp(text, second) == 0;
}

static void apply(fgc_wave_settings *settings, const char *name, const char *text) {
  if (strcmp(name, "walkers") == 0) {
    settings->walkers = whole_number(text, name);
  } else if (strcmp(name, "horizon") == 0) {
    settings->horizon = whole_number(text, name);
  } else if (strcmp(name, "frames") == 0) {
    settings->frames = whole_number(text, name);
  } else if (strcmp(name, "elites") == 0) {
    settings->elites = whole_number(text, name);
  } else if (strcmp(name, "recording") == 0) {
    settings->recording = whole_number(text, name);
  } else if (strcmp(name, "distance_coef") == 0) {
    settings->distance_coef = (float)parse_number(text, name);
  } else if (strcmp(name, "reward_coef") == 0) {
    settings->reward_coef = (float)parse_number(text, name);
  } else if (strcmp(name, "noise") == 0) {
    settings->noise = (float)parse_number(text, name);
  } else if (strcmp(name, "inertial") == 0) {
    settings->inertial = choice(text, name, "false", "true");
  } else if (strcmp(name, "selection") == 0) {
    settings->selection = choice(text, name, "mean", "best") ? FGC_SELECT_BEST : FGC_SELECT_MEAN;
  } else {
    quit("FMC has no setting \"%s\". It has walkers, horizon, frames, elites, recording, "
         "distance_coef, reward_coef, noise, inertial and selection",
         name);
  }
}

static void apply_json(fgc_wave_settings *settings, const cJSON *value) {
  if (!value) {
    return;
  }
  char text[32];
  if (cJSON_IsNumber(value)) {
    snprintf(text, sizeof text, "%.17g", value->valuedouble);
  } else {
    snprintf(text, sizeof text, "%s", cJSON_IsTrue(value) ? "true" : "false");
  }
  apply(settings, value->string, cJSON_IsString(value) ? value->valuestring : text);
}

static void apply_object(fgc_wave_settings *settings, const cJSON *object) {
  for (const cJSON *value = cJSON_IsObject(object) ? object->child : NULL; value;
       value = value->next) {
    apply_json(settings, value);
  }
}

fgc_wave_settings saved_fmc_settings(const cJSON *saved) {
  fgc_wave_settings settings;
  fgc_wave_defaults(&settings);
  apply_object(&settings, saved);
  return settings;
}

fgc_wave_settings fmc_settings(const cJSON *scene, const native_arguments *arguments) {
  fgc_wave_settings settings;
  fgc_wave_defaults(&settings);

  const cJSON *advice = member(scene, "controller_defaults");
  apply_json(&settings, member(advice, "horizon"));
  apply_json(&settings, member(advice, "frames"));
  apply_json(&settings, member(advice, "elites"));
  apply_object(&settings, member(advice, "fmc"));

  for (int i = 0; i < arguments->option_count; i++) {
    if (strcmp(arguments->options[i].name, "set") == 0) {
      native_assignment assignment = parse_assignment(arguments->options[i].value, "--set");
      apply(&settings, assignment.key, assignment.value);
    }
  }
  return settings;
}
