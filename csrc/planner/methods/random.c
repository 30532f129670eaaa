// The baseline: a uniform action, with no look ahead.
#include "planner/method.h"
#include "search/saved.h"
#include "world/engine.h"

typedef struct {
  const fgc_scene *scene;
  uint32_t seed;
} guess;

static const char SEED[] = "state/seed";

static void declare(fgc_options *options) {
  fgc_options_share(options, "frames");
}

static void *create(fgc_engine *engine, const fgc_method *method, const fgc_options *options) {
  (void)method;
  (void)options;
  guess *self = fgc_allocate(sizeof *self);
  if (self) {
    self->scene = engine->scene;
  }
  return self;
}

static bool begin(void *search, const uint8_t *root, size_t size, uint32_t seed) {
  (void)root;
  (void)size;
  ((guess *)search)->seed = seed;
  return true;
}

static int advance(void *search) {
  (void)search;
  return FGC_PLANNER_DONE;
}

static int result(void *search, float *actions, int capacity) {
  const guess *self = search;
  for (int i = 0; capacity > 0 && i < self->scene->action_size; i++) {
    double low = self->scene->action_low[i];
    double uniform = fgc_decision_seed(self->seed, (uint32_t)i) * 0x1p-32;
    actions[i] = (float)(low + (self->scene->action_high[i] - low) * uniform);
  }
  return 1;
}

static void measure(const void *search, double *values) {
  (void)search;
  values[0] = 1;
}

static bool save(const void *search, fgc_record *record) {
  return fgc_record_add(record, SEED, FGC_ARRAY_U32, 1, 1, &((const guess *)search)->seed);
}

static bool load(void *search, const fgc_record *record) {
  const uint32_t *seed = fgc_saved_values(record, SEED, FGC_ARRAY_U32, 1);
  return seed ? begin(search, NULL, 0, *seed) : fgc_refuse_saved(SEED);
}

static const fgc_family family = {
    .name = "direct",
    .declare = declare,
    .measures = {"budget_used"},
    .create = create,
    .destroy = fgc_release,
    .begin = begin,
    .advance = advance,
    .result = result,
    .measure = measure,
    .save = save,
    .load = load,
};

const fgc_method fgc_random_method = {
    .id = "random",
    .label = "Random",
    .help = "Plays seeded uniform actions without looking ahead: the baseline to beat.",
    .since = 1,
    .family = &family,
};
