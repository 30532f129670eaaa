// Fuzzes the reader of .fgcp files, and a Wave that goes on from whatever the reader lets through.
#include "containers.h"

// The kept inputs hold a search of this scene and size: see tests/fixtures/formats/make.js.
static const char SCENE[] =
    "{\"size\":[12,8],\"bodies\":[{\"controlled\":true,\"position\":[3,4]}]}";
enum {
  WALKERS = 4,
  HORIZON = 3
};

static void resume(const fgc_record *plan) {
  static fgc_scene *scene;
  scene = scene ? scene : fgc_scene_create(SCENE, sizeof SCENE - 1);
  fgc_wave_settings settings;
  fgc_wave_defaults(&settings);
  settings.walkers = WALKERS;
  settings.horizon = HORIZON;
  settings.recording = FGC_RECORDING_PRUNED;
  fgc_engine *engine = fgc_engine_create(scene, WALKERS, 1, 0);
  fgc_wave *wave = fgc_wave_create(engine, &settings);

  int root = fgc_record_find(plan, "root");
  fgc_broadcast(engine, fgc_array_values(plan, root), fgc_array_rows(plan, root));
  if (fgc_wave_load(wave, plan)) {
    float action[2];
    fgc_wave_tree_size(wave);
    while (fgc_wave_advance(wave) == 0) {
    }
    fgc_wave_plan(wave, action, 1);
  }
  fgc_wave_destroy(wave);
  fgc_engine_destroy(engine);
}

static void read_checkpoint(const uint8_t *bytes, size_t size) {
  fgc_record *plan = fgc_checkpoint_decode(bytes, (int32_t)size, -1);
  if (plan) {
    examine(plan);
    resume(plan);
  }
  fgc_record_destroy(plan);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_container(FGC_FILE_CHECKPOINT, data, size, read_checkpoint);
  return 0;
}
