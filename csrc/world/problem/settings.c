// A batch's parameters, and the weights of its hints.
#include "base/error.h"
#include "world/problem/problem.h"
#include "world/rows/rows.h"

int fgc_parameter_count(const fgc_engine *engine) {
  return engine->scene->formulas->parameter_count;
}

static float *parameters_of(const fgc_engine *engine, int world) {
  return engine->parameters + (size_t)world * (size_t)fgc_parameter_count(engine);
}

static bool check_index(const char *noun, int index, int count) {
  return (index >= 0 && index < count) ||
         fgc_fail("bad_index", "There is no %s %d; this scene has %d", noun, index, count);
}

float fgc_parameter(const fgc_engine *engine, int world, int parameter) {
  bool exists = fgc_check_worlds(engine, world, 1) &&
                check_index("parameter", parameter, fgc_parameter_count(engine));
  return exists ? parameters_of(engine, world)[parameter] : 0;
}

bool fgc_set_parameter(fgc_engine *engine, int world, int parameter, float value) {
  int first = world == FGC_ALL_WORLDS ? 0 : world;
  int count = world == FGC_ALL_WORLDS ? engine->worlds : 1;
  if (!fgc_check_worlds(engine, first, count) ||
      !check_index("parameter", parameter, fgc_parameter_count(engine))) {
    return false;
  }
  if (!fgc_is_finite(value)) {
    return fgc_fail("bad_parameter", "A parameter must be from -3.4e38 to 3.4e38");
  }
  for (int i = first; i < first + count; i++) {
    parameters_of(engine, i)[parameter] = value + 0.0F;
  }
  return true;
}

void fgc_load_parameters(const fgc_engine *engine, fgc_block *block, int pack,
                         const lane_ints *worlds) {
  fgc_register *registers = block->machine.registers + FGC_FIRST_PARAMETER_NODE;
  for (int i = 0; i < fgc_parameter_count(engine); i++) {
    for (int lane = 0; lane < FGC_LANES; lane++) {
      registers[i][pack][lane] = parameters_of(engine, (*worlds)[lane])[i];
    }
  }
}

int fgc_hint_count(const fgc_engine *engine) {
  return engine->scene->hint_count;
}

float fgc_hint_weight(const fgc_engine *engine, int hint) {
  bool exists = check_index("hint", hint, fgc_hint_count(engine));
  return exists ? engine->weights[engine->scene->term_count + hint] : 0;
}

bool fgc_set_hint_weight(fgc_engine *engine, int hint, float weight) {
  return check_index("hint", hint, fgc_hint_count(engine)) &&
         fgc_weigh(engine, engine->scene->term_count + hint, weight);
}

void fgc_adopt_settings(fgc_engine *engine, const float *weights, const float *parameters) {
  for (int i = 0; i < engine->scene->term_count + engine->scene->hint_count; i++) {
    fgc_weigh(engine, i, weights[i]);
  }
  for (int i = 0; i < fgc_parameter_count(engine); i++) {
    fgc_set_parameter(engine, FGC_ALL_WORLDS, i, parameters[i]);
  }
}

bool fgc_copy_settings(fgc_engine *engine, const fgc_engine *source) {
  if (fgc_term_count(engine) != fgc_term_count(source) ||
      fgc_hint_count(engine) != fgc_hint_count(source) ||
      fgc_parameter_count(engine) != fgc_parameter_count(source)) {
    return fgc_fail("scene_mismatch", "The two scenes have different terms, hints or parameters");
  }
  fgc_adopt_settings(engine, source->weights, source->parameters);
  return true;
}
