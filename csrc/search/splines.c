// Smooth changes to a sequence: linear splines through random knots.
#include "search/sampler.h"

static const float max_sigma_setting = 100;

// A change to a brake is seldom an improvement, so it is left alone this many times as often.
static const float brake_reluctance = 3;

void fgc_sampler_add_spline(const fgc_sampler *sampler, float *channel, const float *heights,
                            int knots) {
  float knots_per_slot = (float)(knots - 1) / (float)fgc_max_int(sampler->horizon - 1, 1);
  int channels = sampler->channels;
  for (int slot = 0, horizon = sampler->horizon; slot < horizon; slot++) {
    float place = (float)slot * knots_per_slot;
    int knot = (int)place;
    float next = knot + 1 < knots ? heights[knot + 1] : 0;
    float change = heights[knot] + (place - (float)knot) * (next - heights[knot]);
    float *value = channel + slot * channels;
    *value = fgc_clamp_sample(*value + change, -1, 1);
  }
}

// The knots that one sample moves, and by how much.
typedef struct {
  int first, end;
  float sigma;
} spline_shape;

// A partial change moves a run of knots, which mends one part of a plan, such as its newly added
// end, without spoiling the parts before. A third of the samples still move every knot.
static spline_shape draw_shape(fgc_random *random, const fgc_spline_style *style,
                               double log_ratio) {
  spline_shape shape = {.end = style->knots};
  shape.sigma = style->min_sigma * (float)fgc_exp(log_ratio * fgc_random_uniform(random));
  if (style->partial && fgc_random_below(random, 3) > 0) {
    shape.first = fgc_random_below(random, style->knots);
    shape.end = shape.first + 1 + fgc_random_below(random, style->knots - shape.first);
  }
  return shape;
}

typedef struct {
  const fgc_sampler *sampler;
  const fgc_spline_style *style;
  double log_ratio; // of the greatest deviation to the least
  float *sequence;
  fgc_random random;
} change;

// Changes channels that work together, if they are being searched. One always moves, so that no
// rollout merely repeats the plan.
static void change_group(change *work, int first, int count) {
  const fgc_sampler *sampler = work->sampler;
  if (count == 0 || first < sampler->first_channel || first >= sampler->end_channel) {
    return;
  }
  spline_shape shape = draw_shape(&work->random, work->style, work->log_ratio);
  int certain = first + fgc_random_below(&work->random, count);
  for (int channel = first; channel < first + count; channel++) {
    float skip = work->style->skip * (sampler->brakes[channel] ? brake_reluctance : 1);
    if (channel != certain && fgc_random_uniform(&work->random) < skip) {
      continue;
    }
    float heights[FGC_MAX_KNOTS] = {0};
    fgc_noise_normals(&work->random, heights + shape.first, shape.end - shape.first);
    for (int knot = shape.first; knot < shape.end; knot++) {
      heights[knot] *= shape.sigma;
    }
    fgc_sampler_add_spline(sampler, work->sequence + channel, heights, work->style->knots);
  }
}

// Each vehicle is a group, and the motors of the joints are one more.
void fgc_sampler_draw_changes(fgc_sampler *sampler, int first, int count,
                              const fgc_spline_style *style) {
  const fgc_scene *scene = sampler->engine->scene;
  change work = {sampler, style, fgc_log((double)style->max_sigma / style->min_sigma), NULL, {0}};
  for (int sample = first; sample < first + count; sample++) {
    work.random = fgc_sampler_start_sample(sampler, sample);
    work.sequence = fgc_sampler_sample(sampler, sample);
    int channel = 0;
    for (int i = 0; i < scene->vehicle_count; channel += scene->vehicles[i++].channel_count) {
      change_group(&work, channel, scene->vehicles[i].channel_count);
    }
    change_group(&work, channel, sampler->channels - channel);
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
  fgc_spline_style style = {knots, min_sigma, max_sigma, .skip = FGC_USUAL_SKIP, .partial = true};
  fgc_sampler_draw_changes(sampler, first, count, &style);
  return true;
}
