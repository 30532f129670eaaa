// The list of controllers, where their settings come from, and the interface to all of them.
#include <cJSON.h>
#include <string.h>

#include "base/error.h"
#include "planner/method.h"
#include "planner/shooting.h"
#include "scene/reading/suggest.h"

extern const fgc_method fgc_fmc_method, fgc_wave_jump_method, fgc_cem_method, fgc_icem_method,
    fgc_mppi_method, fgc_dial_method, fgc_cma_method, fgc_predictive_method, fgc_random_method,
    fgc_policy_method;

const fgc_method *const fgc_methods[] = {
    &fgc_fmc_method,
    &fgc_wave_jump_method,
    &fgc_cem_method,
    &fgc_icem_method,
    &fgc_mppi_method,
    &fgc_dial_method,
    &fgc_cma_method,
    &fgc_predictive_method,
    &fgc_random_method,
    &fgc_policy_method,
    NULL,
};

static const fgc_method *find_method(const char *id) {
  fgc_suggestion suggestion = {.written = id ? id : ""};
  for (const fgc_method *const *method = fgc_methods; *method; method++) {
    if (strcmp((*method)->id, suggestion.written) == 0) {
      return *method;
    }
    fgc_offer(&suggestion, NULL, (*method)->id);
  }
  if (strcmp(fgc_recipe_method.id, suggestion.written) == 0) {
    return &fgc_recipe_method;
  }
  if (suggestion.nearest) {
    fgc_fail("unknown_controller", "There is no built-in controller \"%s\". Did you mean \"%s\"?",
             suggestion.written, suggestion.nearest);
  } else {
    fgc_fail("unknown_controller", "There is no built-in controller \"%.64s\".",
             suggestion.written);
  }
  return NULL;
}

// ---- Settings ----

void fgc_default_options(fgc_options *options, const fgc_method *method) {
  *options = (fgc_options){.owner = method->id};
  method->family->declare(options);
  fgc_options_declare(options, method->options);
  fgc_options_declare(options, method->family->last_options);
}

// The values are checked with the rest, once the caller has had the chance to override them.
static void take_general_advice(fgc_options *options, const char *const *keys, const char *text) {
  cJSON *advice = cJSON_Parse(text);
  for (; *keys; keys++) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(advice, *keys);
    if (cJSON_IsNumber(value)) {
      fgc_option_set(options, *keys, value->valuedouble);
    }
  }
  cJSON_Delete(advice);
}

void fgc_sized_options(fgc_options *options, const fgc_method *method, const fgc_scene *scene) {
  fgc_traits traits = fgc_read_traits(scene);
  fgc_default_options(options, method);
  if (method->family->size) {
    method->family->size(options, &traits);
  }
  if (method->size) {
    method->size(options, &traits);
  }
  if (method->family->general_advice && scene->controller_defaults) {
    take_general_advice(options, method->family->general_advice, scene->controller_defaults);
  }
}

// Takes the settings in some JSON, or in its member `key` when that is not NULL.
static bool read_text(fgc_options *options, const char *text, const char *key) {
  if (!text) {
    return true;
  }
  cJSON *json = cJSON_Parse(text);
  if (!json) {
    return fgc_fail("bad_setting", "The settings are not JSON.");
  }
  bool read = fgc_options_read(options, key ? cJSON_GetObjectItemCaseSensitive(json, key) : json);
  cJSON_Delete(json);
  return read;
}

static const fgc_method *read_settings(fgc_options *options, const char *algorithm,
                                       const char *settings) {
  const fgc_method *method = find_method(algorithm);
  if (!method) {
    return NULL;
  }
  fgc_default_options(options, method);
  return read_text(options, settings, NULL) && fgc_options_check(options) ? method : NULL;
}

char *fgc_planner_settings(const fgc_scene *scene, const char *algorithm, const char *given,
                           bool recommended) {
  const fgc_method *method = find_method(algorithm);
  if (!method) {
    return NULL;
  }
  fgc_options options;
  fgc_default_options(&options, method);
  if (recommended) {
    fgc_sized_options(&options, method, scene);
  }
  bool sound = read_text(&options, recommended ? scene->controller_defaults : NULL, method->id) &&
               read_text(&options, given, NULL) && fgc_options_check(&options);
  fgc_text out = {0};
  if (sound) {
    fgc_options_write(&out, &options, false);
  }
  fgc_release(options.policy);
  return sound ? fgc_text_finish(&out) : NULL;
}

int fgc_planner_worlds(const char *algorithm, const char *settings) {
  fgc_options options = {0};
  bool sound = read_settings(&options, algorithm, settings);
  fgc_release(options.policy);
  return sound ? fgc_max_int(fgc_option_integer(&options, "walkers"), 1) : -1;
}

// ---- Lifetime ----

fgc_planner *fgc_planner_create(fgc_engine *engine, const char *algorithm, const char *settings) {
  fgc_planner *planner = fgc_allocate(sizeof *planner);
  if (!planner) {
    return NULL;
  }
  planner->engine = engine;
  planner->method = read_settings(&planner->options, algorithm, settings);
  if (!planner->method || !fgc_planner_reset(planner)) {
    fgc_planner_destroy(planner);
    return NULL;
  }
  return planner;
}

bool fgc_planner_reset(fgc_planner *planner) {
  const fgc_family *family = planner->method->family;
  void *search = family->create(planner->engine, planner->method, &planner->options);
  if (!search) {
    return false;
  }
  if (planner->search) {
    family->destroy(planner->search);
  }
  planner->search = search;
  return true;
}

void fgc_planner_destroy(fgc_planner *planner) {
  if (!planner) {
    return;
  }
  if (planner->search) {
    planner->method->family->destroy(planner->search);
  }
  fgc_release(planner->options.policy);
  fgc_release(planner);
}

// ---- Deciding ----

bool fgc_planner_begin(fgc_planner *planner, const uint8_t *root, size_t size, uint32_t seed) {
  return planner->method->family->begin(planner->search, root, size, seed);
}

int fgc_planner_advance(fgc_planner *planner) {
  return planner->method->family->advance(planner->search);
}

int fgc_planner_result(fgc_planner *planner, float *actions, int capacity) {
  return planner->method->family->result(planner->search, actions, capacity);
}

const char *fgc_planner_measure_name(const fgc_planner *planner, int index) {
  return index >= 0 && index < FGC_MOST_MEASURES ? planner->method->family->measures[index] : NULL;
}

double fgc_planner_measure(const fgc_planner *planner, int index) {
  double values[FGC_MOST_MEASURES] = {0};
  planner->method->family->measure(planner->search, values);
  return fgc_planner_measure_name(planner, index) ? values[index] : 0;
}

const char *fgc_planner_warning(const fgc_planner *planner) {
  const fgc_family *family = planner->method->family;
  return family->warning ? family->warning(planner->search) : NULL;
}

// ---- Checkpoints ----

bool fgc_planner_save(const fgc_planner *planner, fgc_record *record) {
  return planner->method->family->save(planner->search, record);
}

bool fgc_planner_load(fgc_planner *planner, const fgc_record *record) {
  return planner->method->family->load(planner->search, record);
}
