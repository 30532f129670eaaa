// Fuzzes the scene compiler, and an engine that runs whatever it lets through.
#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "fgc.h"
#include "scene/scene.h"

enum {
  WORLDS = 2,
  FRAMES = 3,
  LARGEST_ROW_STEPPED = 400,
  INSPECTED_LINES = 4
};

static void require(bool holds) {
  if (!holds) {
    abort();
  }
}

// One world gets the highest action and the other the lowest. Both must leave rows that load.
static void run(fgc_scene *scene) {
  fgc_engine *engine = fgc_engine_create(scene, WORLDS, 1, 7);
  if (!engine) {
    require(strcmp(fgc_last_error_code(), "bad_start") == 0);
    return;
  }
  size_t action_bytes = sizeof(float) * scene->action_size;
  float *actions = fgc_allocate(WORLDS * action_bytes + 1);
  memcpy(actions, scene->action_high, action_bytes);
  memcpy(actions + scene->action_size, scene->action_low, action_bytes);
  float lines[INSPECTED_LINES * FGC_INSPECT_COLUMNS];
  uint32_t rows[WORLDS * LARGEST_ROW_STEPPED];
  require(fgc_get_rows(engine, 0, WORLDS, rows) && fgc_set_rows(engine, 0, WORLDS, rows));
  require(fgc_inspect(engine, 0, actions, lines, INSPECTED_LINES) >= 0);
  require(fgc_step(engine, actions, FRAMES, NULL));
  require(fgc_get_rows(engine, 0, WORLDS, rows) && fgc_set_rows(engine, 0, WORLDS, rows));
  const float *rewards = fgc_outcomes(engine);
  require(fgc_is_finite(rewards[0]) && fgc_is_finite(rewards[1]));
  fgc_release(actions);
  fgc_engine_destroy(engine);
}

// Returns whether the scene is valid. A description nests one level deeper than its scene, which
// may pass what cJSON reads.
static bool check_description(const char *text, size_t size) {
  char *description = fgc_describe(text, size);
  require(description);
  cJSON *parsed = cJSON_Parse(description);
  require(parsed || strchr("[{", *cJSON_GetErrorPtr()));
  bool valid = strstr(description, "{\"valid\":true") == description;
  require(valid || strstr(description, "\"severity\":\"error\""));
  cJSON_Delete(parsed);
  fgc_release(description);
  return valid;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (check_description((const char *)data, size)) {
    fgc_scene *scene = fgc_scene_create((const char *)data, size);
    require(scene);
    if (scene->layout.words <= LARGEST_ROW_STEPPED) {
      run(scene);
    }
    fgc_scene_release(scene);
  }
  return 0;
}
