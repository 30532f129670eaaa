// Fuzzes the reader of policies, and plays and trains on whatever it lets through.
#include <stdlib.h>
#include <string.h>

#include "fgc.h"

enum {
  WORLDS = 3,
  SLICES = 4
};

static const char SCENE[] =
    "{\"bodies\": [{\"name\": \"drone\", \"controlled\": true, \"position\": [20, 20],"
    "               \"actuator\": {\"kind\": \"holonomic\"}}],"
    " \"problem\": {\"terms\": {\"away\": {\"cost\": \"abs(drone.x - 25)\"}},"
    "               \"observe\": {\"offset\": \"drone.x - 25\", \"speed\": \"drone.vx\"}}}";

static void require(bool holds) {
  if (!holds) {
    abort();
  }
}

static void check_round_trip(const fgc_policy *policy) {
  char *text = fgc_policy_text(policy);
  fgc_policy *again = fgc_policy_create(text, strlen(text));
  require(again);
  char *second_text = fgc_policy_text(again);
  require(strcmp(text, second_text) == 0);
  fgc_release(second_text);
  fgc_policy_destroy(again);
  fgc_release(text);
}

// Whatever state it goes on from, it must save one that it can go on from again.
static void train(fgc_engine *engine, const uint8_t *data, size_t size) {
  const char *settings = "{\"population\": 32, \"frames\": 1, \"episode_frames\": 8}";
  char *saved = fgc_allocate(size + 1);
  memcpy(saved, data, size);
  fgc_training *training = fgc_training_create(&engine, 1, settings, saved, 7, 1);
  fgc_release(saved);
  if (!training) {
    return;
  }
  for (int slice = 0; slice < SLICES; slice++) {
    require(fgc_training_advance(training) != FGC_TRAINING_FAILED);
  }
  saved = fgc_training_policy(training, true);
  fgc_training_destroy(training);
  training = fgc_training_create(&engine, 1, NULL, saved, 7, 1);
  require(training);
  fgc_training_destroy(training);
  fgc_release(saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static fgc_scene *scene;
  scene = scene ? scene : fgc_scene_create(SCENE, strlen(SCENE));
  fgc_policy *policy = fgc_policy_create((const char *)data, size);
  if (!policy) {
    require(strcmp(fgc_last_error_code(), "bad_policy") == 0);
    return 0;
  }
  check_round_trip(policy);
  fgc_engine *engine = fgc_engine_create(scene, WORLDS, 1, 7);
  float answers[WORLDS * 3];
  if (fgc_policy_act(policy, engine, answers)) {
    require(fgc_step(engine, answers, 1, NULL) && fgc_policy_play(policy, engine, 1));
    fgc_policy_values(policy, engine, answers);
    train(engine, data, size);
  }
  fgc_engine_destroy(engine);
  fgc_policy_destroy(policy);
  return 0;
}
