// The evolution strategy: its candidates, and what it learns from their scores.
#include "learn/training/training.h"
#include "search/noise.h"

// What Adam keeps of its running means from one generation to the next.
static const float gradient_memory = 0.9F;
static const float square_memory = 0.99F;

// Inputs are of about unit scale, so one that varies by less is as good as constant.
static const float least_deviation = 0.05F;

static float share_done(const fgc_training *training) {
  return (float)(training->frames / fgc_option_number(&training->settings, "total_frames"));
}

// Large changes find a gait, and small ones refine it.
static float cooled(const fgc_training *training, const char *name) {
  float cooling = fgc_training_setting(training, "cooling");
  return fgc_training_setting(training, name) * (1 - share_done(training) * cooling);
}

// Whatever a saved state held, the next one must be a file that can be read.
static float storable(float value) {
  return fgc_clamp(value, -FGC_LARGEST_WEIGHT, FGC_LARGEST_WEIGHT) + 0.0F;
}

void fgc_draw_candidates(const fgc_training *training, int heat) {
  const fgc_network *network = &training->policy->network;
  fgc_random random = fgc_random_seeded(training->seed, 2 * (uint32_t)training->generation + 2);
  random.state = fgc_mix(fgc_hash_add(random.state, (uint64_t)heat));
  float noise = cooled(training, "noise");
  float *candidate = training->heats[heat].weights;
  for (int pair = 0; pair < FGC_HEAT_WORLDS / 2; pair++) {
    float *mirror = candidate + training->weight_stride;
    fgc_noise_normals(&random, candidate, network->weight_count);
    for (int i = 0; i < network->weight_count; i++) {
      float change = candidate[i] * noise * training->scales[i];
      candidate[i] = network->weights[i] + change;
      mirror[i] = network->weights[i] - change;
    }
    candidate = mirror + training->weight_stride;
  }
}

// A world that dies in debt would otherwise gain by dying sooner, so it ranks as a planner's
// failures do. One that dies in credit has already lost what it would have gone on to earn.
static float merit_of(const fgc_heat *heat, int world) {
  float score = heat->tally.scores[world];
  bool failed = !fgc_is_finite(score) || (heat->engine->dead[world] && score <= 0);
  return failed ? fgc_failure_score((uint32_t)heat->tally.lived[world]) : score;
}

// How many of the heat's candidates did worse, less those that did better. Ties count for nothing.
static int standing_of(const float *merits, int world) {
  int standing = 0;
  for (int other = 0; other < FGC_HEAT_WORLDS; other++) {
    standing += (merits[other] < merits[world]) - (merits[other] > merits[world]);
  }
  return standing;
}

// Where every candidate fails, the score alone favours a last dive over a landing, so living longer
// counts too. It counts for nothing at first, or the policy would learn to stand still.
//
// Adam takes no notice of the gradient's scale, so it is left as it comes.
static void add_gradient(const fgc_training *training, const fgc_heat *heat) {
  float merits[FGC_HEAT_WORLDS];
  float lives[FGC_HEAT_WORLDS];
  for (int world = 0; world < FGC_HEAT_WORLDS; world++) {
    merits[world] = merit_of(heat, world);
    lives[world] = (float)heat->tally.lived[world];
  }
  for (int world = 0; world < FGC_HEAT_WORLDS; world += 2) {
    float lead = (float)(standing_of(merits, world) - standing_of(merits, world + 1));
    lead +=
        share_done(training) * (float)(standing_of(lives, world) - standing_of(lives, world + 1));
    const float *candidate = heat->weights + (ptrdiff_t)world * training->weight_stride;
    for (int i = 0; i < training->weight_stride; i++) {
      training->gradient[i] += lead * (candidate[i] - candidate[i + training->weight_stride]);
    }
  }
}

// Adam (Kingma and Ba, 2015). Its means start at 0, which the rate makes up for.
static void move_weights(fgc_training *training) {
  const fgc_network *network = &training->policy->network;
  double steps = training->generation + 1;
  float rate = cooled(training, "learning_rate") *
               fgc_sqrt((float)(1 - fgc_pow(square_memory, steps))) /
               (float)(1 - fgc_pow(gradient_memory, steps));
  for (int i = 0; i < network->weight_count; i++) {
    float gradient = training->gradient[i];
    float *mean = &training->gradients[i];
    float *square = &training->squares[i];
    *mean = storable(*mean + (1 - gradient_memory) * (gradient - *mean));
    *square = storable(*square + (1 - square_memory) * (gradient * gradient - *square));
    float step = rate * training->scales[i] * *mean / (fgc_sqrt(*square) + 1e-8F);
    network->weights[i] = storable(network->weights[i] + step);
    training->gradient[i] = 0;
  }
}

// Merges the heats' samples into the running mean and deviation. All heats' sums are about the mean
// that the generation began with.
static void normalise_inputs(fgc_training *training) {
  const fgc_policy *policy = training->policy;
  double before = training->input_samples;
  for (int heat = 0; before < FGC_SETTLED_SAMPLES && heat < training->heat_count; heat++) {
    training->input_samples += training->heats[heat].tally.input_samples;
  }
  for (int i = 0; training->input_samples > before && i < policy->network.input_count; i++) {
    double sum = 0;
    double squares = before * policy->deviation[i] * policy->deviation[i];
    for (int heat = 0; heat < training->heat_count; heat++) {
      sum += training->heats[heat].input_sums[2 * (ptrdiff_t)i];
      squares += training->heats[heat].input_sums[2 * i + 1];
    }
    double shift = sum / training->input_samples;
    float variance = (float)(squares / training->input_samples - shift * shift);
    policy->mean[i] = storable((float)(policy->mean[i] + shift));
    policy->deviation[i] = fgc_clamp(fgc_sqrt(variance), least_deviation, 1e18F);
  }
}

static void blend(fgc_curve_point *point, const fgc_curve_point *later, float share) {
  point->frames = later->frames;
  point->score += share * (later->score - point->score);
  point->reward += share * (later->reward - point->reward);
}

static void extend_curve(fgc_training *training, const fgc_curve_point *latest) {
  int before = training->generation;
  int stride = fgc_curve_stride(before + 1);
  fgc_curve_point *curve = training->curve;
  for (int i = 0; stride > fgc_curve_stride(before) && i < FGC_MOST_CURVE_POINTS; i += 2) {
    blend(&curve[i], &curve[i + 1], 0.5F);
    curve[i / 2] = curve[i];
  }
  if (before % stride == 0) {
    curve[before / stride] = *latest;
  }
  blend(&curve[before / stride], latest, 1 / (float)(before % stride + 1));
}

// Keeps a mean within what a file may hold.
static float share_of_mean(const fgc_training *training, float value) {
  return fgc_clamp(value, -1e24F, 1e24F) / (float)(training->heat_count * FGC_HEAT_WORLDS);
}

void fgc_learn_from_heats(fgc_training *training) {
  fgc_curve_point latest = {0};
  double frames = 0;
  for (int i = 0; i < training->heat_count; i++) {
    const fgc_heat *heat = &training->heats[i];
    add_gradient(training, heat);
    for (int world = 0; world < FGC_HEAT_WORLDS; world++) {
      // One that starts dead counts too, so that training always ends.
      frames += fgc_max_int(heat->tally.lived[world], 1);
      latest.score += share_of_mean(training, heat->tally.scores[world]);
      latest.reward += share_of_mean(training, heat->tally.rewards[world]);
    }
  }
  move_weights(training);
  normalise_inputs(training);
  training->frames += frames;
  if (fgc_episode_divisor(training->generation) > 1) {
    latest = training->curve[fgc_curve_length(training->generation) - 1];
  }
  latest.frames = (float)training->frames;
  extend_curve(training, &latest);
  training->generation++;
}
