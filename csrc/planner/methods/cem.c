// The cross-entropy method: fit a Gaussian to the best samples, and draw from it again.
#include "planner/shooting.h"

// clang-format off
static const fgc_option options[] = {
  CENTRE_OPTION,
  OPTION(NUMBER, "cem_elite_fraction", "Elite fraction", 0.15,
         "The share of samples that the Gaussian is refitted to; at least one is.", FRACTION),
  OPTION(NUMBER, "cem_sigma", "Sigma", 1, "Each decision's first deviation; 1 is half the range.", SIGMA),
  OPTION(NUMBER, "cem_min_sigma", "Least sigma", 0.03, "The floor under the refitted deviation.", SIGMA,
         .not_above = "cem_sigma"),
  OPTION(FLAG, "cem_warm_start", "Warm start", false, "Start each decision from the last plan instead of afresh."),
  {0},
};
// clang-format on

static void size(fgc_options *settings, const fgc_traits *traits) {
  (void)traits;
  fgc_option_set(settings, "cem_sigma", 0.5);
  fgc_option_set(settings, "cem_warm_start", true);
}

static void start(fgc_shooting *shooting, fgc_round *round) {
  if (round->warm) {
    fgc_sampler_shift(shooting->sampler, 0);
  }
  if (round->warm && fgc_shooting_integer(shooting, "cem_warm_start")) {
    fgc_sampler_copy(shooting->sampler, FGC_SEQUENCE_MEAN, FGC_SEQUENCE_PLAN);
  } else {
    fgc_shooting_centre_mean(shooting);
  }
  fgc_shooting_fill_sigma(shooting, fgc_shooting_float(shooting, "cem_sigma"));
}

static void propose(fgc_shooting *shooting, fgc_round *round) {
  fgc_sampler_draw_gaussian(shooting->sampler, 0, round->count, 0, true);
  bool has_plan = round->warm || fgc_shooting_integer(shooting, "centre");
  if (round->round == 0 && has_plan && fgc_shooting_integer(shooting, "cem_warm_start")) {
    fgc_sampler_copy(shooting->sampler, 0, FGC_SEQUENCE_PLAN);
  }
}

static void learn(fgc_shooting *shooting, fgc_round *round) {
  round->elites = fgc_max_int(fgc_shooting_share(shooting, "cem_elite_fraction", round->count), 1);
  fgc_sampler_refit(shooting->sampler, round->elites, 0,
                    fgc_shooting_float(shooting, "cem_min_sigma"));
}

const fgc_method fgc_cem_method = {
    .id = "cem",
    .label = "Cross-entropy (CEM)",
    .help = "Refits a Gaussian over action sequences to the best of each round.",
    .since = 1,
    .family = &fgc_shooting_family,
    .options = options,
    .size = size,
    .recipe = &(const fgc_recipe){.start = start, .propose = propose, .learn = learn},
};
