// CMA-ES (Hansen and Ostermeier, 2001, with the rates of Hansen's tutorial, 2016), over the knots
// of a spline that is added to the mean. A sample is mean + σ y, where y = A z, z is white noise
// and A Aᵀ is the covariance C. A is C's Cholesky factor, as in Krause et al., 2016.
#include <string.h>

#include "base/error.h"
#include "planner/ranks.h"
#include "planner/shooting.h"

enum {
  MOST_DIMENSIONS = 1024,
  SIZED_DIMENSIONS = 96, // a round's arithmetic grows as their cube
  SCALARS = 2,
  VECTORS = 6
};

// The step size stays where samples differ from the mean, and are not all at the bounds.
static const double LEAST_STEP = 1e-5;
static const double GREATEST_STEP = 10;
// Keeps the factor finite when rounding has made C singular.
static const double LEAST_VARIANCE = 1e-12;

// clang-format off
static const fgc_option options[] = {
  OPTION(INTEGER, "cma_knots", "Knots", 4, "The corners of each random change. Fewer make it smoother.",
         COUNT(1, FGC_MAX_KNOTS)),
  OPTION(NUMBER, "cma_sigma", "Sigma", 0.3, "Each decision's first step size; 1 is half the range.", SIGMA),
  OPTION(NUMBER, "cma_cooling", "Cooling", 1,
         "What the step size is multiplied by in the course of a decision, so that its last changes are fine.",
         SPAN(0.001, 1, 0.05)),
  OPTION(NUMBER, "cma_elite_fraction", "Parent fraction", 0.5,
         "The share of samples that the distribution learns from; at least one is.", FRACTION),
  OPTION(FLAG, "cma_keep_covariance", "Keep the covariance", false,
         "Start each decision with the shape that the last one learnt, unless vehicles take turns."),
  {0},
};
// clang-format on

// A view of the recipe's memory. A vector is [channels][knots].
typedef struct {
  int knots, size;
  double *step, *generation;
  double *step_path, *shape_path;
  double *white, *shaped;           // one sample's z and y
  double *mean_white, *mean_shaped; // the parents' weighted means of them
  double *covariance, *factor;      // [size][size], of which the lower triangles count
} strategy;

// How fast each part learns.
typedef struct {
  double parents; // the effective number, 1 / Σ weight²
  double step_path, shape_path, rank_one, rank_many, damping;
} rates;

static int most_channels(const fgc_scene *scene, bool in_turns) {
  int most = 0;
  for (int i = 0; i < scene->vehicle_count; i++) {
    most = fgc_max_int(most, scene->vehicles[i].channel_count);
  }
  return in_turns ? most : scene->action_size;
}

static void size(fgc_options *settings, const fgc_traits *traits) {
  if (traits->divisible && traits->scene->action_size > SIZED_DIMENSIONS) {
    fgc_size_rounds(settings, traits, FGC_TEAM_TURNS);
  }
  bool in_turns = fgc_option_integer(settings, "team_search") == FGC_TEAM_TURNS;
  int affordable = SIZED_DIMENSIONS / fgc_max_int(most_channels(traits->scene, in_turns), 1);
  int knots = fgc_min_int(fgc_size_knots(settings, traits), affordable);
  fgc_option_set(settings, "cma_knots", fgc_max_int(knots, 1));
  // Bold first changes escape a dead end, and each round may take a fifth off them.
  double cooling = fgc_pow(0.8, fgc_option_number(settings, "search_iterations"));
  fgc_option_set(settings, "cma_sigma", 1.2);
  fgc_option_set(settings, "cma_cooling", fgc_max_int((int)(100 * cooling), 1) / 100.0);
  fgc_option_set(settings, "cma_elite_fraction", 0.25);
  fgc_option_set(settings, "cma_keep_covariance", true);
}

static int prepare(const fgc_shooting *shooting) {
  int channels = most_channels(shooting->sampler->engine->scene, shooting->turns > 1);
  int size = fgc_shooting_integer(shooting, "cma_knots") * channels;
  if (size > MOST_DIMENSIONS) {
    fgc_fail(
        "bad_setting",
        "cma_knots must be lower: with %d channels it makes %d dimensions, and the limit is %d.",
        channels, size, MOST_DIMENSIONS);
    return -1;
  }
  return SCALARS + VECTORS * size + 2 * size * size;
}

static strategy view(const fgc_shooting *shooting) {
  const fgc_sampler *sampler = shooting->sampler;
  int knots = fgc_shooting_integer(shooting, "cma_knots");
  int size = knots * (sampler->end_channel - sampler->first_channel);
  double *vectors = shooting->memory + SCALARS;
  return (strategy){
      .knots = knots,
      .size = size,
      .step = shooting->memory,
      .generation = shooting->memory + 1,
      .step_path = vectors,
      .shape_path = vectors + size,
      .white = vectors + 2 * size,
      .shaped = vectors + 3 * size,
      .mean_white = vectors + 4 * size,
      .mean_shaped = vectors + 5 * size,
      .covariance = vectors + VECTORS * size,
      .factor = vectors + (VECTORS + size) * size,
  };
}

static double dot(const double *a, const double *b, int size) {
  double sum = 0;
  for (int i = 0; i < size; i++) {
    sum += a[i] * b[i];
  }
  return sum;
}

// ---- Sampling ----

// A covariance that is kept gets a mean variance of 1, so that it holds a shape and no size.
static void restart(const strategy *self, double step, bool keep_covariance) {
  int size = self->size;
  double trace = 0;
  for (int i = 0; i < size; i++) {
    trace += self->covariance[i * size + i];
  }
  for (int i = 0; i < size * size; i++) {
    double identity = i % (size + 1) == 0;
    self->covariance[i] =
        keep_covariance && trace > 0 ? self->covariance[i] * size / trace : identity;
  }
  memset(self->step_path, 0, 2 * (size_t)size * sizeof(double));
  *self->step = step;
  *self->generation = 0;
}

static void factorise(const strategy *self) {
  int size = self->size;
  for (int i = 0; i < size; i++) {
    double *row = self->factor + i * size;
    for (int j = 0; j <= i; j++) {
      const double *above = self->factor + j * size;
      double rest = self->covariance[i * size + j] - dot(row, above, j);
      row[j] =
          j < i ? rest / above[j] : __builtin_sqrt(rest > LEAST_VARIANCE ? rest : LEAST_VARIANCE);
    }
  }
}

// Sets `white` and `shaped`. A sample's stream gives them again when it is time to learn.
static void draw(const strategy *self, fgc_random random) {
  float normals[MOST_DIMENSIONS];
  fgc_noise_normals(&random, normals, self->size);
  for (int i = 0; i < self->size; i++) {
    self->white[i] = normals[i];
    self->shaped[i] = dot(self->factor + i * self->size, self->white, i + 1);
  }
}

// Adds σ × direction to a sequence.
static void move(const strategy *self, const fgc_sampler *sampler, float *sequence,
                 const double *direction) {
  for (int channel = sampler->first_channel; channel < sampler->end_channel; channel++) {
    float heights[FGC_MAX_KNOTS];
    for (int knot = 0; knot < self->knots; knot++) {
      heights[knot] = (float)(*self->step * *direction++);
    }
    fgc_sampler_add_spline(sampler, sequence + channel, heights, self->knots);
  }
}

// Sample 0 is the mean itself, which may be played but teaches nothing.
static void propose(fgc_shooting *shooting, fgc_round *round) {
  fgc_sampler *sampler = shooting->sampler;
  strategy self = view(shooting);
  if (round->round == 0) {
    restart(&self, fgc_shooting_float(shooting, "cma_sigma"),
            shooting->turns == 1 && fgc_shooting_integer(shooting, "cma_keep_covariance"));
  }
  factorise(&self);
  fgc_shooting_fill_sigma(shooting, (float)*self.step);
  for (int sample = 0; sample < round->count; sample++) {
    fgc_sampler_copy(sampler, sample, FGC_SEQUENCE_MEAN);
    sampler->colours[sample] = sample > 0 ? 0 : -1;
    if (sample > 0) {
      draw(&self, fgc_sampler_stream(sampler, sample));
      move(&self, sampler, fgc_sampler_sample(sampler, sample), self.shaped);
    }
  }
}

// ---- Learning ----

static rates learning_rates(double parents, double size) {
  rates rate = {.parents = parents};
  rate.step_path = (parents + 2) / (size + parents + 5);
  rate.shape_path = (4 + parents / size) / (size + 4 + 2 * parents / size);
  rate.rank_one = 2 / ((size + 1.3) * (size + 1.3) + parents);
  double rank_many = 2 * (parents - 2 + 1 / parents) / ((size + 2) * (size + 2) + parents);
  rate.rank_many = fgc_clamp((float)rank_many, 0, (float)(0.999 - rate.rank_one));
  double excess = __builtin_sqrt(fgc_max((float)parents - 1, 0) / (size + 1)) - 1;
  rate.damping = 1 + 2 * (excess > 0 ? excess : 0) + rate.step_path;
  return rate;
}

// C becomes kept × C + weight × v vᵀ.
static void blend_covariance(const strategy *self, double kept, double weight, const double *v) {
  for (int i = 0; i < self->size; i++) {
    double *row = self->covariance + i * self->size;
    for (int j = 0; j <= i; j++) {
      row[j] = kept * row[j] + weight * v[i] * v[j];
    }
  }
}

// Sums the parents' steps, and makes the rank-μ update.
static void recombine(const strategy *self, const fgc_sampler *sampler, const rates *rate) {
  memset(self->mean_white, 0, 2 * (size_t)self->size * sizeof(double));
  double kept = 1 - rate->rank_one - rate->rank_many;
  for (int sample = 0; sample < sampler->capacity; sample++) {
    double weight = sampler->weights[sample];
    if (weight == 0) {
      continue;
    }
    draw(self, fgc_sampler_stream(sampler, sample));
    for (int i = 0; i < self->size; i++) {
      self->mean_white[i] += weight * self->white[i];
      self->mean_shaped[i] += weight * self->shaped[i];
    }
    blend_covariance(self, kept, rate->rank_many * weight, self->shaped);
    kept = 1;
  }
}

// A path is a fading sum of steps, scaled so that random steps leave its variance at 1.
static void extend_path(double *path, const double *step, int size, double rate, double parents) {
  double gain = __builtin_sqrt(rate * (2 - rate) * parents);
  for (int i = 0; i < size; i++) {
    path[i] = (1 - rate) * path[i] + gain * step[i];
  }
}

// Steps that add up call for a greater σ, and steps that cancel for a smaller. While σ is far too
// small, the rank-one update stalls, or C would grow in its place.
static void follow_paths(const strategy *self, const rates *rate) {
  int size = self->size;
  extend_path(self->step_path, self->mean_white, size, rate->step_path, rate->parents);
  double expected = __builtin_sqrt(size) * (1 - 1 / (4.0 * size) + 1 / (21.0 * size * size));
  double length = __builtin_sqrt(dot(self->step_path, self->step_path, size)) / expected;
  double filled = __builtin_sqrt(1 - fgc_pow(1 - rate->step_path, 2 * ++*self->generation));
  bool stalls = length >= (1.4 + 2.0 / (size + 1)) * filled;
  extend_path(self->shape_path, self->mean_shaped, size, rate->shape_path,
              stalls ? 0 : rate->parents);
  double made_up = stalls ? rate->rank_one * rate->shape_path * (2 - rate->shape_path) : 0;
  blend_covariance(self, 1 + made_up, rate->rank_one, self->shape_path);
  double step = *self->step * fgc_exp(rate->step_path / rate->damping * (length - 1));
  *self->step = fgc_clamp((float)step, (float)LEAST_STEP, (float)GREATEST_STEP);
}

static void learn(fgc_shooting *shooting, fgc_round *round) {
  fgc_sampler *sampler = shooting->sampler;
  strategy self = view(shooting);
  int wanted = fgc_max_int(fgc_shooting_share(shooting, "cma_elite_fraction", round->count), 1);
  double parents = fgc_weigh_ranks(sampler, wanted, true);
  round->weighed = true;
  round->effective_samples = (float)parents;
  if (parents > 0 && self.size > 0) {
    rates rate = learning_rates(parents, self.size);
    recombine(&self, sampler, &rate);
    move(&self, sampler, sampler->mean, self.mean_shaped);
    follow_paths(&self, &rate);
  }
  int rounds = fgc_rounds_per_turn(shooting, shooting->progress.decisions);
  *self.step *= fgc_pow(fgc_option_number(shooting->options, "cma_cooling"), 1.0 / rounds);
  // A restart that wins takes the search with it.
  int best = sampler->order[0];
  if (best > 0 && sampler->colours[best] < 0) {
    fgc_sampler_copy(sampler, FGC_SEQUENCE_MEAN, best);
  }
}

static const fgc_recipe recipe = {
    .prepare = prepare, .start = fgc_shooting_resume_plan, .propose = propose, .learn = learn};

const fgc_method fgc_cma_method = {
    .id = "cma",
    .label = "Covariance adaptation (CMA-ES)",
    .help = "Learns which changes to the plan go together, and how large they should be.",
    .since = 2,
    .family = &fgc_shooting_family,
    .options = options,
    .size = size,
    .recipe = &recipe,
};
