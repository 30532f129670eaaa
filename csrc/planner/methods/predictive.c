// Predictive Sampling (Howell et al., 2022): try the plan beside smooth changes to it, and keep
// whichever is best.
#include "planner/ranks.h"
#include "planner/shooting.h"

// clang-format off
static const fgc_option options[] = {
  OPTION(INTEGER, "team_search", "Team search", FGC_TEAM_JOINT,
         "Whether several vehicles are searched as one, each in turn, or all at once on their own scores.",
         CHOICES({"joint", "All as one"}, {"turns", "One at a time"}, {"parallel", "Each for itself"})),
  OPTION(INTEGER, "predictive_knots", "Knots", 4, "The corners of each random change. Fewer make it smoother.",
         COUNT(1, FGC_MAX_KNOTS)),
  OPTION(NUMBER, "predictive_sigma", "Greatest sigma", 1,
         "The deviation of the boldest changes; 1 is half the range.", SIGMA),
  OPTION(NUMBER, "predictive_min_sigma", "Least sigma", 0.03, "The deviation of the finest changes.", SIGMA,
         .not_above = "predictive_sigma"),
  OPTION(NUMBER, "predictive_average", "Averaged share", 0,
         "Up to this share of the samples, if they beat the plan, are averaged. At 0 the best is taken.", FRACTION),
  OPTION(FLAG, "predictive_partial", "Partial changes", true, "Two samples in three move only a run of the knots."),
  OPTION(NUMBER, "predictive_skip", "Channels skipped", FGC_USUAL_SKIP,
         "The chance that a sample leaves a channel alone; three times that for a brake.", FRACTION),
  OPTION(FLAG, "predictive_straighten", "Straighten the end", true,
         "The action that is added to the end of the plan does not turn."),
  {0},
};
// clang-format on

static void size(fgc_options *settings, const fgc_traits *traits) {
  int vehicles = traits->scene->vehicle_count;
  if (traits->divisible && traits->guided && (!traits->cooperating || vehicles > FGC_SMALL_TEAM)) {
    fgc_size_rounds(settings, traits, FGC_TEAM_PARALLEL);
  }
  fgc_option_set(settings, "predictive_knots", fgc_size_knots(settings, traits));
  fgc_option_set(settings, "predictive_min_sigma", 0.05);
  if (traits->posed) {
    // A balance on one or two channels needs fine changes. Limbs need bold ones, all together.
    bool few = traits->scene->action_size <= 2;
    fgc_option_set(settings, "predictive_min_sigma", few ? 0.005 : 0.2);
    fgc_option_set(settings, "predictive_average", 0.25);
    fgc_option_set(settings, "predictive_partial", few);
    fgc_option_set(settings, "predictive_skip", 0);
  }
}

static bool is_parallel(const fgc_shooting *shooting) {
  return fgc_shooting_integer(shooting, "team_search") == FGC_TEAM_PARALLEL;
}

// The new last slot repeats the one before. Held for ever, a turn would spin a vehicle.
static void straighten(fgc_sampler *sampler) {
  float *last_slot = sampler->plan + sampler->length - sampler->channels;
  for (int channel = 0; channel < sampler->channels; channel++) {
    if (sampler->engine->scene->action_role[channel] == FGC_ROLE_TURN) {
      last_slot[channel] = 0;
    }
  }
}

static void start(fgc_shooting *shooting, fgc_round *round) {
  if (round->warm) {
    fgc_sampler_shift(shooting->sampler, 0);
  }
  if (round->warm && fgc_shooting_integer(shooting, "predictive_straighten")) {
    straighten(shooting->sampler);
  }
  // No kernel here reads the Gaussian. It shows the plan and a typical deviation on the page.
  fgc_sampler_copy(shooting->sampler, FGC_SEQUENCE_MEAN, FGC_SEQUENCE_PLAN);
  fgc_shooting_fill_sigma(shooting, fgc_sqrt(fgc_shooting_float(shooting, "predictive_min_sigma") *
                                             fgc_shooting_float(shooting, "predictive_sigma")));
}

static void propose(fgc_shooting *shooting, fgc_round *round) {
  fgc_sampler_copy(shooting->sampler, 0, FGC_SEQUENCE_PLAN);
  fgc_spline_style style = {
      .knots = fgc_shooting_integer(shooting, "predictive_knots"),
      .min_sigma = fgc_shooting_float(shooting, "predictive_min_sigma"),
      .max_sigma = fgc_shooting_float(shooting, "predictive_sigma"),
      .skip = fgc_shooting_float(shooting, "predictive_skip"),
      .partial = fgc_shooting_integer(shooting, "predictive_partial"),
  };
  fgc_sampler_draw_changes(shooting->sampler, 1, round->count - 1, &style);
}

// The best samples that score more than the plan, which is sample 0.
static int count_improvements(const fgc_sampler *sampler, int most) {
  int count = 0;
  while (count < most && sampler->scores[sampler->order[count]] > sampler->scores[0]) {
    count++;
  }
  return count;
}

static void learn(fgc_shooting *shooting, fgc_round *round) {
  fgc_sampler *sampler = shooting->sampler;
  int averaged =
      count_improvements(sampler, fgc_shooting_share(shooting, "predictive_average", round->count));
  round->elites = 1;
  if (is_parallel(shooting)) {
    fgc_sampler_combine(sampler);
  } else if (averaged > 1) {
    round->elites = averaged;
    fgc_weigh_ranks(sampler, averaged, false);
    fgc_sampler_average(sampler);
    fgc_sampler_copy(sampler, FGC_SEQUENCE_PLAN, FGC_SEQUENCE_MEAN);
  } else {
    fgc_sampler_copy(sampler, FGC_SEQUENCE_PLAN, sampler->order[0]);
  }
  fgc_sampler_copy(sampler, FGC_SEQUENCE_MEAN, FGC_SEQUENCE_PLAN);
  round->planned = true;
}

static const fgc_recipe recipe = {.start = start, .propose = propose, .learn = learn};

const fgc_method fgc_predictive_method = {
    .id = "predictive",
    .label = "Predictive Sampling",
    .help = "Keeps the best of the current plan and smooth random changes to it.",
    .since = 1,
    .family = &fgc_shooting_family,
    .options = options,
    .size = size,
    .recipe = &recipe,
};
