// A sampler's lifetime, and the moving of whole sequences.
#include "search/sampler.h"

#include "base/error.h"
#include "world/guidance.h"

#include <string.h>

enum {
  MAX_CAPACITY = 1 << 20,
  MAX_HORIZON = 4096,
  MAX_FRAMES = 4096
};

bool fgc_sampler_check_range(const char *name, float value, float low, float high) {
  if (value >= low && value <= high) {
    return true;
  }
  return fgc_fail("bad_setting", "%s must be from %g to %g, not %g.", name, low, high, value);
}

bool fgc_sampler_check_span(const fgc_sampler *sampler, int first, int count) {
  if (first >= 0 && count >= 0 && count <= sampler->capacity - first) {
    return true;
  }
  return fgc_fail("bad_index", "%d samples from index %d do not fit a sampler of %d.", count, first,
                  sampler->capacity);
}

static void carve(fgc_sampler *sampler, fgc_arena *arena) {
  uint64_t capacity = (uint64_t)sampler->capacity;
  uint64_t batch_slots = (uint64_t)sampler->batch * (uint64_t)sampler->horizon;
  uint64_t population = capacity * (uint64_t)sampler->length;
  int pose_size = 2 * sampler->engine->scene->trace_count;
  sampler->plan = FGC_TAKE(arena, float, sampler->length);
  sampler->mean = FGC_TAKE(arena, float, sampler->length);
  sampler->sigma = FGC_TAKE(arena, float, sampler->length);
  sampler->samples = FGC_TAKE(arena, float, population);
  sampler->kept = FGC_TAKE(arena, float, population);
  sampler->returns = FGC_TAKE(arena, float, capacity);
  sampler->scores = FGC_TAKE(arena, float, capacity);
  sampler->credits = FGC_TAKE(arena, float, (uint64_t)sampler->capacity * sampler->vehicles);
  sampler->weights = FGC_TAKE(arena, float, capacity);
  sampler->poses = FGC_TAKE(arena, float, (sampler->horizon + 1) * capacity * pose_size);
  sampler->order = FGC_TAKE(arena, int32_t, capacity);
  sampler->spare_order = FGC_TAKE(arena, int32_t, capacity);
  sampler->dead = FGC_TAKE(arena, uint8_t, capacity);
  sampler->brakes = FGC_TAKE(arena, uint8_t, sampler->channels);
  sampler->colours = FGC_TAKE(arena, float, capacity);
  sampler->centre = FGC_TAKE(arena, float, sampler->channels);
  sampler->correction_work = FGC_TAKE(arena, double, 3 * sampler->horizon + sampler->capacity);
  sampler->root = FGC_TAKE(arena, uint32_t, sampler->engine->row_stride);
  sampler->discounts = FGC_TAKE(arena, float, sampler->horizon);
  sampler->actions = FGC_TAKE(arena, float, (uint64_t)sampler->batch * sampler->length);
  sampler->slot_rewards = FGC_TAKE(arena, float, batch_slots);
  sampler->slot_hints = FGC_TAKE(arena, float, batch_slots);
  sampler->peak_hints = FGC_TAKE(arena, float, (uint64_t)sampler->batch);
  sampler->slot_poses = FGC_TAKE(arena, float, (uint64_t)pose_size *batch_slots);
  fgc_noise_carve(&sampler->noise, arena, sampler->horizon);
}

float fgc_normalised_action(const fgc_scene *scene, int channel, float value) {
  float low = scene->action_low[channel];
  float high = scene->action_high[channel];
  float offset = 2 * value - (low + high);
  return low < high ? fgc_clamp(offset / (high - low), -1, 1) : 0;
}

static void set_initial_values(fgc_sampler *sampler) {
  const fgc_scene *scene = sampler->engine->scene;
  for (int i = 0; i < sampler->length; i++) {
    int channel = i % sampler->channels;
    sampler->plan[i] = fgc_normalised_action(scene, channel, scene->action_rest[channel]);
    sampler->sigma[i] = 1;
  }
  for (int channel = 0; channel < sampler->channels; channel++) {
    sampler->brakes[channel] = scene->action_role[channel] == FGC_ROLE_BRAKE;
  }
  sampler->end_channel = sampler->channels;
  fgc_noise_prepare(&sampler->noise);
}

fgc_sampler *fgc_sampler_create(fgc_engine *engine, int capacity, int horizon, int frames) {
  if (!fgc_sampler_check_range("walkers", (float)capacity, 1, MAX_CAPACITY) ||
      !fgc_sampler_check_range("horizon", (float)horizon, 1, MAX_HORIZON) ||
      !fgc_sampler_check_range("frames", (float)frames, 1, MAX_FRAMES)) {
    return NULL;
  }
  fgc_sampler shape = {
      .engine = engine,
      .capacity = capacity,
      .horizon = horizon,
      .frames = frames,
      .channels = engine->scene->action_size,
      .vehicles = engine->scene->vehicle_count,
      .length = horizon * engine->scene->action_size,
      .guidance = fgc_usual_guidance(0),
      .batch = fgc_min_int(capacity, engine->worlds),
  };
  fgc_arena arena = {0};
  FGC_TAKE(&arena, fgc_sampler, 1);
  carve(&shape, &arena);
  if (!fgc_arena_allocate(&arena, "A sampler of these walkers and this horizon")) {
    return NULL;
  }
  fgc_sampler *sampler = FGC_TAKE(&arena, fgc_sampler, 1);
  *sampler = shape;
  sampler->memory = arena.memory;
  carve(sampler, &arena);
  set_initial_values(sampler);
  return sampler;
}

void fgc_sampler_destroy(fgc_sampler *sampler) {
  if (sampler) {
    fgc_release(sampler->memory);
  }
}

void *fgc_sampler_array(fgc_sampler *sampler, int array) {
  void *const arrays[FGC_SAMPLER_ARRAY_COUNT] = {
      [FGC_SAMPLER_PLAN] = sampler->plan,       [FGC_SAMPLER_MEAN] = sampler->mean,
      [FGC_SAMPLER_SIGMA] = sampler->sigma,     [FGC_SAMPLER_SAMPLES] = sampler->samples,
      [FGC_SAMPLER_KEPT] = sampler->kept,       [FGC_SAMPLER_RETURNS] = sampler->returns,
      [FGC_SAMPLER_SCORES] = sampler->scores,   [FGC_SAMPLER_CREDITS] = sampler->credits,
      [FGC_SAMPLER_WEIGHTS] = sampler->weights, [FGC_SAMPLER_ORDER] = sampler->order,
      [FGC_SAMPLER_DEAD] = sampler->dead,       [FGC_SAMPLER_POSES] = sampler->poses,
      [FGC_SAMPLER_BRAKES] = sampler->brakes,
  };
  if (array < 0 || array >= FGC_SAMPLER_ARRAY_COUNT) {
    fgc_fail("bad_index", "A sampler has no array %d.", array);
    return NULL;
  }
  return arrays[array];
}

bool fgc_sampler_set_round(fgc_sampler *sampler, int round, int vehicle) {
  if (vehicle < -1 || vehicle >= sampler->vehicles) {
    return fgc_fail("bad_index", "There is no vehicle %d; the scene has %d.", vehicle,
                    sampler->vehicles);
  }
  sampler->round = round;
  sampler->first_channel = 0;
  sampler->end_channel = sampler->channels;
  if (vehicle >= 0) {
    const fgc_vehicle *searched = &sampler->engine->scene->vehicles[vehicle];
    sampler->first_channel = searched->first_channel;
    sampler->end_channel = searched->first_channel + searched->channel_count;
  }
  return true;
}

static void shift_sequence(const fgc_sampler *sampler, float *sequence) {
  size_t values = (size_t)(sampler->length - sampler->channels);
  memmove(sequence, sequence + sampler->channels, values * sizeof *sequence);
}

bool fgc_sampler_shift(fgc_sampler *sampler, int kept) {
  if (!fgc_sampler_check_span(sampler, 0, kept)) {
    return false;
  }
  shift_sequence(sampler, sampler->plan);
  shift_sequence(sampler, sampler->mean);
  for (int i = 0; i < kept; i++) {
    shift_sequence(sampler, sampler->kept + (size_t)i * (size_t)sampler->length);
  }
  return true;
}

void fgc_sampler_copy_channels(const fgc_sampler *sampler, float *to, const float *from, int first,
                               int end) {
  for (int slot = 0; slot < sampler->length; slot += sampler->channels) {
    for (int i = slot + first; i < slot + end; i++) {
      to[i] = from[i];
    }
  }
}

// The first of `count` sequences, or NULL if there are not so many.
static float *find_sequences(const fgc_sampler *sampler, int first, int count) {
  if (count == 1 && first == FGC_SEQUENCE_PLAN) {
    return sampler->plan;
  }
  if (count == 1 && first == FGC_SEQUENCE_MEAN) {
    return sampler->mean;
  }
  return fgc_sampler_check_span(sampler, first, count) ? fgc_sampler_sample(sampler, first) : NULL;
}

bool fgc_sampler_copy(fgc_sampler *sampler, int to, int from) {
  float *target = find_sequences(sampler, to, 1);
  const float *source = find_sequences(sampler, from, 1);
  if (!target || !source) {
    return false;
  }
  if (to >= 0 && to != from) {
    memcpy(target, sampler->plan, (size_t)sampler->length * sizeof *target);
  }
  fgc_sampler_copy_channels(sampler, target, source, sampler->first_channel, sampler->end_channel);
  return true;
}

void fgc_sampler_denormalise(const fgc_sampler *sampler, const float *sequence, int slots,
                             float *actions) {
  int channels = sampler->channels;
  for (int channel = 0; channel < channels; channel++) {
    float low = sampler->engine->scene->action_low[channel];
    float high = sampler->engine->scene->action_high[channel];
    for (int i = channel; i < slots * channels; i += channels) {
      float value = 0.5F * ((low + high) + sequence[i] * (high - low));
      // Adding zero turns a negative zero into the zero that a host would play.
      actions[i] = fgc_clamp_sample(value, low, high) + 0.0F;
    }
  }
}

void fgc_sampler_to_engine(const fgc_sampler *sampler, const float *sequence, int slots,
                           float *actions) {
  if (!sampler->pilot) {
    fgc_sampler_denormalise(sampler, sequence, slots, actions);
    return;
  }
  for (int channel = 0; channel < sampler->channels; channel++) {
    float unit = sampler->correction * fgc_half_range(sampler->engine->scene, channel);
    for (int i = channel; i < slots * sampler->channels; i += sampler->channels) {
      actions[i] = fgc_clamp(sequence[i], -1, 1) * unit;
    }
  }
}

bool fgc_sampler_get_actions(fgc_sampler *sampler, int first, int count, float *actions) {
  const float *sequences = find_sequences(sampler, first, count);
  if (!sequences) {
    return false;
  }
  fgc_sampler_denormalise(sampler, sequences, count * sampler->horizon, actions);
  return true;
}
