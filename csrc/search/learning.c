// From scored samples to a better distribution or plan. Sums run in rank order, on one thread.
#include "base/error.h"
#include "search/sampler.h"

#include <string.h>

// Merges two neighbouring runs that are each in falling order of score. Ties keep their order.
static void merge(const float *scores, const int32_t *from, int32_t *to, int start, int middle,
                  int end) {
  int left = start;
  int right = middle;
  for (int i = start; i < end; i++) {
    bool take_left = right == end || (left < middle && scores[from[left]] >= scores[from[right]]);
    to[i] = take_left ? from[left++] : from[right++];
  }
}

int fgc_sampler_rank(fgc_sampler *sampler, int count) {
  if (!fgc_sampler_check_span(sampler, 0, count)) {
    return -1;
  }
  int ranked = 0;
  for (int sample = 0; sample < count; sample++) {
    if (fgc_is_finite(sampler->scores[sample])) {
      sampler->order[ranked++] = sample;
    }
  }
  for (int run = 1; run < ranked; run *= 2) {
    memcpy(sampler->spare_order, sampler->order, (size_t)ranked * sizeof *sampler->order);
    for (int start = 0; start + run < ranked; start += 2 * run) {
      merge(sampler->scores, sampler->spare_order, sampler->order, start, start + run,
            fgc_min_int(start + 2 * run, ranked));
    }
  }
  sampler->ranked = ranked;
  return ranked;
}

// A caller may write to `order`, so its indices are checked before they are followed.
static bool check_ranked(const fgc_sampler *sampler, int needed) {
  if (needed < 0 || needed > sampler->ranked) {
    return fgc_fail("bad_index", "This needs %d ranked samples, and there are %d.", needed,
                    sampler->ranked);
  }
  for (int rank = 0; rank < sampler->ranked; rank++) {
    if (!fgc_sampler_check_span(sampler, sampler->order[rank], 1)) {
      return false;
    }
  }
  return true;
}

static const float *ranked_sample(const fgc_sampler *sampler, int rank) {
  return fgc_sampler_sample(sampler, sampler->order[rank]);
}

static void refit_value(fgc_sampler *sampler, int i, int elites, float memory, float min_sigma) {
  float sum = 0;
  for (int rank = 0; rank < elites; rank++) {
    sum += ranked_sample(sampler, rank)[i];
  }
  float mean = sum / (float)elites;
  float squares = 0;
  for (int rank = 0; rank < elites; rank++) {
    float offset = ranked_sample(sampler, rank)[i] - mean;
    squares += offset * offset;
  }
  float sigma = fgc_sqrt(squares / (float)elites);
  sampler->mean[i] = memory * sampler->mean[i] + (1 - memory) * mean;
  sampler->sigma[i] = fgc_max(memory * sampler->sigma[i] + (1 - memory) * sigma, min_sigma);
}

bool fgc_sampler_refit(fgc_sampler *sampler, int elites, float memory, float min_sigma) {
  if (!fgc_sampler_check_range("elites", (float)elites, 1, (float)sampler->capacity) ||
      !check_ranked(sampler, elites) || !fgc_sampler_check_range("memory", memory, 0, 1) ||
      !fgc_sampler_check_range("The least sigma", min_sigma, 0, 100)) {
    return false;
  }
  for (int slot = 0; slot < sampler->length; slot += sampler->channels) {
    for (int i = slot + sampler->first_channel; i < slot + sampler->end_channel; i++) {
      refit_value(sampler, i, elites, memory, min_sigma);
    }
  }
  return true;
}

bool fgc_sampler_keep(fgc_sampler *sampler, int elites) {
  if (!check_ranked(sampler, elites)) {
    return false;
  }
  for (int rank = 0; rank < elites; rank++) {
    float *kept = sampler->kept + (size_t)rank * (size_t)sampler->length;
    fgc_sampler_copy_channels(sampler, kept, ranked_sample(sampler, rank), sampler->first_channel,
                              sampler->end_channel);
  }
  return true;
}

// Leaves each ranked sample's log-weight in `weights`, and returns the greatest.
static float log_weights(fgc_sampler *sampler, double temperature, float correction) {
  double best = sampler->scores[sampler->order[0]];
  const double *corrections = correction > 0 ? fgc_sampler_corrections(sampler, correction) : NULL;
  float greatest = -__FLT_MAX__;
  for (int rank = 0; rank < sampler->ranked; rank++) {
    int sample = sampler->order[rank];
    double value = (sampler->scores[sample] - best) / temperature;
    value += corrections ? corrections[sample] : 0;
    sampler->weights[sample] = fgc_clamp((float)value, -__FLT_MAX__, __FLT_MAX__);
    greatest = fgc_max(greatest, sampler->weights[sample]);
  }
  return greatest;
}

// When a quarter of the samples tie with the best, the gap is tiny and they share the weight.
static double quartile_gap(const fgc_sampler *sampler) {
  int quartile = fgc_min_int(fgc_max_int(sampler->ranked / 4, 1), sampler->ranked - 1);
  double best = sampler->scores[sampler->order[0]];
  return best - sampler->scores[sampler->order[quartile]] + 1e-9;
}

float fgc_sampler_weigh(fgc_sampler *sampler, float temperature, bool relative, float correction) {
  if (!check_ranked(sampler, 1) ||
      !fgc_sampler_check_range("temperature", temperature, 1e-9F, 1e9F) ||
      !fgc_sampler_check_range("correction", correction, 0, 100)) {
    return -1;
  }
  memset(sampler->weights, 0, (size_t)sampler->capacity * sizeof *sampler->weights);
  double scale = relative ? quartile_gap(sampler) : 1;
  double greatest = log_weights(sampler, temperature * scale, correction);
  double sum = 0;
  for (int rank = 0; rank < sampler->ranked; rank++) {
    float *weight = &sampler->weights[sampler->order[rank]];
    // Below this a weight counts for nothing, and would only breed slow subnormal numbers.
    *weight = *weight - greatest < -40 ? 0 : (float)fgc_exp(*weight - greatest);
    sum += *weight;
  }
  double squares = 0;
  for (int rank = 0; rank < sampler->ranked; rank++) {
    float *weight = &sampler->weights[sampler->order[rank]];
    *weight = (float)(*weight / sum);
    squares += (double)*weight * *weight;
  }
  return (float)(1 / squares);
}

bool fgc_sampler_average(fgc_sampler *sampler) {
  if (!check_ranked(sampler, 1)) {
    return false;
  }
  for (int slot = 0; slot < sampler->length; slot += sampler->channels) {
    for (int i = slot + sampler->first_channel; i < slot + sampler->end_channel; i++) {
      float sum = 0;
      for (int rank = 0; rank < sampler->ranked; rank++) {
        sum += sampler->weights[sampler->order[rank]] * ranked_sample(sampler, rank)[i];
      }
      sampler->mean[i] = fgc_clamp(sum, -1, 1);
    }
  }
  return true;
}

// Of equals, the first sample wins: by convention that is the plan itself.
static int best_for_vehicle(const fgc_sampler *sampler, int vehicle) {
  const float *credits = sampler->credits + vehicle;
  int best = sampler->order[0];
  for (int rank = 1; rank < sampler->ranked; rank++) {
    int sample = sampler->order[rank];
    float lead = credits[sample * sampler->vehicles] - credits[best * sampler->vehicles];
    if (lead > 0 || (lead == 0 && sample < best)) {
      best = sample;
    }
  }
  return best;
}

bool fgc_sampler_combine(fgc_sampler *sampler) {
  if (!check_ranked(sampler, 1)) {
    return false;
  }
  for (int index = 0; index < sampler->vehicles; index++) {
    const fgc_vehicle *vehicle = &sampler->engine->scene->vehicles[index];
    const float *best = fgc_sampler_sample(sampler, best_for_vehicle(sampler, index));
    fgc_sampler_copy_channels(sampler, sampler->plan, best, vehicle->first_channel,
                              vehicle->first_channel + vehicle->channel_count);
  }
  return true;
}
