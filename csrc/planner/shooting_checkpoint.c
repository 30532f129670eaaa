// A shooting controller as named arrays. One table serves saving and loading.
#include "planner/shooting.h"
#include "search/saved.h"

enum {
  FINITE = 1,   // every value must be
  OPTIONAL = 2, // the first release had none
  STATE_ARRAYS = 17,
  PROGRESS_VALUES = sizeof(fgc_progress) / sizeof(double)
};

typedef struct {
  const char *name;
  int type;
  int length;
  void *values;
  int flags;
} state_array;

typedef struct {
  state_array arrays[STATE_ARRAYS];
} state_table;

static const char PROGRESS[] = "state/progress";
static const char ROOT[] = "state/root";

static state_table describe_state(const fgc_shooting *shooting) {
  const fgc_sampler *sampler = shooting->sampler;
  int count = sampler->capacity;
  int length = sampler->length;
  int poses = count * (sampler->horizon + 1) * 2 * sampler->engine->scene->trace_count;
  return (state_table){{
      {"state/plan", FGC_ARRAY_F32, length, sampler->plan, FINITE},
      {"state/mean", FGC_ARRAY_F32, length, sampler->mean, FINITE},
      {"state/sigma", FGC_ARRAY_F32, length, sampler->sigma, FINITE},
      {"state/samples", FGC_ARRAY_F32, count * length, sampler->samples, FINITE},
      {"state/kept", FGC_ARRAY_F32, count * length, sampler->kept, FINITE},
      {"state/returns", FGC_ARRAY_F32, count, sampler->returns, 0},
      {"state/scores", FGC_ARRAY_F32, count, sampler->scores, 0},
      {"state/credits", FGC_ARRAY_F32, count * sampler->vehicles, sampler->credits, 0},
      {"state/weights", FGC_ARRAY_F32, count, sampler->weights, 0},
      {"state/order", FGC_ARRAY_I32, count, sampler->order, 0},
      {"state/dead", FGC_ARRAY_U8, count, sampler->dead, 0},
      {"state/poses", FGC_ARRAY_F32, poses, sampler->poses, 0},
      {"state/brakes", FGC_ARRAY_U8, sampler->channels, sampler->brakes, 0},
      {"state/colours", FGC_ARRAY_F32, count, sampler->colours, FINITE | OPTIONAL},
      {"state/memory", FGC_ARRAY_F64, shooting->memory_size, shooting->memory, FINITE | OPTIONAL},
      {"state/warmTurns", FGC_ARRAY_U8, shooting->turns, shooting->warm_turns, 0},
      {PROGRESS, FGC_ARRAY_F64, PROGRESS_VALUES, (void *)&shooting->progress, 0},
  }};
}

bool fgc_shooting_save(const void *search, fgc_record *record) {
  const fgc_shooting *shooting = search;
  int root_size = shooting->progress.decisions > 0 ? shooting->root_size : 0;
  bool saved = fgc_record_add(record, ROOT, FGC_ARRAY_U8, root_size, 1, shooting->root);
  state_table table = describe_state(shooting);
  for (int i = 0; saved && i < STATE_ARRAYS; i++) {
    const state_array *array = &table.arrays[i];
    saved = fgc_record_add(record, array->name, array->type, array->length, 1, array->values);
  }
  return saved;
}

static bool is_sound(const state_array *array, const void *values) {
  for (int i = 0; array->flags & FINITE && i < array->length; i++) {
    float value = array->type == FGC_ARRAY_F64 ? (float)((const double *)values)[i]
                                               : ((const float *)values)[i];
    if (!fgc_is_finite(value)) {
      return false;
    }
  }
  return true;
}

static bool counts_up_to(double value, double most) {
  return value >= 0 && value <= most && value == (double)(int64_t)value;
}

static bool progress_fits(const fgc_shooting *shooting, const fgc_progress *progress) {
  int rounds = shooting->turns * fgc_rounds_per_turn(shooting, progress->decisions);
  return counts_up_to(progress->seed, UINT32_MAX) && counts_up_to(progress->decisions, 0x1p53) &&
         counts_up_to(progress->done, 1) && progress->decisions + progress->done > 0 &&
         counts_up_to(progress->rounds, rounds - 1 + progress->done) &&
         counts_up_to(progress->count, shooting->sampler->capacity) &&
         counts_up_to(progress->evaluated, progress->count) &&
         counts_up_to(progress->elites, progress->count);
}

static bool load_root(fgc_shooting *shooting, const fgc_record *record, uint32_t seed) {
  const uint8_t *root = fgc_saved_values(record, ROOT, FGC_ARRAY_U8, shooting->root_size);
  return root ? fgc_shooting_take_root(shooting, root, (size_t)shooting->root_size, seed)
              : fgc_refuse_saved(ROOT);
}

static size_t value_bytes(int type) {
  if (type == FGC_ARRAY_U8) {
    return 1;
  }
  return type == FGC_ARRAY_F64 ? 8 : 4;
}

// Checks every array before it changes any.
bool fgc_shooting_load(void *search, const fgc_record *record) {
  fgc_shooting *shooting = search;
  state_table table = describe_state(shooting);
  const void *found[STATE_ARRAYS];
  for (int i = 0; i < STATE_ARRAYS; i++) {
    const state_array *array = &table.arrays[i];
    found[i] = fgc_saved_values(record, array->name, array->type, array->length);
    bool excused = array->flags & OPTIONAL && fgc_record_find(record, array->name) < 0;
    if (!excused && !(found[i] && is_sound(array, found[i]))) {
      return fgc_refuse_saved(array->name);
    }
  }
  const fgc_progress *progress = fgc_saved_values(record, PROGRESS, FGC_ARRAY_F64, PROGRESS_VALUES);
  if (!progress || !progress_fits(shooting, progress)) {
    return fgc_refuse_saved(PROGRESS);
  }
  if (progress->decisions > 0 && !load_root(shooting, record, (uint32_t)progress->seed)) {
    return false;
  }
  for (int i = 0; i < STATE_ARRAYS; i++) {
    const state_array *array = &table.arrays[i];
    if (found[i]) {
      memcpy(array->values, found[i], (size_t)array->length * value_bytes(array->type));
    }
  }
  shooting->step = FGC_PLANNER_PAUSED;
  fgc_shooting_show_progress(shooting);
  return true;
}
