// Fitness on known values, and the Wave as a C caller uses it.
#include <math.h>
#include <string.h>

#include "check.h"
#include "fgc.h"
#include "search/fitness.h"

#define LANE_ARRAY _Alignas(64) float

static const char SCENE[] =
    "{\"size\": [12, 12], \"physics\": {\"lethal_walls\": true}, \"bodies\": [{\"controlled\": "
    "true,"
    "\"position\": [8, 6], \"velocity\": [5, 0], \"actuator\": {\"kind\": \"holonomic\"}}]}";

enum {
  WALKERS = 37, // fills no vector
  HORIZON = 9,
  CHANNELS = 3,
  MOST_NODES = 1 + 2 * HORIZON * WALKERS
};

static void rescaling_matches_known_values(void) {
  LANE_ARRAY rising[8] = {1, 2, 3};
  LANE_ARRAY level[8] = {0.1F, 0.1F, 0.1F};
  LANE_ARRAY offset[8] = {100001, 100002, 100003};
  const double expected[] = {0.368, 1, 1.693};
  fgc_rescale(rising, 3);
  fgc_rescale(level, 3);
  fgc_rescale(offset, 3);
  for (int i = 0; i < 3; i++) {
    CHECK_NEAR(rising[i], expected[i], 5e-4);
    CHECK_NEAR(offset[i], expected[i], 5e-4);
    CHECK(level[i] == 1);
  }
}

static void values_that_are_not_finite_get_no_weight(void) {
  LANE_ARRAY values[8] = {NAN, 1, -INFINITY, 2, 3};
  fgc_rescale(values, 5);
  CHECK(values[0] == 0 && values[2] == 0);
  CHECK_NEAR(values[4], 1.693, 5e-4);

  LANE_ARRAY none[8] = {NAN, INFINITY};
  fgc_rescale(none, 2);
  CHECK(none[0] == 0 && none[1] == 0);
}

static void fitness_raises_each_factor_to_its_exponent(void) {
  LANE_ARRAY distances[8] = {1, 2, 3};
  LANE_ARRAY returns[8] = {3, 2, 1};
  LANE_ARRAY fitness[8];
  fgc_fitness(fitness, distances, returns, 3, 2, 0.5F);
  CHECK_NEAR(fitness[0], exp(-2) * sqrt(1 + log(2)), 1e-5);
  CHECK_NEAR(fitness[1], 1, 1e-6);
  CHECK_NEAR(fitness[2], pow(1 + log(2), 2) * exp(-0.5), 1e-5);
}

static void distance_is_euclidean_at_any_length(void) {
  const float origin[7] = {0};
  const float point[7] = {1, 2, 2, 4, 12, 0, 84};
  CHECK(fgc_observation_distance(origin, point, 3) == 3);
  CHECK(fgc_observation_distance(origin, point, 4) == 5);
  CHECK(fgc_observation_distance(point, origin, 7) == 85);
}

static fgc_engine *create_engine(int worlds) {
  fgc_scene *scene = fgc_scene_create(SCENE, strlen(SCENE));
  REQUIRE(scene != NULL);
  fgc_engine *engine = fgc_engine_create(scene, worlds, 1, 7);
  fgc_scene_release(scene);
  REQUIRE(engine != NULL);
  return engine;
}

static fgc_wave *begin_wave(fgc_engine *engine, int selection) {
  fgc_wave_settings settings;
  fgc_wave_defaults(&settings);
  settings.walkers = WALKERS;
  settings.horizon = HORIZON;
  settings.elites = 3;
  settings.selection = selection;
  fgc_wave *wave = fgc_wave_create(engine, &settings);
  REQUIRE(wave != NULL);
  CHECK(fgc_wave_advance(wave) == -1);
  uint8_t root[256];
  size_t size = fgc_snapshot_size(engine, 1);
  REQUIRE(size <= sizeof root && fgc_snapshot(engine, 0, 1, root));
  REQUIRE(fgc_wave_begin(wave, root, size, 11));
  return wave;
}

static void finish(fgc_wave *wave) {
  while (fgc_wave_advance(wave) == 0) {
  }
}

static void any_node_replays_to_its_pose(void) {
  static int32_t parents[MOST_NODES];
  static float actions[MOST_NODES * CHANNELS];
  static float poses[MOST_NODES * 2];
  static float returns[MOST_NODES];
  static uint8_t dead[MOST_NODES];
  fgc_engine *engine = create_engine(WALKERS);
  fgc_engine *world = create_engine(1);
  fgc_wave *wave = begin_wave(engine, FGC_SELECT_MEAN);
  finish(wave);
  int count = fgc_wave_tree_size(wave);
  REQUIRE(count > WALKERS && count < 1 + HORIZON * WALKERS);
  fgc_wave_tree(wave, parents, actions, poses, returns, dead);
  for (int node = 0; node < count; node++) {
    float pose[2];
    uint32_t row[16];
    REQUIRE(fgc_wave_replay(wave, node, world) && fgc_get_rows(world, 0, 1, row));
    memcpy(pose, row + 8, sizeof pose);
    CHECK(pose[0] == poses[2 * node] && pose[1] == poses[2 * node + 1]);
  }
  CHECK(!fgc_wave_replay(wave, count, world) && strcmp(fgc_last_error_code(), "bad_node") == 0);
  CHECK(!fgc_wave_replay(wave, 0, engine));
  CHECK(fgc_wave_risk(wave) >= 0);
  fgc_wave_destroy(wave);
  fgc_engine_destroy(world);
  fgc_engine_destroy(engine);
}

static void a_saved_search_goes_on_alike(void) {
  fgc_engine *engines[2] = {create_engine(WALKERS), create_engine(WALKERS + 5)};
  fgc_wave *waves[2] = {begin_wave(engines[0], FGC_SELECT_SHARED),
                        begin_wave(engines[1], FGC_SELECT_SHARED)};
  fgc_wave_advance(waves[0]);
  fgc_wave_advance(waves[0]);
  fgc_record *record = fgc_record_create("PLAN", 0, 0);
  CHECK(!fgc_wave_load(waves[1], record));
  REQUIRE(fgc_wave_save(waves[0], record) && fgc_wave_load(waves[1], record));
  fgc_record_destroy(record);

  float plans[2][2 * HORIZON * CHANNELS] = {0};
  int counts[2];
  for (int i = 0; i < 2; i++) {
    finish(waves[i]);
    counts[i] = fgc_wave_plan(waves[i], plans[i], 2 * HORIZON);
    fgc_wave_destroy(waves[i]);
    fgc_engine_destroy(engines[i]);
  }
  CHECK(counts[0] == counts[1] && plans[0][0] != 0);
  for (int i = 0; i < 2 * HORIZON * CHANNELS; i++) {
    CHECK(plans[0][i] == plans[1][i]);
  }
}

static void bad_settings_are_refused_by_name(void) {
  fgc_engine *engine = create_engine(8192);
  fgc_wave_settings settings;
  fgc_wave_defaults(&settings);
  settings.noise = NAN;
  CHECK(!fgc_wave_create(engine, &settings) && strstr(fgc_last_error(), "noise"));
  settings.noise = 0;
  settings.walkers = 8192;
  settings.horizon = 4096;
  CHECK(!fgc_wave_create(engine, &settings) && strcmp(fgc_last_error_code(), "memory_limit") == 0);
  fgc_engine_destroy(engine);
}

int main(void) {
  RUN(rescaling_matches_known_values);
  RUN(values_that_are_not_finite_get_no_weight);
  RUN(fitness_raises_each_factor_to_its_exponent);
  RUN(distance_is_euclidean_at_any_length);
  RUN(any_node_replays_to_its_pose);
  RUN(a_saved_search_goes_on_alike);
  RUN(bad_settings_are_refused_by_name);
  return check_summary();
}
