// Fuzzes the parser of formulas. A text is read on its own, and then in every part of a scene; what
// it comes to must be the same both ways, and the scene's rows must stay ones that load.
#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "fgc.h"

enum {
  MOST_ROW_WORDS = 64,
  MOST_FORMULAS = 32
};

// Each @ is where the formula goes.
static const char SCENE[] =
    "{\"holes\":[[[30,10],[35,10],[35,20]]],\"points\":{\"spot\":[3,4]},"
    "\"gates\":[{\"name\":\"ring\",\"position\":[9,9]}],\"pickups\":[{\"position\":[7,7]}],"
    "\"bodies\":[{\"name\":\"ship\",\"position\":[20,0.5],\"velocity\":[1,-2],\"controlled\":true,"
    "\"points\":{\"nose\":[1,0]},"
    "\"actuator\":{\"kind\":\"formula\",\"channels\":[{\"name\":\"gas\"}],\"forward\":@}},"
    "{\"name\":\"odd one\",\"path\":{\"x\":\"20+v\",\"y\":\"1+t\",\"angle\":\"v\"}}],"
    "\"problem\":{\"parameters\":{\"p\":{\"value\":-1.5}},\"let\":{\"first\":@,\"miss\":\"ship.x-"
    "p\"},"
    "\"variables\":{\"v\":{\"next\":@}},\"terms\":{\"a\":{\"cost\":@}},\"goal\":{\"when\":@}}}";

static void require(bool holds) {
  if (!holds) {
    abort();
  }
}

// NULL if the scene is refused.
static fgc_engine *engine_with(const char *formula) {
  cJSON *string = cJSON_CreateString(formula);
  char *quoted = cJSON_PrintUnformatted(string);
  fgc_text text = {0};
  for (const char *at = SCENE; *at; at++) {
    fgc_text_append(&text, *at == '@' ? quoted : at, *at == '@' ? strlen(quoted) : 1);
  }
  fgc_scene *scene = fgc_scene_create(text.characters, text.length);
  fgc_engine *engine = scene ? fgc_engine_create(scene, 1, 1, 7) : NULL;
  require(engine || !scene);
  fgc_scene_release(scene);
  fgc_release(fgc_text_finish(&text));
  cJSON_free(quoted);
  cJSON_Delete(string);
  return engine;
}

static void run(fgc_engine *engine, const char *formula) {
  uint32_t row[MOST_ROW_WORDS];
  float values[MOST_FORMULAS];
  float action = 1;
  float value = 0;
  require(fgc_row_words(engine) <= MOST_ROW_WORDS && fgc_formula_count(engine) <= MOST_FORMULAS);
  require(fgc_step(engine, &action, 3, NULL));
  require(fgc_get_rows(engine, 0, 1, row) && fgc_set_rows(engine, 0, 1, row));
  require(fgc_read_formulas(engine, 0, values) && fgc_evaluate(engine, 0, formula, &value));
  require(value == values[0] || (__builtin_isnan(value) && __builtin_isnan(values[0])));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static fgc_engine *plain;
  plain = plain ? plain : engine_with("0");
  char *formula = fgc_allocate(size + 1);
  memcpy(formula, data, size);
  float value = 0;
  if (fgc_evaluate(plain, 0, formula, &value)) {
    fgc_engine *engine = engine_with(formula);
    if (engine) {
      run(engine, formula);
    }
    fgc_engine_destroy(engine);
  } else {
    require(strncmp(fgc_last_error(), "column ", strlen("column ")) == 0 ||
            strcmp(fgc_last_error_code(), "too_long") == 0);
  }
  fgc_release(formula);
  return 0;
}
