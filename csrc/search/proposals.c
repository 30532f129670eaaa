// The ways of drawing action sequences.
#include "search/sampler.h"

#include <string.h>

fgc_random fgc_sampler_stream(const fgc_sampler *sampler, int sample) {
  fgc_random random = fgc_random_seeded(sampler->seed, (uint32_t)sampler->round + 1);
  return (fgc_random){fgc_mix(fgc_hash_add(random.state, (uint64_t)sample))};
}

fgc_random fgc_sampler_start_sample(const fgc_sampler *sampler, int sample) {
  memcpy(fgc_sampler_sample(sampler, sample), sampler->plan,
         (size_t)sampler->length * sizeof(float));
  sampler->colours[sample] = -1;
  return fgc_sampler_stream(sampler, sample);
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
    fgc_random random = fgc_sampler_start_sample(sampler, sample);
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
    fgc_random random = fgc_sampler_start_sample(sampler, sample);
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
    fgc_random random = fgc_sampler_start_sample(sampler, first + i);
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
