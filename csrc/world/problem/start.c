// How a world with formulas begins: at a reset, or from a world of the scene before an edit. Either
// is made in a spare row, so that a refusal changes nothing.
#include <stddef.h>
#include <string.h>

#include "base/error.h"
#include "base/lane_maths.h"
#include "sensing/senses.h"
#include "world/problem/problem.h"
#include "world/rows/joints.h"
#include "world/rows/rows.h"

// A start that lands in a wall is drawn again, this many times at most.
enum {
  MOST_DRAWS = 200
};

typedef struct {
  fgc_engine *engine;
  int world;
  uint32_t *row;
} newcomer;

static void store(const newcomer *world, const fgc_block *block) {
  lane_ints offsets = {0};
  fgc_store_rows(&block->packs[0], world->row, &offsets, world->engine->row_stride);
}

void fgc_start_sensors(fgc_engine *engine, int world, uint32_t *row) {
  if (engine->scene->formulas->sensors.sample_count > 0) {
    fgc_block *block = fgc_load_alone(engine, world, row);
    fgc_sample_sensors(block, true);
    store(&(newcomer){engine, world, row}, block);
  }
}

// Makes whatever follows from a row's words agree with them.
static void settle_row(const newcomer *world) {
  fgc_block *block = fgc_load_alone(world->engine, world->world, world->row);
  fgc_motion *motions = block->packs[0].motions;
  for (int i = 0; i < block->scene->body_count; i++) {
    motions[i].angle = lanes_wrap_angle(motions[i].angle);
  }
  fgc_set_out_on_paths(block);
  store(world, block);
  fgc_pose_row(world->engine, world->row);
  fgc_start_sensors(world->engine, world->world, world->row);
}

static void run_start(const newcomer *world, const fgc_formula *start) {
  fgc_block *block = fgc_load_alone(world->engine, world->world, world->row);
  lanes *word = (lanes *)&block->packs[0].words[start->word];
  fgc_run_formulas(block, start->program);
  *word = fgc_finite_or(block, start, 0, fgc_value_of(block, start, 0), *word);
  store(world, block);
}

// Until the variables have started, a path that reads them may well have no value.
static void settle_for_now(const newcomer *world) {
  uint32_t death = world->row[FGC_HEADER_DEATH];
  settle_row(world);
  world->row[FGC_HEADER_DEATH] = death;
}

static void draw_start(const newcomer *world) {
  FOR_EACH_FORMULA(start, world->engine->scene->formulas, FGC_PART_START) {
    settle_for_now(world);
    run_start(world, start);
  }
  settle_row(world);
}

static void copy_words(uint32_t *to, const uint32_t *from, int count) {
  memcpy(to, from, (size_t)count * sizeof *to);
}

static bool check_places(const fgc_scene *scene, const uint32_t *row) {
  FOR_EACH_FORMULA(start, scene->formulas, FGC_PART_START) {
    int body = fgc_body_of_word(scene, start->word);
    if (body < 0 || !fgc_meets_walls(&scene->bodies[body])) {
      continue;
    }
    const float *words =
        (const float *)row + scene->layout.bodies + (ptrdiff_t)body * FGC_BODY_WORDS;
    if (!fgc_walls_contain(&scene->walls, (fgc_point){words[FGC_BODY_X], words[FGC_BODY_Y]})) {
      return fgc_fail("bad_start", "the last put bodies[%d] at [%g, %g], outside playable space",
                      body, words[FGC_BODY_X], words[FGC_BODY_Y]);
    }
  }
  return true;
}

// Kept out of its caller, which is compiled for speed and would triple its size.
FGC_STAGE bool fgc_start_world(fgc_engine *engine, int world, uint64_t random) {
  const fgc_scene *scene = engine->scene;
  uint32_t *row = engine->spare_rows;
  uint32_t state[] = {(uint32_t)random, (uint32_t)(random >> 32)};
  for (int draw = 0; draw < MOST_DRAWS; draw++) {
    copy_words(row, scene->initial_row, scene->layout.words);
    copy_words(row + FGC_HEADER_RANDOM_LOW, state, 2);
    draw_start(&(newcomer){engine, world, row});
    if (check_places(scene, row) && fgc_row_check(scene, row)) {
      copy_words(fgc_engine_row(engine, world), row, scene->layout.words);
      return true;
    }
    copy_words(state, row + FGC_HEADER_RANDOM_LOW, 2);
  }
  return fgc_fail("bad_start", "problem.start gave no possible world in %d draws: %s", MOST_DRAWS,
                  fgc_last_error());
}

static const fgc_formula *find_variable(const fgc_scene *scene, const char *name) {
  FOR_EACH_FORMULA(variable, scene->formulas, FGC_PART_VARIABLES) {
    if (strcmp(variable->name, name) == 0) {
      return variable;
    }
  }
  return NULL;
}

static void carry_variables(const newcomer *world, const fgc_scene *old, const uint32_t *old_row) {
  const fgc_scene *scene = world->engine->scene;
  FOR_EACH_FORMULA(start, scene->formulas, FGC_PART_START) {
    if (start->word < scene->layout.variables) {
      continue;
    }
    const fgc_formula *kept = find_variable(old, start->name);
    if (kept) {
      world->row[start->word] = old_row[kept->word];
    } else {
      run_start(world, start);
    }
  }
}

static void carry_senses(const fgc_scene *scene, uint32_t *row, const fgc_scene *old,
                         const uint32_t *old_row) {
  int words = scene->layout.words - scene->layout.impacts;
  if (words == old->layout.words - old->layout.impacts) {
    copy_words(row + scene->layout.impacts, old_row + old->layout.impacts, words);
  }
  // Without formulas, nothing would ever clear a passive body's touches.
  for (int i = 0; !scene->has_formulas && i < scene->body_count; i++) {
    uint32_t stale =
        scene->bodies[i].controlled ? 0 : FGC_FLAG_TOUCHING_WALL | FGC_FLAG_TOUCHING_BODY;
    row[scene->layout.bodies + i * FGC_BODY_WORDS + FGC_BODY_FLAGS] &= ~stale;
  }
}

bool fgc_carry_world(fgc_engine *engine, int world, const fgc_engine *source, int source_world) {
  const fgc_scene *scene = engine->scene;
  const fgc_scene *old = source->scene;
  if (!fgc_check_worlds(engine, world, 1) || !fgc_check_worlds(source, source_world, 1)) {
    return false;
  }
  if (memcmp(&scene->layout, &old->layout, offsetof(fgc_layout, goal)) != 0) {
    return fgc_fail("layout_mismatch", "The two scenes differ in more than their formulas");
  }
  const uint32_t *old_row = fgc_engine_row(source, source_world);
  newcomer carried = {engine, world, engine->spare_rows};
  uint32_t *row = carried.row;
  copy_words(row, scene->initial_row, scene->layout.words);
  copy_words(row, old_row, scene->layout.variables);
  if (fgc_died_by_formula(row)) {
    row[FGC_HEADER_DEATH] = 0;
  }
  if (scene->formulas->goal_frames > 0 && scene->formulas->goal_hash == old->formulas->goal_hash) {
    copy_words(row + scene->layout.goal, old_row + old->layout.goal, FGC_GOAL_WORDS);
  }
  carry_senses(scene, row, old, old_row);
  carry_variables(&carried, old, old_row);
  return fgc_copy_rows_in(engine, world, 1, row);
}
