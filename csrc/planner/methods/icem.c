// iCEM (Pinneri et al., 2020): CEM with noise that is smooth in time, a memory of elites, and a
// population that shrinks from round to round.
#include "planner/shooting.h"

// clang-format off
static const fgc_option options[] = {
  CENTRE_OPTION,
  OPTION(NUMBER, "icem_elite_fraction", "Elite fraction", 0.1,
         "The share of samples that the Gaussian is refitted to; at least one is.", FRACTION),
  OPTION(NUMBER, "icem_keep_fraction", "Kept fraction", 0.3,
         "The share of the elites that the next round tries again.", FRACTION),
  OPTION(NUMBER, "icem_decay", "Population decay", 1.25,
         "Divides the samples each round, down to twice the elites.", SPAN(1, 10, 0.05)),
  OPTION(NUMBER, "icem_beta", "Noise colour", 2,
         "The exponent of the noise's spectrum: 0 is white, and higher is smoother.", SPAN(0, 8, 0.25)),
  OPTION(NUMBER, "icem_alpha", "Momentum", 0.1, "How much of the old mean and deviation a refit keeps.", FRACTION),
  OPTION(NUMBER, "icem_sigma", "Sigma", 0.5, "Each decision's first deviation; 1 is half the range.", SIGMA),
  OPTION(NUMBER, "icem_min_sigma", "Least sigma", 0.01, "The floor under the refitted deviation.", SIGMA,
         .not_above = "icem_sigma"),
  {0},
};
// clang-format on

// The paper's fractions are for hundreds of samples, and of a few dozen would keep none.
static void size(fgc_options *settings, const fgc_traits *traits) {
  (void)traits;
  fgc_option_set(settings, "icem_elite_fraction", 0.15);
  fgc_option_set(settings, "icem_keep_fraction", 0.5);
  fgc_option_set(settings, "icem_decay", 1);
}

static int elite_count(const fgc_shooting *shooting) {
  int walkers = shooting->sampler->capacity;
  return fgc_max_int(fgc_shooting_share(shooting, "icem_elite_fraction", walkers), 1);
}

static int kept_count(const fgc_shooting *shooting) {
  return fgc_shooting_share(shooting, "icem_keep_fraction", elite_count(shooting));
}

static void start(fgc_shooting *shooting, fgc_round *round) {
  if (round->warm) {
    fgc_sampler_shift(shooting->sampler, kept_count(shooting));
  }
  fgc_shooting_fill_sigma(shooting, fgc_shooting_float(shooting, "icem_sigma"));
}

static void population(fgc_shooting *shooting, fgc_round *round) {
  double decay = fgc_option_number(shooting->options, "icem_decay");
  double divisor = 1;
  for (int i = 0; i < round->round; i++) {
    divisor *= decay;
  }
  int decayed = fgc_max_int(2 * elite_count(shooting), (int)(round->count / divisor));
  round->count = fgc_min_int(round->count, decayed);
}

static void propose(fgc_shooting *shooting, fgc_round *round) {
  fgc_sampler *sampler = shooting->sampler;
  int count = round->count;
  int kept = round->warm ? fgc_min_int(kept_count(shooting), count - 1) : 0;
  fgc_sampler_draw_kept(sampler, 0, kept, round->round == 0);
  fgc_sampler_draw_gaussian(sampler, kept, count - kept, fgc_shooting_float(shooting, "icem_beta"),
                            true);
  // Sample 0 wins a tie, so with nothing to gain a plan that starts at rest stays there.
  if (round->round == 0 && fgc_shooting_integer(shooting, "centre")) {
    fgc_sampler_copy(sampler, 0, FGC_SEQUENCE_PLAN);
  }
  if (round->last && count > 1) {
    fgc_sampler_copy(sampler, count - 1, FGC_SEQUENCE_MEAN);
  }
}

// In a round that was cut short, the elites are still at most its better half.
static void learn(fgc_shooting *shooting, fgc_round *round) {
  fgc_sampler *sampler = shooting->sampler;
  int count = round->count;
  round->elites =
      fgc_min_int(elite_count(shooting), count == sampler->capacity ? count : (count + 1) / 2);
  fgc_sampler_refit(sampler, round->elites, fgc_shooting_float(shooting, "icem_alpha"),
                    fgc_shooting_float(shooting, "icem_min_sigma"));
  fgc_sampler_keep(sampler, fgc_min_int(kept_count(shooting), count));
}

static const fgc_recipe recipe = {
    .start = start, .population = population, .propose = propose, .learn = learn};

const fgc_method fgc_icem_method = {
    .id = "icem",
    .label = "Improved cross-entropy (iCEM)",
    .help = "CEM with smooth noise, remembered elites and a shrinking population.",
    .since = 1,
    .family = &fgc_shooting_family,
    .options = options,
    .size = size,
    .recipe = &recipe,
};
