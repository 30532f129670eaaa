// A Wave's settings and memory.
#include "base/error.h"
#include "search/wave.h"
#include "world/guidance.h"

enum {
  MAX_WALKERS = 8192,
  MAX_HORIZON = 4096,
  MAX_FRAMES = 4096,
  MAX_COEFFICIENT = 10,
  LEAST_FLOCK = 8, // walkers; with too few for that, vehicles share flocks
  // Lanes run past the last walker, by up to two tiles of actions.
  WALKER_PADDING = 2 * FGC_MAX_LANES
};

static bool in_range(const char *name, double value, int low, int high) {
  return (value >= low && value <= high) ||
         fgc_fail("bad_setting", "%s must be from %d to %d, not %g.", name, low, high, value);
}

static bool check_settings(const fgc_wave_settings *settings, int worlds) {
  return in_range("walkers", settings->walkers, 1, worlds < MAX_WALKERS ? worlds : MAX_WALKERS) &&
         in_range("horizon", settings->horizon, 1, MAX_HORIZON) &&
         in_range("frames", settings->frames, 1, MAX_FRAMES) &&
         in_range("elites", settings->elites, 0, MAX_WALKERS) &&
         in_range("distance_coef", settings->distance_coef, 0, MAX_COEFFICIENT) &&
         in_range("reward_coef", settings->reward_coef, 0, MAX_COEFFICIENT) &&
         in_range("noise", settings->noise, 0, MAX_COEFFICIENT) &&
         in_range("inertial", settings->inertial, 0, 1) &&
         in_range("recording", settings->recording, 0, FGC_RECORDING_FULL) &&
         in_range("selection", settings->selection, 0, FGC_SELECT_SHARED);
}

static fgc_walkers carve_walkers(fgc_arena *arena, int count, int action_size) {
  fgc_walkers walkers;
  walkers.returns = FGC_TAKE(arena, float, count);
  walkers.hints = FGC_TAKE(arena, float, count);
  walkers.origins = FGC_TAKE(arena, int32_t, count);
  walkers.actions = FGC_TAKE(arena, float, (uint64_t)count *action_size);
  return walkers;
}

static void carve_cloning(fgc_cloning *cloning, fgc_arena *arena, int count,
                          const fgc_engine *engine) {
  uint64_t observed = (uint64_t)engine->worlds * engine->scene->observation_size;
  cloning->observations = FGC_TAKE(arena, float, observed);
  cloning->seats = FGC_TAKE(arena, int32_t, count);
  cloning->living = FGC_TAKE(arena, int32_t, count);
  cloning->companions = FGC_TAKE(arena, int32_t, count);
  cloning->distances = FGC_TAKE(arena, float, count);
  cloning->returns = FGC_TAKE(arena, float, count);
  cloning->fitness = FGC_TAKE(arena, float, count);
}

static void carve(fgc_wave *wave, fgc_arena *arena) {
  const fgc_wave_settings *settings = &wave->settings;
  int count = settings->walkers + WALKER_PADDING;
  wave->root = FGC_TAKE(arena, uint32_t, wave->engine->row_stride);
  wave->first_actions = FGC_TAKE(arena, float, (uint64_t)count * wave->action_size);
  int remembered = fgc_wave_remembers(wave) ? settings->horizon : 0;
  wave->plan = FGC_TAKE(arena, float, remembered * wave->action_size);
  wave->channel_flocks = FGC_TAKE(arena, int32_t, wave->action_size);
  wave->walkers = carve_walkers(arena, count, wave->action_size);
  wave->spare_walkers = carve_walkers(arena, count, wave->action_size);
  wave->scores = FGC_TAKE(arena, float, count);
  wave->step_hints = FGC_TAKE(arena, float, count);
  wave->alive = FGC_TAKE(arena, uint8_t, count);
  wave->sources = FGC_TAKE(arena, int32_t, wave->engine->worlds);
  wave->action_low = FGC_TAKE(arena, float, wave->action_size *FGC_MAX_LANES);
  wave->action_high = FGC_TAKE(arena, float, wave->action_size *FGC_MAX_LANES);
  carve_cloning(&wave->cloning, arena, count, wave->engine);
  int layers = fgc_wave_keeps_ancestry(wave) ? fgc_wave_most_iterations(settings) : 0;
  fgc_tree_carve(&wave->tree, arena, layers);
}

static bool allocate(fgc_wave *wave) {
  const char *owner = "A search of this many walkers and this horizon";
  const fgc_engine *engine = wave->engine;
  fgc_arena arena = {0};
  carve(wave, &arena);
  uint64_t total = arena.used + fgc_engine_memory(engine->scene, engine->worlds, 1);
  if (!fgc_check_memory(total, owner) || !fgc_arena_allocate(&arena, owner)) {
    return false;
  }
  carve(wave, &arena);
  wave->memory = arena.memory;
  return true;
}

static int count_flocks(const fgc_wave *wave) {
  int most = fgc_min_int(wave->engine->scene->vehicle_count, wave->settings.walkers / LEAST_FLOCK);
  return wave->additions.in_flocks ? fgc_max_int(most, 1) : 1;
}

static void deal_channels(fgc_wave *wave) {
  const fgc_scene *scene = wave->engine->scene;
  for (int index = 0; index < scene->vehicle_count; index++) {
    const fgc_vehicle *vehicle = &scene->vehicles[index];
    for (int i = 0; i < vehicle->channel_count; i++) {
      wave->channel_flocks[vehicle->first_channel + i] = index % wave->flocks;
    }
  }
}

fgc_wave *fgc_wave_create_with(fgc_engine *engine, const fgc_wave_settings *settings,
                               const fgc_wave_additions *additions) {
  bool sound = check_settings(settings, engine->worlds) &&
               fgc_prepare_guidance(engine, &additions->guidance);
  fgc_wave *wave = sound ? fgc_allocate(sizeof *wave) : NULL;
  if (!wave) {
    return NULL;
  }
  const fgc_scene *scene = engine->scene;
  wave->engine = engine;
  wave->settings = *settings;
  wave->additions = *additions;
  wave->flocks = count_flocks(wave);
  wave->action_size = scene->action_size;
  wave->pose_size = 2 * scene->trace_count;
  wave->tree = (fgc_tree){
      .width = settings->walkers, .action_size = wave->action_size, .pose_size = wave->pose_size};
  if (!allocate(wave)) {
    fgc_release(wave);
    return NULL;
  }
  for (int i = 0; i < FGC_MAX_LANES * scene->action_size; i++) {
    wave->action_low[i] = scene->action_low[i % scene->action_size];
    wave->action_high[i] = scene->action_high[i % scene->action_size];
  }
  for (int world = 0; world < engine->worlds; world++) {
    wave->sources[world] = world;
  }
  deal_channels(wave);
  return wave;
}

fgc_wave *fgc_wave_create(fgc_engine *engine, const fgc_wave_settings *settings) {
  return fgc_wave_create_with(engine, settings, &(fgc_wave_additions){0});
}

void fgc_wave_destroy(fgc_wave *wave) {
  if (!wave) {
    return;
  }
  if (wave->risk_engine) {
    fgc_engine_destroy(wave->risk_engine);
  }
  fgc_release(wave->memory);
  fgc_release(wave);
}

bool fgc_wave_require_begun(const fgc_wave *wave) {
  return wave->begun || fgc_fail("not_begun", "The search has no root yet: begin it first.");
}
