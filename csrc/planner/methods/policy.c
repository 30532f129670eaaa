// A trained policy, by itself: no look ahead, and no simulated frames.
#include "planner/assistant.h"
#include "planner/method.h"
#include "search/saved.h"

typedef struct {
  fgc_engine *engine;
  fgc_policy *policy;
  float actions[]; // [worlds][action_size], of which the first world's are played
} player;

static const char ACTION[] = "state/action";

// clang-format off
static const fgc_option policy_option[] = {
  OPTION(TEXT, "policy", "Policy", 0, "The trained policy that plays.", .is_policy = true, .required = true),
  {0},
};
// clang-format on

static void declare(fgc_options *options) {
  fgc_options_share(options, "frames");
}

static size_t action_bytes(const fgc_engine *engine) {
  return (size_t)engine->scene->action_size * sizeof(float);
}

static void destroy(void *search) {
  fgc_policy_destroy(((player *)search)->policy);
  fgc_release(search);
}

static void *create(fgc_engine *engine, const fgc_method *method, const fgc_options *options) {
  (void)method;
  player *self = fgc_allocate(sizeof *self + (size_t)engine->worlds * action_bytes(engine));
  if (!self) {
    return NULL;
  }
  self->engine = engine;
  self->policy = fgc_option_policy(options, engine);
  if (!self->policy) {
    destroy(self);
    return NULL;
  }
  memcpy(self->actions, engine->scene->action_rest, action_bytes(engine));
  return self;
}

static bool begin(void *search, const uint8_t *root, size_t size, uint32_t seed) {
  (void)seed;
  player *self = search;
  return fgc_broadcast(self->engine, root, size) &&
         fgc_policy_act(self->policy, self->engine, self->actions);
}

static int advance(void *search) {
  (void)search;
  return FGC_PLANNER_DONE;
}

static int result(void *search, float *actions, int capacity) {
  const player *self = search;
  if (capacity > 0) {
    memcpy(actions, self->actions, action_bytes(self->engine));
  }
  return 1;
}

static void measure(const void *search, double *values) {
  (void)search;
  values[0] = 1;
}

static bool save(const void *search, fgc_record *record) {
  const player *self = search;
  int size = self->engine->scene->action_size;
  return fgc_record_add(record, ACTION, FGC_ARRAY_F32, size, 1, self->actions);
}

static bool load(void *search, const fgc_record *record) {
  player *self = search;
  int size = self->engine->scene->action_size;
  const float *action = fgc_saved_values(record, ACTION, FGC_ARRAY_F32, size);
  for (int i = 0; action && i < size; i++) {
    action = fgc_is_finite(action[i]) ? action : NULL;
  }
  if (!action) {
    return fgc_refuse_saved(ACTION);
  }
  memcpy(self->actions, action, action_bytes(self->engine));
  return true;
}

static const fgc_family family = {
    .name = "policy",
    .declare = declare,
    .measures = {"budget_used"},
    .create = create,
    .destroy = destroy,
    .begin = begin,
    .advance = advance,
    .result = result,
    .measure = measure,
    .save = save,
    .load = load,
};

const fgc_method fgc_policy_method = {
    .id = "policy",
    .label = "Trained policy",
    .help = "Plays what a trained network says, without looking ahead.",
    .since = 2,
    .family = &family,
    .options = policy_option,
};
