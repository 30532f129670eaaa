// The shooting family: its settings, its lifetime and its answers.
#include "planner/shooting.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "planner/guidance.h"

// One call of advance simulates about this much on each thread, by the cost model.
static const double STEP_NANOSECONDS = 10e6;

enum {
  LANE_BLOCK = 32 // a batch is a multiple of this many samples, which fills any build's lanes
};

// clang-format off
static const fgc_option samples_option[] = {
  OPTION(INTEGER, "walkers", "Samples", 128, "How many action sequences each round tries.", COUNT(1, 8192)),
  {0},
};

static const fgc_option shooting_options[] = {
  OPTION(INTEGER, "opening_iterations", "Opening rounds", 0,
         "Extra rounds for the first decision, which has no earlier plan to start from.", COUNT(0, 128)),
  OPTION(NUMBER, "discount", "Discount", 1,
         "How much each action's reward counts beside the one before. Below 1, sooner is better.", SPAN(0.01, 1, 0.01)),
  OPTION(NUMBER, "peak_bonus", "Peak bonus", 0,
         "The seconds for which the best hints in a future's last quarter are paid again.", SPAN(0, 100, 0.1)),
  OPTION(NUMBER, "restarts", "Restarts", 0,
         "The share of first-round samples that ignore the plan, which frees a stuck vehicle.", SPAN(0, 1, 0.05)),
  OPTION(INTEGER, "team_search", "Team search", FGC_TEAM_JOINT,
         "Whether several vehicles are searched as one, or each in turn while the rest keep to the plan.",
         CHOICES({"joint", "All as one"}, {"turns", "One at a time"})),
  {0},
};
// clang-format on

static void declare(fgc_options *options) {
  fgc_options_declare(options, samples_option);
  fgc_options_share(options, "horizon");
  fgc_options_share(options, "frames");
  fgc_options_share(options, "search_iterations");
  fgc_options_declare(options, shooting_options);
  fgc_options_declare(options, fgc_assistant_options);
  fgc_options_declare(options, fgc_guidance_options);
}

void fgc_shooting_fill_sigma(fgc_shooting *shooting, float sigma) {
  for (int i = 0; i < shooting->sampler->length; i++) {
    shooting->sampler->sigma[i] = sigma;
  }
}

void fgc_shooting_centre_mean(fgc_shooting *shooting) {
  fgc_sampler *sampler = shooting->sampler;
  for (int i = 0; i < sampler->length; i++) {
    sampler->mean[i] = sampler->centre[i % sampler->channels];
  }
}

void fgc_shooting_resume_plan(fgc_shooting *shooting, fgc_round *round) {
  if (round->warm) {
    fgc_sampler_shift(shooting->sampler, 0);
  }
  fgc_sampler_copy(shooting->sampler, FGC_SEQUENCE_MEAN, FGC_SEQUENCE_PLAN);
}

void fgc_shooting_average(fgc_shooting *shooting, fgc_round *round, float temperature,
                          bool relative, float correction) {
  fgc_sampler *sampler = shooting->sampler;
  round->effective_samples = fgc_sampler_weigh(sampler, temperature, relative, correction);
  fgc_sampler_average(sampler);
  fgc_sampler_copy(sampler, FGC_SEQUENCE_PLAN, FGC_SEQUENCE_MEAN);
  round->weighed = true;
  round->planned = true;
}

// ---- Lifetime ----

static void shape_batches(fgc_shooting *shooting) {
  const fgc_sampler *sampler = shooting->sampler;
  const fgc_engine *engine = sampler->engine;
  double slots = STEP_NANOSECONDS / (fgc_frame_cost(engine->scene) * sampler->frames * LANE_BLOCK);
  int blocks = fgc_max_int((int)(slots / sampler->horizon), 1) * engine->threads;
  shooting->batch_samples = fgc_min_int(blocks * LANE_BLOCK, sampler->batch);
  shooting->batch_slots = fgc_min_int((int)slots + 1, sampler->horizon);
}

static void carve(fgc_shooting *shooting, fgc_arena *arena) {
  shooting->root = FGC_TAKE(arena, uint8_t, shooting->root_size);
  shooting->warm_turns = FGC_TAKE(arena, uint8_t, shooting->turns);
  fgc_doubt_carve(&shooting->doubt, arena, shooting->sampler);
  fgc_assistant_carve(&shooting->assistant, arena, shooting->sampler);
  shooting->memory = FGC_TAKE(arena, double, shooting->memory_size);
}

static bool set_up(fgc_shooting *shooting) {
  fgc_sampler *sampler = shooting->sampler;
  bool in_turns = fgc_shooting_integer(shooting, "team_search") == FGC_TEAM_TURNS;
  shooting->turns = in_turns ? fgc_max_int(sampler->vehicles, 1) : 1;
  shooting->progress = (fgc_progress){.done = 1, .best_score = -INFINITY};
  shooting->root_size = (int)fgc_snapshot_size(sampler->engine, 1);
  shooting->memory_size = shooting->recipe->prepare ? shooting->recipe->prepare(shooting) : 0;
  if (shooting->memory_size < 0 ||
      !fgc_doubt_read(&shooting->doubt, shooting->options, sampler->engine->scene) ||
      !fgc_assistant_read(&shooting->assistant, shooting->options, sampler)) {
    return false;
  }
  fgc_arena arena = {0};
  carve(shooting, &arena);
  if (!fgc_arena_allocate(&arena, "This search")) {
    return false;
  }
  carve(shooting, &arena);
  shooting->allocation = arena.memory;
  shape_batches(shooting);
  sampler->guidance = fgc_read_guidance(shooting->options);
  float slot_seconds = (float)sampler->frames * sampler->engine->scene->frame_seconds;
  sampler->peak_slots = fgc_shooting_float(shooting, "peak_bonus") / slot_seconds;
  if (fgc_shooting_integer(shooting, "centre")) {
    memcpy(sampler->centre, sampler->plan, (size_t)sampler->channels * sizeof *sampler->plan);
    fgc_shooting_centre_mean(shooting);
  }
  return true;
}

static void destroy(void *search) {
  fgc_shooting *shooting = search;
  fgc_sampler_destroy(shooting->sampler);
  fgc_policy_destroy(shooting->assistant.policy);
  fgc_release(shooting->allocation);
  fgc_release(shooting);
}

static void *create(fgc_engine *engine, const fgc_method *method, const fgc_options *options) {
  fgc_shooting *shooting = fgc_allocate(sizeof *shooting);
  if (!shooting) {
    return NULL;
  }
  shooting->options = options;
  shooting->recipe = method->recipe;
  shooting->sampler = fgc_sampler_create(engine, fgc_option_integer(options, "walkers"),
                                         fgc_option_integer(options, "horizon"),
                                         fgc_option_integer(options, "frames"));
  if (!shooting->sampler || !set_up(shooting)) {
    destroy(shooting);
    return NULL;
  }
  return shooting;
}

// ---- Answers ----

// True when rollouts were made and not one had a finite score.
static bool is_blind(const fgc_shooting *shooting) {
  return shooting->progress.rounds > 0 && shooting->progress.informed == 0;
}

static int result(void *search, float *actions, int capacity) {
  const fgc_shooting *shooting = search;
  const fgc_sampler *sampler = shooting->sampler;
  if (capacity > 0 && is_blind(shooting)) {
    memcpy(actions, sampler->engine->scene->action_rest, (size_t)sampler->channels * sizeof(float));
  } else if (capacity > 0) {
    fgc_assistant_act(&shooting->assistant, sampler, actions);
  }
  return 1;
}

static void measure(const void *search, double *values) {
  const fgc_shooting *shooting = search;
  const fgc_progress *progress = &shooting->progress;
  int dead = 0;
  for (int sample = 0; sample < (int)progress->evaluated; sample++) {
    dead += shooting->sampler->dead[sample];
  }
  int rounds = shooting->turns * fgc_rounds_per_turn(shooting, progress->decisions);
  double started =
      progress->evaluated < progress->count ? progress->evaluated / progress->count : 0;
  values[0] = (progress->rounds + started) / rounds;
  values[1] = progress->rounds;
  values[2] = dead > 0 ? dead / progress->evaluated : 0;
  values[3] = progress->effective_samples;
  values[4] = progress->best_return;
}

static const char *warning(const void *search) {
  const fgc_shooting *shooting = search;
  const fgc_progress *progress = &shooting->progress;
  if (is_blind(shooting)) {
    return "No rollout had a finite score, so the action is neutral.";
  }
  if (progress->done != 0 && progress->rounds == 0 && progress->decisions > 0) {
    return "The frame limit is too small for one rollout. Lower horizon, or raise the limit.";
  }
  return shooting->sampler->route_warning;
}

const fgc_family fgc_shooting_family = {
    .name = "shooting",
    .declare = declare,
    .last_options = fgc_doubt_options,
    .size = fgc_size_shooting,
    .measures = {"budget_used", "iterations", "dead_ratio", "effective_samples", "best_return"},
    .create = create,
    .destroy = destroy,
    .begin = fgc_shooting_begin,
    .advance = fgc_shooting_advance,
    .result = result,
    .measure = measure,
    .warning = warning,
    .save = fgc_shooting_save,
    .load = fgc_shooting_load,
};

// ---- For callers with steps of their own ----

const fgc_method fgc_recipe_method = {
    .id = "recipe", .family = &fgc_shooting_family, .recipe = &(const fgc_recipe){0}};

static fgc_shooting *shooting_of(fgc_planner *planner) {
  return planner->method->family == &fgc_shooting_family ? planner->search : NULL;
}

fgc_sampler *fgc_planner_sampler(fgc_planner *planner) {
  fgc_shooting *shooting = shooting_of(planner);
  return shooting ? shooting->sampler : NULL;
}

fgc_round *fgc_planner_round(fgc_planner *planner) {
  fgc_shooting *shooting = shooting_of(planner);
  return shooting ? &shooting->round : NULL;
}

bool fgc_planner_delegate(fgc_planner *planner, int steps) {
  fgc_shooting *shooting = shooting_of(planner);
  if (!shooting) {
    return fgc_fail("not_shooting", "\"%s\" is not a shooting controller.", planner->method->id);
  }
  shooting->delegated = steps;
  return true;
}
