// Simulating samples from a root, and scoring them.
#include "base/error.h"
#include "search/sampler.h"

#include <string.h>

// What a death costs under guidance, in metres: more than a rollout can gain.
static const float death_metres = 200;

// A rollout's last pace is credited for this much longer, which values the speed that it ends with.
static const float momentum_seconds = 0.6F;
static const float nose_down_metres = 8;

bool fgc_sampler_begin(fgc_sampler *sampler, uint32_t seed, float discount, float guidance) {
  if (!fgc_sampler_check_range("discount", discount, 0, 1) ||
      !fgc_sampler_check_range("guidance", guidance, 0, 1e6F)) {
    return false;
  }
  const fgc_engine *engine = sampler->engine;
  if (guidance > 0 && !sampler->guide) {
    sampler->guide = fgc_guide_create(engine->scene);
    if (!sampler->guide) {
      return false;
    }
  }
  memcpy(sampler->root, fgc_engine_row(engine, 0), (size_t)engine->row_stride * sizeof(uint32_t));
  sampler->has_root = true;
  sampler->seed = seed;
  sampler->guidance = guidance;
  sampler->root_legs = guidance > 0 ? fgc_guide_begin(sampler->guide, sampler->root) : NULL;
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
  return sampler->poses + points_before * 2 * (size_t)sampler->vehicles;
}

static void start_rollout(fgc_sampler *sampler, int sample, int world) {
  const fgc_scene *scene = sampler->engine->scene;
  sampler->returns[sample] = 0;
  sampler->scores[sample] = 0;
  float *poses = sample_poses(sampler, sample, 0);
  for (int vehicle = 0; vehicle < sampler->vehicles; vehicle++) {
    int body = scene->layout.bodies + scene->vehicles[vehicle].body * FGC_BODY_WORDS;
    memcpy(poses + 2 * vehicle, sampler->root + body + FGC_BODY_X, 2 * sizeof *poses);
    sampler->credits[sample * sampler->vehicles + vehicle] = 0;
    if (sampler->root_legs) {
      sampler->legs[world * sampler->vehicles + vehicle] = sampler->root_legs[vehicle];
    }
  }
}

// In flight, a vehicle that falls past its hook hangs by the tail, and may never right itself.
static float hanging_cost(const fgc_scene *scene, const uint32_t *row, int vehicle) {
  if (scene->task != FGC_TASK_HARVEST || scene->downward_gravity == 0) {
    return 0;
  }
  float angle = 0;
  int body = scene->layout.bodies + scene->vehicles[vehicle].body * FGC_BODY_WORDS;
  memcpy(&angle, row + body + FGC_BODY_ANGLE, sizeof angle);
  return angle < 0 ? nose_down_metres * (float)fgc_sin(-angle) : 0;
}

// What the state in which a rollout ends is worth to a vehicle, in metres.
static float prospects(const fgc_sampler *sampler, const uint32_t *row, int vehicle, float pace) {
  const fgc_scene *scene = sampler->engine->scene;
  float speed = pace / ((float)sampler->frames * scene->frame_seconds);
  return momentum_seconds * speed - hanging_cost(scene, row, vehicle);
}

// Runs on the engine's threads, and writes only to its own world's entries.
static void guide_slot(void *context, const fgc_slot_report *report) {
  const batch *work = context;
  fgc_sampler *sampler = work->sampler;
  const float *weights = sampler->engine->weights;
  float per_metre = sampler->guidance * weights[FGC_TERM_PROGRESS];
  float per_contact = weights[FGC_TERM_COLLISION] * (float)sampler->engine->scene->substeps;
  float discount = sampler->discounts[work->first_slot + report->slot];
  fgc_leg *legs = sampler->legs + report->world * sampler->vehicles;
  float *credits = sampler->credits + (work->first + report->world) * sampler->vehicles;
  bool dead = report->row[FGC_HEADER_DEATH] != 0;
  bool last = work->first_slot + report->slot == sampler->horizon - 1;
  float total = 0;
  for (int vehicle = 0; vehicle < sampler->vehicles; vehicle++) {
    float metres = fgc_guide_follow(sampler->guide, report->row, vehicle, &legs[vehicle]);
    metres += last ? prospects(sampler, report->row, vehicle, legs[vehicle].pace) : 0;
    float gain = per_metre * (dead ? -death_metres : metres);
    float walls = weights[FGC_TERM_WALL_COLLISION] * (float)report->wall_frames[vehicle];
    float contacts = per_contact * (float)report->contact_frames[vehicle];
    // The wall penalty grows in step with progress, or a bounce would become a cheap way to turn.
    gain -= sampler->guidance * walls;
    credits[vehicle] += discount * (gain - walls - contacts);
    total += gain;
  }
  sampler->slot_gains[report->world * work->slots + report->slot] += total;
}

static bool pays_final_hints(const batch *work) {
  const fgc_sampler *sampler = work->sampler;
  return sampler->engine->scene->hint_count > 0 &&
         work->first_slot + work->slots == sampler->horizon;
}

static void judge_ending(const batch *work, int world) {
  const fgc_sampler *sampler = work->sampler;
  const fgc_engine *engine = sampler->engine;
  float *score = &sampler->scores[work->first + world];
  if (engine->dead[world] && engine->scene->has_problem) {
    uint32_t tick = fgc_engine_row(engine, world)[FGC_HEADER_TICK];
    *score = fgc_failure_score(tick - sampler->root[FGC_HEADER_TICK]);
  } else if (pays_final_hints(work)) {
    *score += sampler->discounts[sampler->horizon - 1] * engine->final_hints[world];
  }
}

static void collect(const batch *work, int world) {
  fgc_sampler *sampler = work->sampler;
  int sample = work->first + world;
  for (int slot = 0; slot < work->slots; slot++) {
    float reward = sampler->slot_rewards[world * work->slots + slot];
    float gain = sampler->slot_gains[world * work->slots + slot];
    sampler->returns[sample] += reward;
    sampler->scores[sample] += sampler->discounts[work->first_slot + slot] * (reward + gain);
  }
  judge_ending(work, world);
  size_t values = (size_t)work->slots * 2 * (size_t)sampler->vehicles;
  memcpy(sample_poses(sampler, sample, work->first_slot + 1),
         sampler->slot_poses + (size_t)world * values, values * sizeof(float));
  sampler->dead[sample] = sampler->engine->dead[world] != 0;
}

static bool play(batch *work) {
  fgc_sampler *sampler = work->sampler;
  for (int world = 0; world < work->count; world++) {
    const float *sequence = fgc_sampler_sample(sampler, work->first + world);
    float *actions = sampler->actions + (size_t)(world * work->slots) * (size_t)sampler->channels;
    fgc_sampler_denormalise(sampler, sequence + work->first_slot * sampler->channels, work->slots,
                            actions);
    if (work->first_slot == 0) {
      start_rollout(sampler, work->first + world, world);
    }
  }
  memset(sampler->slot_gains, 0, (size_t)(work->count * work->slots) * sizeof(float));
  fgc_advance advance = {
      .count = work->count,
      .slots = work->slots,
      .frames = sampler->frames,
      .actions = sampler->actions,
      .root = work->first_slot == 0 ? sampler->root : NULL,
      .slot_rewards = sampler->slot_rewards,
      .poses = sampler->slot_poses,
      .slot_hints = sampler->engine->scene->hint_count > 0 ? sampler->slot_gains : NULL,
      .pays_final_hints = pays_final_hints(work),
      .observer = sampler->root_legs ? guide_slot : NULL,
      .observer_context = work,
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
