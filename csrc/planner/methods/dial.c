// DIAL-MPC (Xue et al., 2024): MPPI on spline knots, annealed twice over. The noise falls from
// round to round, and from the far end of the horizon to the near one, which has been refined most.
#include "planner/shooting.h"

// clang-format off
static const fgc_option options[] = {
  OPTION(INTEGER, "dial_knots", "Knots", 5, "The corners of each random change. Fewer make it smoother.",
         COUNT(1, FGC_MAX_KNOTS)),
  OPTION(NUMBER, "dial_sigma", "Sigma", 1,
         "The deviation of the last knot in the first round; 1 is half the range.", SIGMA),
  OPTION(NUMBER, "dial_round_beta", "Round annealing", 0.5,
         "The share of the rounds over which the deviation falls by a factor of e.", SPAN(0.01, 100, 0.05)),
  OPTION(NUMBER, "dial_horizon_beta", "Horizon annealing", 1,
         "The share of the horizon over which the deviation falls by a factor of e, toward the present.",
         SPAN(0.01, 100, 0.05)),
  OPTION(NUMBER, "dial_temperature", "Temperature", 0.1,
         "The drop in score that divides a weight by e, in gaps between the best and the upper quartile.",
         SPAN(0.0001, 100, 0.01)),
  {0},
};
// clang-format on

static void size(fgc_options *settings, const fgc_traits *traits) {
  fgc_option_set(settings, "dial_knots", fgc_size_knots(settings, traits));
}

// `place` runs from 0 at the present to 1 at the horizon.
static float deviation(const fgc_shooting *shooting, int round, float place) {
  int rounds = fgc_rounds_per_turn(shooting, shooting->progress.decisions);
  float cooling = (float)round / (fgc_shooting_float(shooting, "dial_round_beta") * (float)rounds) +
                  (1 - place) / fgc_shooting_float(shooting, "dial_horizon_beta");
  return fgc_shooting_float(shooting, "dial_sigma") * (float)fgc_exp(-cooling);
}

// Fills `count` deviations, evenly spaced along the horizon and `stride` apart.
static void anneal(const fgc_shooting *shooting, int round, float *sigmas, int count, int stride) {
  for (int i = 0; i < count; i++) {
    sigmas[i * stride] = deviation(shooting, round, count > 1 ? (float)i / (float)(count - 1) : 1);
  }
}

// The sampler's own sigma is only for the page to show.
static void show_deviations(fgc_shooting *shooting, int round) {
  fgc_sampler *sampler = shooting->sampler;
  anneal(shooting, round, sampler->sigma, sampler->horizon, sampler->channels);
  for (int i = 0; i < sampler->length; i++) {
    sampler->sigma[i] = sampler->sigma[i - i % sampler->channels];
  }
}

static void propose(fgc_shooting *shooting, fgc_round *round) {
  fgc_sampler *sampler = shooting->sampler;
  int knots = fgc_shooting_integer(shooting, "dial_knots");
  float sigmas[FGC_MAX_KNOTS];
  anneal(shooting, round->round, sigmas, knots, 1);
  show_deviations(shooting, round->round);
  fgc_sampler_copy(sampler, 0, FGC_SEQUENCE_PLAN);
  for (int sample = 1; sample < round->count; sample++) {
    fgc_random random = fgc_sampler_start_sample(sampler, sample);
    for (int channel = sampler->first_channel; channel < sampler->end_channel; channel++) {
      float heights[FGC_MAX_KNOTS];
      fgc_noise_normals(&random, heights, knots);
      for (int knot = 0; knot < knots; knot++) {
        heights[knot] *= sigmas[knot];
      }
      fgc_sampler_add_spline(sampler, fgc_sampler_sample(sampler, sample) + channel, heights,
                             knots);
    }
  }
}

static void learn(fgc_shooting *shooting, fgc_round *round) {
  fgc_shooting_average(shooting, round, fgc_shooting_float(shooting, "dial_temperature"), true, 0);
}

const fgc_method fgc_dial_method = {
    .id = "dial",
    .label = "Annealed MPPI (DIAL-MPC)",
    .help = "Averages like MPPI, with noise that falls from round to round and toward the present.",
    .since = 2,
    .family = &fgc_shooting_family,
    .options = options,
    .size = size,
    .recipe =
        &(const fgc_recipe){.start = fgc_shooting_resume_plan, .propose = propose, .learn = learn},
};
