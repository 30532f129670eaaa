// Fractal Monte Carlo and Wave Jump: one search, and two ways to choose what to play.
#include "planner/method.h"
#include "search/wave.h"

extern const fgc_method fgc_fmc_method, fgc_wave_jump_method;

// clang-format off
static const fgc_option wave_options[] = {
  OPTION(INTEGER, "elites", "Elites", 0, "How many of the best walkers get a protected copy in each iteration.",
         COUNT(0, 8192)),
  OPTION(NUMBER, "distance_coef", "Distance exponent", 1,
         "How much a walker's fitness owes to being unlike the others.", SPAN(0, 10, 0.1)),
  OPTION(NUMBER, "reward_coef", "Reward exponent", 1,
         "How much a walker's fitness owes to its summed reward.", SPAN(0, 10, 0.1)),
  OPTION(FLAG, "inertial", "Inertial actions", true, "Each action is the last one plus noise, rather than drawn afresh."),
  OPTION(NUMBER, "noise", "Action noise", 0.2,
         "The deviation that is added to an inertial action, in its channel's units.", SPAN(0, 10, 0.05)),
  {0},
};

static const fgc_option fmc_options[] = {
  OPTION(INTEGER, "selection", "Action played", FGC_SELECT_MEAN,
         "The mean first action of the living walkers, or the best walker's.",
         CHOICES({"mean", "Mean of the living"}, {"best", "Best walker"})),
  {0},
};
// clang-format on

static void declare(fgc_options *options) {
  fgc_options_share(options, "walkers");
  fgc_options_share(options, "horizon");
  fgc_options_share(options, "frames");
  fgc_options_declare(options, wave_options);
  fgc_options_share(options, "recording");
}

static fgc_wave_settings wave_settings(const fgc_method *method, const fgc_options *options) {
  bool jumps = method == &fgc_wave_jump_method;
  return (fgc_wave_settings){
      .walkers = fgc_option_integer(options, "walkers"),
      .horizon = fgc_option_integer(options, "horizon"),
      .frames = fgc_option_integer(options, "frames"),
      .elites = fgc_option_integer(options, "elites"),
      .distance_coef = fgc_option_float(options, "distance_coef"),
      .reward_coef = fgc_option_float(options, "reward_coef"),
      .noise = fgc_option_float(options, "noise"),
      .inertial = fgc_option_integer(options, "inertial"),
      .recording = fgc_option_integer(options, "recording"),
      .selection = jumps ? FGC_SELECT_SHARED : fgc_option_integer(options, "selection"),
  };
}

void fgc_wave_defaults(fgc_wave_settings *settings) {
  fgc_options options;
  fgc_default_options(&options, &fgc_fmc_method);
  *settings = wave_settings(&fgc_fmc_method, &options);
}

static void *create(fgc_engine *engine, const fgc_method *method, const fgc_options *options) {
  fgc_wave_settings settings = wave_settings(method, options);
  return fgc_wave_create(engine, &settings);
}

static void destroy(void *search) {
  fgc_wave_destroy(search);
}

static bool begin(void *search, const uint8_t *root, size_t size, uint32_t seed) {
  return fgc_wave_begin(search, root, size, seed);
}

static int advance(void *search) {
  return fgc_wave_advance(search);
}

static int result(void *search, float *actions, int capacity) {
  return fgc_wave_plan(search, actions, capacity);
}

static void measure(const void *search, double *values) {
  const fgc_wave *wave = search;
  double walkers = wave->settings.walkers;
  float measures[FGC_WAVE_MEASURE_COUNT];
  fgc_wave_measures(wave, measures);
  values[0] =
      fgc_min_int(wave->iterations, wave->settings.horizon) / (double)wave->settings.horizon;
  values[1] = wave->iterations;
  values[2] = 1 - wave->living / walkers;
  values[3] = wave->clones / walkers;
  values[4] = measures[FGC_WAVE_BEST_RETURN];
  values[5] = measures[FGC_WAVE_MEAN_RETURN];
}

static const char *warning(const void *search) {
  const fgc_wave *wave = search;
  if (wave->living == 0 && wave->iterations > 0 && wave->engine->scene->has_problem) {
    return "Every walker died or lost its score, so the one that lasted longest is followed.";
  }
  if (wave->living == 0) {
    return "Every walker died or lost its score, so the neutral action is played.";
  }
  if (wave->iterations == 0) {
    return "The search had no time for one iteration, so the neutral action is played.";
  }
  return NULL;
}

static bool save(const void *search, fgc_record *record) {
  return fgc_wave_save(search, record);
}

static bool load(void *search, const fgc_record *record) {
  return fgc_wave_load(search, record);
}

static const fgc_family family = {
    .name = "wave",
    .declare = declare,
    .general_advice = (const char *const[]){"horizon", "frames", "elites", NULL},
    .measures = {"budget_used", "iterations", "dead_ratio", "clone_ratio", "best_return",
                 "mean_return"},
    .create = create,
    .destroy = destroy,
    .begin = begin,
    .advance = advance,
    .result = result,
    .measure = measure,
    .warning = warning,
    .save = save,
    .load = load,
};

fgc_wave *fgc_planner_wave(fgc_planner *planner) {
  return planner->method->family == &family ? planner->search : NULL;
}

const fgc_method fgc_fmc_method = {
    .id = "fmc",
    .label = "Fractal Monte Carlo",
    .help = "Clones the walkers that are well rewarded and unlike the rest, then plays one action.",
    .since = 1,
    .family = &family,
    .options = fmc_options,
};

const fgc_method fgc_wave_jump_method = {
    .id = "wave-jump",
    .label = "Wave Jump",
    .help = "Searches like FMC, then plays the whole path that every survivor shares.",
    .since = 1,
    .family = &family,
};
