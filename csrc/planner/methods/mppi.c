// Model predictive path integral control (Williams et al., 2017): move the mean to an average of
// its samples, weighted by a softmax of their scores.
#include "planner/shooting.h"

// clang-format off
static const fgc_option options[] = {
  CENTRE_OPTION,
  OPTION(NUMBER, "mppi_temperature", "Temperature", 1,
         "The drop in score that divides a sample's weight by e. Lower is greedier.", SPAN(0.0001, 100000, 0.1)),
  OPTION(FLAG, "mppi_relative", "Relative temperature", false,
         "Measure the temperature in gaps between the best score and the upper quartile."),
  OPTION(NUMBER, "mppi_sigma", "Sigma", 0.5, "The fixed deviation; 1 is half the range.", SIGMA),
  OPTION(NUMBER, "mppi_beta", "Noise colour", 0,
         "The exponent of the noise's spectrum: 0 is white, and higher is smoother.", SPAN(0, 8, 0.25)),
  OPTION(NUMBER, "mppi_correction", "Sampling correction", 1,
         "The weight of the pull toward the centre of the search, which acts as a cost on effort.", FRACTION),
  OPTION(FLAG, "mppi_warm_start", "Warm start", true, "Start each decision from the last plan instead of afresh."),
  {0},
};
// clang-format on

// A relative temperature suits rewards of any size.
static void size(fgc_options *settings, const fgc_traits *traits) {
  (void)traits;
  fgc_option_set(settings, "mppi_relative", true);
  fgc_option_set(settings, "mppi_temperature", 0.1);
  fgc_option_set(settings, "mppi_sigma", 0.3);
  fgc_option_set(settings, "mppi_beta", 2);
  fgc_option_set(settings, "mppi_correction", 0.05);
}

static void start(fgc_shooting *shooting, fgc_round *round) {
  if (round->warm) {
    fgc_sampler_shift(shooting->sampler, 0);
  }
  if (!fgc_shooting_integer(shooting, "mppi_warm_start")) {
    fgc_shooting_centre_mean(shooting);
  }
  fgc_shooting_fill_sigma(shooting, fgc_shooting_float(shooting, "mppi_sigma"));
}

// The correction needs the samples as they were drawn. Rollouts clip their own copies.
static void propose(fgc_shooting *shooting, fgc_round *round) {
  fgc_sampler_draw_gaussian(shooting->sampler, 0, round->count,
                            fgc_shooting_float(shooting, "mppi_beta"), false);
}

static void learn(fgc_shooting *shooting, fgc_round *round) {
  fgc_shooting_average(shooting, round, fgc_shooting_float(shooting, "mppi_temperature"),
                       fgc_shooting_integer(shooting, "mppi_relative"),
                       fgc_shooting_float(shooting, "mppi_correction"));
}

const fgc_method fgc_mppi_method = {
    .id = "mppi",
    .label = "Path integral (MPPI)",
    .help = "Moves a mean plan to a reward-weighted average of its samples.",
    .since = 1,
    .family = &fgc_shooting_family,
    .options = options,
    .size = size,
    .recipe = &(const fgc_recipe){.start = start, .propose = propose, .learn = learn},
};
