// What only C can see of an engine: its own argument checks, and its use of the allocator.
#include <sanitizer/allocator_interface.h>
#include <string.h>

#include "busy_scene.h"
#include "check.h"
#include "scene/scene.h"

enum {
  WORLDS = 3,
  MOST_WORDS = 128
};

static const float actions[WORLDS * BUSY_ACTION_SIZE] = {1, 0.1F, 1, 1, 0, 0, 0, -1, 0, 0, 1, -1};

static fgc_scene *scene;
static int allocations;

static void count_allocation(const volatile void *memory, size_t bytes) {
  (void)memory;
  (void)bytes;
  allocations++;
}

static void ignore_release(const volatile void *memory) {
  (void)memory;
}

static void stepping_allocates_nothing(void) {
  REQUIRE(__sanitizer_install_malloc_and_free_hooks(count_allocation, ignore_release));
  fgc_engine *engine = fgc_engine_create(scene, WORLDS, 1, 7);
  CHECK(allocations > 0);
  allocations = 0;
  CHECK(fgc_step(engine, actions, 300, NULL));
  CHECK(fgc_gather(engine, (int32_t[]){2, 0, 0}));
  CHECK(allocations == 0);
  fgc_engine_destroy(engine);
}

static void refusals_change_nothing(void) {
  fgc_engine *engine = fgc_engine_create(scene, WORLDS, 1, 7);
  REQUIRE(fgc_row_words(engine) <= MOST_WORDS && fgc_step(engine, actions, 20, NULL));
  uint32_t before[WORLDS * MOST_WORDS] = {0};
  uint32_t after[WORLDS * MOST_WORDS] = {0};
  fgc_get_rows(engine, 0, WORLDS, before);

  float spoiled[WORLDS * BUSY_ACTION_SIZE] = {[WORLDS * BUSY_ACTION_SIZE - 1] = __builtin_inff()};
  CHECK(!fgc_step(engine, spoiled, 1, NULL));
  CHECK(!fgc_step(engine, actions, -1, NULL));
  CHECK(!fgc_step(engine, actions, 0, (int32_t[]){1, 1, -1}));
  CHECK(!fgc_gather(engine, (int32_t[]){1, 0, WORLDS}));
  CHECK(!fgc_gather(engine, (int32_t[]){1, 0, -1}));
  CHECK(!fgc_shove(engine, 0, scene->body_count, 1, 1));
  CHECK(!fgc_shove(engine, 0, 0, __builtin_nanf(""), 1));
  CHECK(!fgc_reset(engine, WORLDS, 1));
  CHECK(!fgc_set_rows(engine, 1, WORLDS, before));

  fgc_get_rows(engine, 0, WORLDS, after);
  CHECK(memcmp(before, after, sizeof before) == 0);
  fgc_engine_destroy(engine);
}

static void rows_that_no_world_could_have_are_refused(void) {
  const uint32_t not_a_number = 0x7fc00000;
  const fgc_layout *layout = &scene->layout;
  const struct {
    int word;
    uint32_t value;
  } faults[] = {
      {layout->bodies + FGC_BODY_X, not_a_number},
      {layout->bodies + FGC_BODY_SPIN, not_a_number},
      {layout->gates, (uint32_t)-1},
      {layout->tethers + FGC_TETHER_TARGET, (uint32_t)scene->body_count},
      {layout->tethers + FGC_TETHER_TARGET, (uint32_t)-2},
      {layout->pickups + FGC_PICKUP_Y, not_a_number},
      {layout->auxiliary, not_a_number},
      {layout->storage + FGC_STORAGE_LOAD, not_a_number},
  };
  fgc_engine *engine = fgc_engine_create(scene, 1, 1, 7);
  uint32_t row[MOST_WORDS];
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
    fgc_get_rows(engine, 0, 1, row);
    CHECK(fgc_set_rows(engine, 0, 1, row));
    row[faults[i].word] = faults[i].value;
    CHECK(!fgc_set_rows(engine, 0, 1, row));
  }
  fgc_engine_destroy(engine);
}

static void impossible_engines_are_refused_before_allocating(void) {
  CHECK(!fgc_engine_create(scene, 0, 1, 7));
  CHECK(!fgc_engine_create(scene, 1, FGC_MAX_THREADS + 1, 7));
  char text[2048] = "{\"bodies\": [{\"position\": [5, 5]}], \"tethers\": [{}";
  size_t length = strlen(text);
  for (int i = 0; i <= 500; i++, length += 3) {
    memcpy(text + length, i < 500 ? ",{}" : "]} ", 4);
  }
  fgc_scene *wide = fgc_scene_create(text, length);
  REQUIRE(wide);
  CHECK(!fgc_engine_create(wide, FGC_MAX_WORLDS, 1, 7));
  CHECK(strcmp(fgc_last_error_code(), "memory_limit") == 0);
  fgc_scene_release(wide);
}

int main(void) {
  scene = busy_scene();
  REQUIRE(scene);
  RUN(stepping_allocates_nothing);
  RUN(refusals_change_nothing);
  RUN(rows_that_no_world_could_have_are_refused);
  RUN(impossible_engines_are_refused_before_allocating);
  fgc_scene_release(scene);
  return check_summary();
}
