// An engine's sizes, weights and counters.
#include "world/engine.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/problem/formulas.h"
#include "scene/terms.h"
#include "world/workspace.h"

int fgc_world_count(const fgc_engine *engine) {
  return engine->worlds;
}

int fgc_action_size(const fgc_engine *engine) {
  return engine->scene->action_size;
}

int fgc_observation_size(const fgc_engine *engine) {
  int own = fgc_count_of(engine->scene->formulas, FGC_PART_OBSERVE);
  return own > 0 ? own : engine->scene->observation_size;
}

int fgc_row_words(const fgc_engine *engine) {
  return engine->scene->layout.words;
}

int fgc_engine_physics(const fgc_engine *engine) {
  return engine->model->physics;
}

bool fgc_set_physics(fgc_engine *engine, int version) {
  if (version < 1 || version > FGC_PHYSICS_VERSION) {
    return fgc_fail("bad_physics", "physics is %d; it must be from 1 to %d", version,
                    FGC_PHYSICS_VERSION);
  }
  engine->model->physics = version;
  return true;
}

const void *fgc_outcomes(const fgc_engine *engine) {
  return engine->rewards;
}

int fgc_term_count(const fgc_engine *engine) {
  return engine->scene->term_count;
}

const char *fgc_term_name(int term) {
  return term >= 0 && term < FGC_TERM_COUNT ? fgc_terms[term].name : NULL;
}

static bool is_term(const fgc_engine *engine, int term) {
  return term >= 0 && term < fgc_term_count(engine);
}

float fgc_weight(const fgc_engine *engine, int term) {
  return is_term(engine, term) ? engine->weights[term] : 0;
}

bool fgc_weigh(fgc_engine *engine, int index, float weight) {
  bool built_in = index < FGC_TERM_COUNT;
  if (!(weight >= 0 && weight <= FGC_MAX_WEIGHT)) {
    // The scene's hints follow its terms in the list of formulas too.
    const fgc_formula *own = fgc_first_of(engine->scene->formulas, FGC_PART_TERMS);
    return fgc_fail("bad_weight", "The weight of %s is %g; it must be from 0 to %d",
                    built_in ? fgc_terms[index].name : own[index - FGC_TERM_COUNT].name, weight,
                    FGC_MAX_WEIGHT);
  }
  bool counts = !built_in || fgc_task_counts(engine->scene->task, index);
  engine->weights[index] = weight;
  for (int i = 0; i < engine->threads; i++) {
    engine->workspaces[i].weights[index] = counts ? weight : 0;
  }
  return true;
}

bool fgc_set_weight(fgc_engine *engine, int term, float weight) {
  if (!is_term(engine, term)) {
    return fgc_fail("bad_term", "There is no reward term %d; they run from 0 to %d", term,
                    fgc_term_count(engine) - 1);
  }
  return fgc_weigh(engine, term, weight);
}

double fgc_simulated_frames(const fgc_engine *engine) {
  return engine->simulated_frames;
}

void fgc_limit_frames(fgc_engine *engine, double limit) {
  engine->frame_limit = limit;
}

double fgc_frames_left(const fgc_engine *engine) {
  if (!(engine->frame_limit >= 0)) {
    return __builtin_inf();
  }
  double left = engine->frame_limit - engine->simulated_frames;
  return left > 0 ? left : 0;
}

// Times are whole numbers with an exponent, which read the same in every locale.
char *fgc_profile(fgc_engine *engine, bool reset) {
  const fgc_counters *counters = &engine->counters;
  fgc_text text = {0};
  fgc_text_format(&text, "{\"worldFrames\":%.0f,\"stepCalls\":%.0f,\"stepMs\":%.0fe-6,",
                  counters->world_frames, counters->step_calls, counters->step_milliseconds * 1e6);
  fgc_text_format(&text, "\"copiedBytes\":%.0f,\"copyMs\":%.0fe-6,", counters->copied_bytes,
                  counters->copy_milliseconds * 1e6);
  fgc_text_format(&text, "\"planIterations\":%.0f,\"planMs\":%.0fe-6,", counters->plan_iterations,
                  counters->plan_milliseconds * 1e6);
  fgc_text_format(&text, "\"bufferBytes\":%.0f}", (double)engine->memory_bytes);
  if (reset) {
    engine->counters = (fgc_counters){0};
  }
  engine->counters.timed = true;
  return fgc_text_finish(&text);
}
