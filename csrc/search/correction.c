// MPPI's sampling correction. A sample v = mean + ε is drawn around the mean, and stands in for one
// drawn around the centre, so its weight has the factor p(v) / q(v). For Gaussians of covariance Σ
// that is exp(-(mean - centre)ᵀ Σ⁻¹ ε), times a constant. Σ is sigma × R × sigma, where R is the
// noise's correlation along the horizon: the identity for white noise.
#include "search/sampler.h"

// Added to R's diagonal, because very smooth noise leaves R all but singular.
static const double RIDGE = 1e-4;

static bool is_gaussian(const fgc_sampler *sampler, int sample) {
  return sampler->colours[sample] >= 0;
}

// Levinson's recursion: replaces `values` by x, where R x = values and R[i][j] = row[|i - j|].
// `forward` solves the same for the first unit vector, one size at a time.
static void solve_toeplitz(const double *row, double *values, double *forward, int size) {
  forward[0] = 1 / row[0];
  values[0] /= row[0];
  for (int known = 1; known < size; known++) {
    double forward_error = 0;
    double error = 0;
    for (int i = 0; i < known; i++) {
      forward_error += row[known - i] * forward[i];
      error += row[known - i] * values[i];
    }
    double scale = 1 / (1 - forward_error * forward_error);
    forward[known] = 0;
    for (int i = 0; 2 * i <= known; i++) {
      double front = forward[i];
      double back = forward[known - i];
      forward[i] = scale * (front - forward_error * back);
      forward[known - i] = scale * (back - forward_error * front);
    }
    double missing = values[known] - error;
    values[known] = 0;
    for (int i = 0; i <= known; i++) {
      values[i] += missing * forward[known - i];
    }
  }
}

// Subtracts one channel's share of the exponent from each Gaussian sample's entry of `logs`.
static void correct_channel(const fgc_sampler *sampler, int channel, bool coloured, double *logs) {
  int horizon = sampler->horizon;
  const float *mean = sampler->mean + channel;
  const float *sigma = sampler->sigma + channel;
  const double *correlations = sampler->correction_work;
  double *pull = sampler->correction_work + horizon;
  for (int slot = 0, i = 0; slot < horizon; slot++, i += sampler->channels) {
    pull[slot] = sigma[i] > 0 ? ((double)mean[i] - sampler->centre[channel]) / sigma[i] : 0;
  }
  if (coloured) {
    solve_toeplitz(correlations, pull, pull + horizon, horizon);
  }
  for (int rank = 0; rank < sampler->ranked; rank++) {
    int sample = sampler->order[rank];
    const float *values = fgc_sampler_sample(sampler, sample) + channel;
    for (int slot = 0, i = 0; slot < horizon; slot++, i += sampler->channels) {
      logs[sample] -= sigma[i] > 0 ? pull[slot] * ((double)values[i] - mean[i]) / sigma[i] : 0;
    }
  }
}

// Samples that were not drawn from the Gaussian have no such factor. They get the mean of the
// others', so that the correction neither favours nor starves them.
static void level_other_samples(const fgc_sampler *sampler, double *logs) {
  double greatest = -__DBL_MAX__;
  int drawn = 0;
  for (int rank = 0; rank < sampler->ranked; rank++) {
    int sample = sampler->order[rank];
    drawn += is_gaussian(sampler, sample);
    greatest = is_gaussian(sampler, sample) && logs[sample] > greatest ? logs[sample] : greatest;
  }
  double sum = 0;
  for (int rank = 0; drawn < sampler->ranked && rank < sampler->ranked; rank++) {
    int sample = sampler->order[rank];
    sum += is_gaussian(sampler, sample) ? fgc_exp(logs[sample] - greatest) : 0;
  }
  double level = sum > 0 ? greatest + fgc_log(sum / drawn) : 0;
  for (int rank = 0; rank < sampler->ranked; rank++) {
    int sample = sampler->order[rank];
    logs[sample] = is_gaussian(sampler, sample) ? logs[sample] : level;
  }
}

const double *fgc_sampler_corrections(fgc_sampler *sampler, float weight) {
  const fgc_scene *scene = sampler->engine->scene;
  double *logs = sampler->correction_work + 3 * sampler->horizon;
  float beta = 0;
  for (int rank = 0; rank < sampler->ranked; rank++) {
    beta = fgc_max(beta, sampler->colours[sampler->order[rank]]);
    logs[sampler->order[rank]] = 0;
  }
  if (beta > 0) {
    fgc_noise_correlations(&sampler->noise, fgc_min(beta, FGC_MAX_BETA), sampler->correction_work);
    sampler->correction_work[0] += RIDGE;
  }
  for (int channel = sampler->first_channel; channel < sampler->end_channel; channel++) {
    if (scene->action_low[channel] < scene->action_high[channel]) {
      correct_channel(sampler, channel, beta > 0, logs);
    }
  }
  for (int rank = 0; rank < sampler->ranked; rank++) {
    logs[sampler->order[rank]] *= weight;
  }
  level_other_samples(sampler, logs);
  return logs;
}
