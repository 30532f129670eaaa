// The ways of drawing action sequences.
#include "search/sampler.h"

#include <string.h>

static const float max_sigma_setting = 100;

// A spline sample leaves each channel alone this often. A change to fewer channels is more often
// an improvement, and a brake is seldom one.
static const float channel_rest_chance = 0.25F;
static const float brake_rest_chance = 0.75F;

// Starts a sample as a copy of the plan, and gives its own stream of random numbers.
static fgc_random start_sample(const fgc_sampler *sampler, int sample) {
  memcpy(fgc_sampler_sample(sampler, sample), sampler->plan,
         (size_t)sampler->length * sizeof(float));
  sampler->colours[sample] = -1;
  fgc_random random = fgc_random_seeded(sampler->seed, (uint32_t)sampler->round + 1);
  return (fgc_random){fgc_mix(fgc_hash_add(random.state, (uint64_t)sample))};
}

static float gaussian_value(const fgc_sampler *sampler, int index, float noise, float bound) {
  return fgc_clamp(sampler->mean[index] + sampler->sigma[index] * noise, -bound, bound);
}

bool fgc_sampler_draw_gaussian(fgc_sampler *sampler, int first, int count, float beta, bool clip) {
  if (!fgc_sampler_check_span(sampler, first, count) ||
      !fgc_sampler_check_range("beta", beta, 0, FGC_MAX_BETA)) {
    return false;
  }
  float bound = clip ? 1 : __FLT_MAX__;
  for (int sample = first; sample < first + count; sample++) {
    fgc_random random = start_sample(sampler, sample);
    float *sequence = fgc_sampler_sample(sampler, sample);
    sampler->colours[sample] = beta;
    for (int channel = sampler->first_channel; channel < sampler->end_channel; channel += 2) {
      fgc_noise_draw(&sampler->noise, &random, beta);
      bool paired = channel + 1 < sampler->end_channel;
      for (int slot = 0; slot < sampler->horizon; slot++) {
        int i = slot * sampler->channels + channel;
        sequence[i] = gaussian_value(sampler, i, sampler->noise.values[slot].x, bound);
        if (paired) {
          sequence[i + 1] = gaussian_value(sampler, i + 1, sampler->noise.values[slot].y, bound);
        }
      }
    }
  }
  return true;
}

// The knots that one sample moves, and by how much.
typedef struct {
  int knots;
  int first, end;
  float sigma;
} spline_shape;

// A third of the samples move every knot. The rest move a run of them, which mends one part of a
// plan, such as its newly added end, without spoiling the parts before.
static spline_shape draw_shape(fgc_random *random, int knots, float min_sigma, double log_ratio) {
  spline_shape shape = {.knots = knots, .end = knots};
  shape.sigma = min_sigma * (float)fgc_exp(log_ratio * fgc_random_uniform(random));
  if (fgc_random_below(random, 3) > 0) {
    shape.first = fgc_random_below(random, knots);
    shape.end = shape.first + 1 + fgc_random_below(random, knots - shape.first);
  }
  return shape;
}

static void add_spline(const fgc_sampler *sampler, float *channel, const spline_shape *shape,
                       fgc_random *random) {
  float heights[FGC_MAX_KNOTS + 1];
  memset(heights, 0, (size_t)(shape->knots + 1) * sizeof *heights);
  for (int knot = shape->first; knot < shape->end; knot += 2) {
    fgc_point pair = fgc_point_scale(fgc_noise_normal_pair(random), shape->sigma);
    heights[knot] = pair.x;
    heights[knot + 1] = knot + 1 < shape->end ? pair.y : 0;
  }
  float knots_per_slot = (float)(shape->knots - 1) / (float)fgc_max_int(sampler->horizon - 1, 1);
  for (int slot = 0; slot < sampler->horizon; slot++) {
    float place = (float)slot * knots_per_slot;
    int knot = (int)place;
    float change = heights[knot] + (place - (float)knot) * (heights[knot + 1] - heights[knot]);
    float *value = channel + slot * sampler->channels;
    *value = fgc_clamp(*value + change, -1, 1);
  }
}

bool fgc_sampler_draw_spline(fgc_sampler *sampler, int first, int count, int knots, float min_sigma,
                             float max_sigma) {
  if (!fgc_sampler_check_span(sampler, first, count) ||
      !fgc_sampler_check_range("knots", (float)knots, 1, FGC_MAX_KNOTS) ||
      !fgc_sampler_check_range("The least sigma", min_sigma, 1e-6F, max_sigma_setting) ||
      !fgc_sampler_check_range("The greatest sigma", max_sigma, min_sigma, max_sigma_setting)) {
    return false;
  }
  const fgc_scene *scene = sampler->engine->scene;
  double log_ratio = fgc_log((double)max_sigma / min_sigma);
  for (int sample = first; sample < first + count; sample++) {
    fgc_random random = start_sample(sampler, sample);
    float *sequence = fgc_sampler_sample(sampler, sample);
    for (const fgc_vehicle *vehicle = scene->vehicles;
         vehicle < scene->vehicles + scene->vehicle_count; vehicle++) {
      int start = vehicle->first_channel;
      if (start < sampler->first_channel || start >= sampler->end_channel) {
        continue;
      }
      spline_shape shape = draw_shape(&random, knots, min_sigma, log_ratio);
      // One channel always moves, so that no rollout merely repeats the plan.
      int certain = start + fgc_random_below(&random, vehicle->channel_count);
      for (int channel = start; channel < start + vehicle->channel_count; channel++) {
        float rest_chance = sampler->brakes[channel] ? brake_rest_chance : channel_rest_chance;
        if (channel == certain || fgc_random_uniform(&random) >= rest_chance) {
          add_spline(sampler, sequence + channel, &shape, &random);
        }
      }
    }
  }
  return true;
}

// Half of the values are at a bound, where the quickest manoeuvres are.
static float restart_value(const fgc_sampler *sampler, int channel, fgc_random *random) {
  float value = fgc_clamp(4 * fgc_random_uniform(random) - 2, -1, 1);
  return sampler->brakes[channel] ? -1 : value;
}

bool fgc_sampler_draw_restarts(fgc_sampler *sampler, int first, int count) {
  if (!fgc_sampler_check_span(sampler, first, count)) {
    return false;
  }
  for (int sample = first; sample < first + count; sample++) {
    fgc_random random = start_sample(sampler, sample);
    float *sequence = fgc_sampler_sample(sampler, sample);
    // Squaring favours an early switch: a short turn, then a long run.
    float fraction = fgc_random_uniform(&random);
    int switch_slot = 1 + (int)(fraction * fraction * (float)sampler->horizon);
    for (int channel = sampler->first_channel; channel < sampler->end_channel; channel++) {
      float before = restart_value(sampler, channel, &random);
      float after = restart_value(sampler, channel, &random);
      for (int slot = 0; slot < sampler->horizon; slot++) {
        sequence[slot * sampler->channels + channel] = slot < switch_slot ? before : after;
      }
    }
  }
  return true;
}

bool fgc_sampler_draw_kept(fgc_sampler *sampler, int first, int count, bool new_tail) {
  if (!fgc_sampler_check_span(sampler, first, count)) {
    return false;
  }
  int tail = sampler->length - sampler->channels;
  for (int i = 0; i < count; i++) {
    fgc_random random = start_sample(sampler, first + i);
    float *sequence = fgc_sampler_sample(sampler, first + i);
    const float *kept = sampler->kept + (size_t)i * (size_t)sampler->length;
    fgc_sampler_copy_channels(sampler, sequence, kept, sampler->first_channel,
                              sampler->end_channel);
    for (int channel = sampler->first_channel; new_tail && channel < sampler->end_channel;
         channel++) {
      float noise = fgc_noise_normal_pair(&random).x;
      sequence[tail + channel] = gaussian_value(sampler, tail + channel, noise, 1);
    }
  }
  return true;
}
