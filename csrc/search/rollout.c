// Simulating samples from a root, and scoring them.
#include "base/error.h"
#include "search/sampler.h"
#include "world/guidance.h"

#include "world/poses.h"
#include <string.h>

bool fgc_sampler_begin(fgc_sampler *sampler, uint32_t seed, float discount, float guidance) {
  fgc_engine *engine = sampler->engine;
  fgc_guidance wanted = sampler->guidance;
  wanted.weight = guidance;
  if (!fgc_sampler_check_range("discount", discount, 0, 1) ||
      !fgc_prepare_guidance(engine, &wanted)) {
    return false;
  }
  memcpy(sampler->root, fgc_engine_row(engine, 0), (size_t)engine->row_stride * sizeof(uint32_t));
  sampler->has_root = true;
  sampler->seed = seed;
  sampler->guidance = wanted;
  sampler->route_warning = fgc_guidance_warning(engine, &wanted, sampler->root);
  float factor = 1;
  for (int slot = 0; slot < sampler->horizon; slot++) {
    sampler->discounts[slot] = factor;
    // Subnormal numbers are slow, and so small a share counts for nothing.
    factor = factor * discount < 1e-20F ? 0 : factor * discount;
  }
  return fgc_sampler_set_round(sampler, 0, -1);
}

// Some slots of some samples: world w plays sample first + w.
typedef struct {
  fgc_sampler *sampler;
  int first, count;
  int first_slot, slots;
} batch;

static float *sample_poses(const fgc_sampler *sampler, int sample, int point) {
  size_t points_before = (size_t)sample * (size_t)(sampler->horizon + 1) + (size_t)point;
  return sampler->poses + points_before * 2 * (size_t)sampler->engine->scene->trace_count;
}

static void start_rollout(fgc_sampler *sampler, int sample) {
  const fgc_scene *scene = sampler->engine->scene;
  sampler->returns[sample] = 0;
  sampler->scores[sample] = 0;
  fgc_read_poses(scene, sampler->root, sample_poses(sampler, sample, 0));
  for (int vehicle = 0; vehicle < sampler->vehicles; vehicle++) {
    sampler->credits[sample * sampler->vehicles + vehicle] = 0;
  }
}

static bool is_hinted(const fgc_sampler *sampler) {
  return sampler->engine->scene->hint_count > 0 || sampler->guidance.weight > 0;
}

static bool pays_final_hints(const batch *work) {
  return is_hinted(work->sampler) && work->first_slot + work->slots == work->sampler->horizon;
}

static float *sample_credits(const fgc_sampler *sampler, int sample) {
  return sampler->credits + (size_t)sample * (size_t)sampler->vehicles;
}

void fgc_sampler_add_score(const fgc_sampler *sampler, int sample, float score) {
  sampler->scores[sample] += score;
  for (int i = 0; i < sampler->vehicles; i++) {
    sample_credits(sampler, sample)[i] += score / (float)sampler->vehicles;
  }
}

// The peak is sought in the last quarter of a future. A bonus for the last slot alone would move
// away with each decision, and a plan could put off the swing that earns it for ever.
static void follow_peak(const fgc_sampler *sampler, int world, int slot, float hints) {
  bool restarts = slot <= sampler->horizon * 3 / 4;
  sampler->peak_hints[world] = restarts ? hints : fgc_max(sampler->peak_hints[world], hints);
}

static void pay_peak(const batch *work, int world) {
  const fgc_sampler *sampler = work->sampler;
  if (sampler->peak_slots > 0 && !sampler->engine->dead[world]) {
    float weight = sampler->discounts[sampler->horizon - 1] * sampler->peak_slots;
    fgc_sampler_add_score(sampler, work->first + world, weight * sampler->peak_hints[world]);
  }
}

static void judge_ending(const batch *work, int world) {
  const fgc_sampler *sampler = work->sampler;
  const fgc_engine *engine = sampler->engine;
  float *score = &sampler->scores[work->first + world];
  bool failed = engine->dead[world] && engine->scene->has_problem;
  if (failed) {
    uint32_t tick = fgc_engine_row(engine, world)[FGC_HEADER_TICK];
    *score = fgc_failure_score(tick - sampler->root[FGC_HEADER_TICK]);
  } else if (pays_final_hints(work)) {
    *score += sampler->discounts[sampler->horizon - 1] * engine->final_hints[world];
    pay_peak(work, world);
  }
  // A failure is everyone's, and a lone vehicle has nobody to share with.
  for (int i = 0; (failed || sampler->vehicles == 1) && i < sampler->vehicles; i++) {
    sample_credits(sampler, work->first + world)[i] = *score;
  }
}

static void collect(const batch *work, int world) {
  fgc_sampler *sampler = work->sampler;
  int sample = work->first + world;
  for (int slot = 0; slot < work->slots; slot++) {
    float reward = sampler->slot_rewards[world * work->slots + slot];
    float hints = is_hinted(sampler) ? sampler->slot_hints[world * work->slots + slot] : 0;
    sampler->returns[sample] += reward;
    sampler->scores[sample] += sampler->discounts[work->first_slot + slot] * (reward + hints);
    follow_peak(sampler, world, work->first_slot + slot, hints);
  }
  judge_ending(work, world);
  size_t values = (size_t)work->slots * 2 * (size_t)sampler->engine->scene->trace_count;
  memcpy(sample_poses(sampler, sample, work->first_slot + 1),
         sampler->slot_poses + (size_t)world * values, values * sizeof(float));
  sampler->dead[sample] = sampler->engine->dead[world] != 0;
}

static bool play(batch *work) {
  fgc_sampler *sampler = work->sampler;
  for (int world = 0; world < work->count; world++) {
    const float *sequence = fgc_sampler_sample(sampler, work->first + world);
    float *actions = sampler->actions + (size_t)(world * work->slots) * (size_t)sampler->channels;
    fgc_sampler_to_engine(sampler, sequence + work->first_slot * sampler->channels, work->slots,
                          actions);
    if (work->first_slot == 0) {
      start_rollout(sampler, work->first + world);
    }
  }
  fgc_advance advance = {
      .count = work->count,
      .slots = work->slots,
      .frames = sampler->frames,
      .actions = sampler->actions,
      .pilot = sampler->pilot,
      .root = work->first_slot == 0 ? sampler->root : NULL,
      .slot_rewards = sampler->slot_rewards,
      .poses = sampler->slot_poses,
      .slot_hints = is_hinted(sampler) ? sampler->slot_hints : NULL,
      .pays_final_hints = pays_final_hints(work),
      .credits = sampler->vehicles > 1 ? sample_credits(sampler, work->first) : NULL,
      .discounts = sampler->discounts + work->first_slot,
      .guidance = sampler->guidance,
  };
  if (!fgc_engine_advance(sampler->engine, &advance)) {
    return false;
  }
  for (int world = 0; world < work->count; world++) {
    collect(work, world);
  }
  return true;
}

static bool check_batch(const batch *work) {
  const fgc_sampler *sampler = work->sampler;
  if (!sampler->has_root) {
    return fgc_fail("no_root", "A sampler needs a root: call begin first.");
  }
  if (work->first_slot < 0 || work->slots < 1 ||
      work->slots > sampler->horizon - work->first_slot) {
    return fgc_fail("bad_index", "%d slots from slot %d do not fit a horizon of %d.", work->slots,
                    work->first_slot, sampler->horizon);
  }
  if (work->count > sampler->batch && work->slots < sampler->horizon) {
    return fgc_fail("bad_index", "Only %d samples fit the engine for part of a rollout, not %d.",
                    sampler->batch, work->count);
  }
  double needed = (double)work->count * work->slots * sampler->frames;
  if (needed > fgc_frames_left(sampler->engine)) {
    return fgc_fail("frame_limit", "These rollouts need %.0f frames, and the limit leaves %.0f.",
                    needed, fgc_frames_left(sampler->engine));
  }
  return true;
}

bool fgc_sampler_roll_out(fgc_sampler *sampler, int first, int count, int first_slot, int slots) {
  batch work = {sampler, first, count, first_slot, slots};
  if (!fgc_sampler_check_span(sampler, first, count) || !check_batch(&work)) {
    return false;
  }
  for (; work.first < first + count; work.first += sampler->batch) {
    work.count = fgc_min_int(sampler->batch, first + count - work.first);
    if (!play(&work)) {
      return false;
    }
  }
  return true;
}
