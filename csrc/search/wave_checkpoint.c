// A Wave as named arrays. One table serves saving and loading.
#include <string.h>

#include "base/maths.h"
#include "search/saved.h"
#include "search/wave.h"
#include "world/guidance.h"

enum {
  PROGRESS_BEGUN,
  PROGRESS_SEED,
  PROGRESS_ITERATIONS,
  PROGRESS_CLONES,
  PROGRESS_WORDS
};

typedef enum {
  ANY_VALUES,
  ROWS,
  ACTIONS,
  WALKER_INDICES
} contents;

typedef struct {
  const char *name;
  int type;
  int length;
  void *values;
  contents holds;
} state_array;

enum {
  STATE_ARRAYS = 14,
  ADDED_ARRAYS = 3 // the last ones, which the published search leaves out
};

typedef struct {
  int count;
  state_array arrays[STATE_ARRAYS];
} state_table;

static const char PROGRESS[] = "state/wave.progress";

// The arrays of a search after some iterations. The walkers' rows are held packed, in `rows`.
static state_table describe_state(const fgc_wave *wave, int iterations, uint32_t *rows) {
  const fgc_tree *tree = &wave->tree;
  int words = wave->engine->scene->layout.words;
  int count = wave->settings.walkers;
  int actions = iterations > 0 ? count * wave->action_size : 0;
  int nodes = fgc_wave_keeps_ancestry(wave) ? iterations * count : 0;
  int planned = fgc_wave_remembers(wave) ? wave->settings.horizon * wave->action_size : 0;
  int array_count = STATE_ARRAYS - (fgc_wave_is_hinted(wave) || planned > 0 ? 0 : ADDED_ARRAYS);
  return (state_table){
      array_count,
      {
          {"state/wave.root", FGC_ARRAY_U32, words, wave->root, ROWS},
          {"state/wave.rows", FGC_ARRAY_U32, count * words, rows, ROWS},
          {"state/wave.returns", FGC_ARRAY_F32, count, wave->walkers.returns, ANY_VALUES},
          {"state/wave.origins", FGC_ARRAY_I32, count, wave->walkers.origins, WALKER_INDICES},
          {"state/wave.actions", FGC_ARRAY_F32, actions, wave->walkers.actions, ACTIONS},
          {"state/wave.first_actions", FGC_ARRAY_F32, actions, wave->first_actions, ACTIONS},
          {"state/tree.sources", FGC_ARRAY_I32, nodes, tree->sources, WALKER_INDICES},
          {"state/tree.actions", FGC_ARRAY_F32, nodes * tree->action_size, tree->actions, ACTIONS},
          {"state/tree.poses", FGC_ARRAY_F32, nodes * tree->pose_size, tree->poses, ANY_VALUES},
          {"state/tree.returns", FGC_ARRAY_F32, nodes, tree->returns, ANY_VALUES},
          {"state/tree.dead", FGC_ARRAY_U8, nodes, tree->dead, ANY_VALUES},
          {"state/wave.hints", FGC_ARRAY_F32, count, wave->walkers.hints, ANY_VALUES},
          {"state/wave.scores", FGC_ARRAY_F32, count, wave->scores, ANY_VALUES},
          {"state/wave.plan", FGC_ARRAY_F32, planned, wave->plan, ACTIONS},
      }};
}

static uint32_t *allocate_rows(const fgc_wave *wave) {
  size_t words = (size_t)wave->settings.walkers * (size_t)wave->engine->scene->layout.words;
  return fgc_allocate(words * sizeof(uint32_t));
}

bool fgc_wave_save(const fgc_wave *wave, fgc_record *record) {
  uint32_t progress[PROGRESS_WORDS] = {wave->begun, wave->seed, (uint32_t)wave->iterations,
                                       (uint32_t)wave->clones};
  if (!fgc_record_add(record, PROGRESS, FGC_ARRAY_U32, PROGRESS_WORDS, 1, progress)) {
    return false;
  }
  if (!wave->begun) {
    return true;
  }
  uint32_t *rows = allocate_rows(wave);
  bool saved = rows && fgc_get_rows(wave->engine, 0, wave->settings.walkers, rows);
  state_table table = describe_state(wave, wave->iterations, rows);
  for (int i = 0; saved && i < table.count; i++) {
    const state_array *array = &table.arrays[i];
    saved = fgc_record_add(record, array->name, array->type, array->length, 1, array->values);
  }
  fgc_release(rows);
  return saved;
}

static bool is_sound(const fgc_wave *wave, const state_array *array, const void *values) {
  const fgc_scene *scene = wave->engine->scene;
  const uint32_t *words = values;
  const float *floats = values;
  int stride = array->holds == ROWS ? scene->layout.words : 1;
  for (int i = 0; i < array->length; i += stride) {
    if ((array->holds == ROWS && !fgc_row_check(scene, words + i)) ||
        (array->holds == ACTIONS && !fgc_is_finite(floats[i])) ||
        (array->holds == WALKER_INDICES && words[i] >= (uint32_t)wave->settings.walkers)) {
      return false;
    }
  }
  return true;
}

// Checks every array before it changes any.
static bool load_arrays(fgc_wave *wave, const fgc_record *record, int iterations) {
  state_table table = describe_state(wave, iterations, NULL);
  const void *found[STATE_ARRAYS];
  for (int i = 0; i < table.count; i++) {
    const state_array *array = &table.arrays[i];
    found[i] = fgc_saved_values(record, array->name, array->type, array->length);
    if (!found[i] || !is_sound(wave, array, found[i])) {
      return fgc_refuse_saved(array->name);
    }
  }
  for (int i = 0; i < table.count; i++) {
    const state_array *array = &table.arrays[i];
    if (array->values) {
      memcpy(array->values, found[i],
             (size_t)array->length * (array->type == FGC_ARRAY_U8 ? 1 : 4));
    } else {
      fgc_set_rows(wave->engine, 0, wave->settings.walkers, found[i]);
    }
  }
  if (table.count < STATE_ARRAYS) {
    memcpy(wave->scores, wave->walkers.returns, (size_t)wave->settings.walkers * sizeof(float));
  }
  return true;
}

bool fgc_wave_load(fgc_wave *wave, const fgc_record *record) {
  const fgc_wave_settings *settings = &wave->settings;
  const uint32_t *progress = fgc_saved_values(record, PROGRESS, FGC_ARRAY_U32, PROGRESS_WORDS);
  if (!progress || progress[PROGRESS_ITERATIONS] > (uint32_t)fgc_wave_most_iterations(settings) ||
      progress[PROGRESS_CLONES] > (uint32_t)settings->walkers) {
    return fgc_refuse_saved(PROGRESS);
  }
  bool begun = progress[PROGRESS_BEGUN] != 0;
  int iterations = begun ? (int)progress[PROGRESS_ITERATIONS] : 0;
  if (begun && !load_arrays(wave, record, iterations)) {
    return false;
  }
  wave->begun = begun;
  wave->route_warning =
      begun ? fgc_guidance_warning(wave->engine, &wave->additions.guidance, wave->root) : NULL;
  wave->seed = progress[PROGRESS_SEED];
  wave->iterations = iterations;
  wave->clones = (int)progress[PROGRESS_CLONES];
  wave->tree.depth = fgc_wave_keeps_ancestry(wave) ? iterations : 0;
  for (int walker = 0; walker < settings->walkers; walker++) {
    wave->sources[walker] = walker;
  }
  fgc_wave_count_living(wave);
  return true;
}
