// Fractal Monte Carlo and Wave Jump: one search, and two ways to choose what to play.
#include "planner/guidance.h"
#include "planner/method.h"
#include "planner/shooting.h"
#include "search/wave.h"

extern const fgc_method fgc_fmc_method, fgc_wave_jump_method, fgc_predictive_method;

enum {
  MOST_GUIDED_ITERATIONS = 16, // each cloning thins the population, so fewer and longer do better
  LEAST_WALKERS = 32
};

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
  OPTION(NUMBER, "memory", "Memory", 0,
         "The share of the walkers that vary the last search's best path, rather than start afresh.", SPAN(0, 1, 0.05)),
  OPTION(INTEGER, "team_search", "Team search", 0,
         "Whether several vehicles are searched as one, or each by a flock of walkers of its own.",
         CHOICES({"joint", "All as one"}, {"flocks", "A flock for each"})),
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
  fgc_options_declare(options, fgc_guidance_options);
  fgc_options_share(options, "recording");
}

static float mean_range(const fgc_scene *scene) {
  float sum = 0;
  for (int i = 0; i < scene->action_size; i++) {
    sum += scene->action_high[i] - scene->action_low[i];
  }
  return sum / (float)fgc_max_int(scene->action_size, 1);
}

// It looks as far ahead as Predictive Sampling would, and simulates as many frames.
static void size_like(fgc_options *options, const fgc_options *model, const fgc_traits *traits) {
  int slots = fgc_option_integer(model, "horizon");
  int team_search = fgc_option_integer(model, "team_search");
  int turns = team_search == FGC_TEAM_TURNS ? traits->scene->vehicle_count : 1;
  int rollouts =
      fgc_option_integer(model, "walkers") * fgc_option_integer(model, "search_iterations") * turns;
  int horizon = traits->guided ? fgc_min_int(slots, MOST_GUIDED_ITERATIONS) : slots;
  int frames = (fgc_option_integer(model, "frames") * slots + horizon / 2) / horizon;
  fgc_option_set(options, "walkers", fgc_max_int(rollouts * slots / horizon & ~7, LEAST_WALKERS));
  fgc_option_set(options, "horizon", horizon);
  fgc_option_set(options, "frames", fgc_min_int(frames, 4096));
  fgc_option_set(options, "team_search", team_search != FGC_TEAM_JOINT);
  fgc_option_set(options, "guidance", fgc_option_number(model, "guidance"));
}

static void size(fgc_options *options, const fgc_traits *traits) {
  fgc_options model;
  fgc_sized_options(&model, &fgc_predictive_method, traits->scene);
  size_like(options, &model, traits);
  int noise_percent = (int)fgc_clamp(20 * mean_range(traits->scene), 1, 1000);
  fgc_option_set(options, "noise", noise_percent / 100.0);
  fgc_option_set(options, "elites", 4);
  fgc_option_set(options, "distance_coef", 0.5);
  fgc_option_set(options, "reward_coef", 2);
  fgc_option_set(options, "selection", FGC_SELECT_BEST);
  fgc_option_set(options, "memory", 0.5);
  // Walkers are judged after every action, long before a turn or a climb has paid for itself.
  fgc_option_set(options, "momentum_bonus", 2);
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
  fgc_wave_additions additions = {
      .guidance = fgc_read_guidance(options),
      .memory = fgc_option_float(options, "memory"),
      .in_flocks = fgc_option_integer(options, "team_search"),
  };
  return fgc_wave_create_with(engine, &settings, &additions);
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
  return wave->route_warning;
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
    .size = size,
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
