// Sizes, makes and destroys an engine.
#include <string.h>

#include "base/error.h"
#include "physics/thorough/island.h"
#include "world/problem/problem.h"

// A block of this many bodies still fits the processor's first cache. With formulas a larger one is
// quicker all the same, because each of their instructions is decoded once a block.
enum {
  BLOCK_BODIES = 32,
  FORMULA_BLOCK_BODIES = 64
};

static int row_stride_of(const fgc_scene *scene) {
  return (scene->layout.words + 3) / 4 * 4;
}

static int packs_for(int worlds, int lane_count) {
  return (worlds + lane_count - 1) / lane_count;
}

static fgc_block_shape shape_for(const fgc_scene *scene, int worlds, int lane_count) {
  int bodies = scene->has_formulas ? FORMULA_BLOCK_BODIES : BLOCK_BODIES;
  int packs = fgc_max_int(1, fgc_min_int(FGC_MOST_PACKS, bodies / scene->body_count));
  return (fgc_block_shape){fgc_min_int(packs, packs_for(worlds, lane_count)),
                           fgc_min_int(worlds, lane_count), row_stride_of(scene)};
}

static int usable_threads(int threads, int worlds) {
#ifdef FGC_THREADS
  return fgc_min_int(threads, packs_for(worlds, FGC_LANES));
#else
  (void)threads;
  (void)worlds;
  return 1;
#endif
}

// Each thread has a spare row after the last world's, where its idle lanes are stored.
static void take_memory(fgc_engine *engine, fgc_arena *arena) {
  const fgc_scene *scene = engine->scene;
  uint64_t words = (uint64_t)(engine->worlds + engine->threads) * (uint64_t)engine->row_stride;
  engine->rows = FGC_TAKE(arena, uint32_t, words);
  engine->spare_rows = FGC_TAKE(arena, uint32_t, words);
  engine->rewards = FGC_TAKE(arena, float, FGC_OUTCOME_COUNT * engine->worlds);
  engine->final_hints = FGC_TAKE(arena, float, engine->worlds);
  engine->parameters = FGC_TAKE(arena, float, engine->worlds *fgc_parameter_count(engine));
  engine->due_worlds = FGC_TAKE(arena, int32_t, engine->worlds);
  engine->spare_due_worlds = FGC_TAKE(arena, int32_t, engine->worlds);
  engine->contact_patterns = FGC_TAKE(arena, uint16_t, engine->worlds);
  engine->spare_patterns = FGC_TAKE(arena, uint16_t, engine->worlds);
  engine->workspaces = FGC_TAKE(arena, fgc_workspace, engine->threads);
  fgc_model *model = fgc_model_create(arena, scene);
  engine->model = model;
  for (int i = 0; i < engine->threads; i++) {
    fgc_workspace measured;
    fgc_workspace *workspace = model ? &engine->workspaces[i] : &measured;
    fgc_workspace_create(workspace, arena, scene, model,
                         shape_for(scene, engine->worlds, FGC_LANES));
    workspace->spare_row_offset =
        (int32_t)((uint64_t)(engine->worlds + i) * (uint64_t)engine->row_stride * sizeof(uint32_t));
  }
}

static uint64_t formula_memory(const fgc_scene *scene, uint64_t worlds, uint64_t workspaces) {
  const fgc_formulas *formulas = scene->formulas;
  int world_words = formulas->parameter_count + (scene->hint_count > 0);
  int registers = formulas->graph.count + formulas->sensors.input_count +
                  fgc_count_of(formulas, FGC_PART_PATH) + scene->term_count;
  uint64_t workspace_words = (uint64_t)registers * FGC_MACHINE_PACKS * FGC_MAX_LANES;
  return (worlds * (uint64_t)world_words + workspaces * workspace_words) * sizeof(float);
}

// An upper bound, from counts alone, on what the widest build takes.
uint64_t fgc_engine_memory(const fgc_scene *scene, int worlds, int threads) {
  enum {
    VECTOR_BYTES = 4 * FGC_MAX_LANES,
    BODY_VECTORS = 80,
    CONTACT_VECTORS = 27,
    PICKUP_VECTORS = 2,
    ORDER_WORDS = 3 // two lists of due worlds, and two contact patterns of half a word
  };
  fgc_block_shape shape = shape_for(scene, worlds, FGC_MAX_LANES);
  uint64_t stride = (uint64_t)shape.row_stride;
  uint64_t pack_vectors =
      stride + 2 * (uint64_t)scene->action_size + (uint64_t)scene->observation_size +
      BODY_VECTORS * (uint64_t)scene->body_count + PICKUP_VECTORS * (uint64_t)scene->pickup_count +
      CONTACT_VECTORS * (uint64_t)fgc_contact_capacity(scene, shape.worlds_per_pack);
  uint64_t workspaces = (uint64_t)fgc_min_int(threads, worlds);
  uint64_t world_bytes = (2 * stride + FGC_OUTCOME_COUNT + ORDER_WORDS) * sizeof(uint32_t);
  uint64_t rig_bytes = scene->mechanism ? fgc_rig_memory(scene, shape) : 0;
  return ((uint64_t)worlds + workspaces) * world_bytes +
         formula_memory(scene, (uint64_t)worlds, workspaces) + workspaces * rig_bytes +
         workspaces *
             ((uint64_t)shape.packs * pack_vectors * VECTOR_BYTES + fgc_island_memory(scene));
}

static bool check_options(const fgc_scene *scene, int worlds, int threads) {
  if (worlds < 1 || worlds > FGC_MAX_WORLDS) {
    return fgc_fail("bad_worlds", "worlds is %d; it must be from 1 to %d", worlds, FGC_MAX_WORLDS);
  }
  if (threads < 1 || threads > FGC_MAX_THREADS) {
    return fgc_fail("bad_threads", "threads is %d; it must be from 1 to %d", threads,
                    FGC_MAX_THREADS);
  }
  return fgc_check_memory(fgc_engine_memory(scene, worlds, threads),
                          "An engine with so many worlds and threads");
}

static bool start_worlds(fgc_engine *engine, uint32_t seed) {
  int32_t *outcomes = (int32_t *)engine->rewards;
  ptrdiff_t worlds = engine->worlds;
  engine->wall_frames = outcomes + FGC_OUTCOME_WALL_FRAMES * worlds;
  engine->collisions = outcomes + FGC_OUTCOME_COLLISIONS * worlds;
  engine->frames_advanced = outcomes + FGC_OUTCOME_FRAMES * worlds;
  engine->dead = outcomes + FGC_OUTCOME_DEAD * worlds;
  fgc_adopt_settings(engine, engine->scene->weights, engine->scene->formulas->parameters);
  if (!fgc_reset(engine, 0, seed)) {
    return false;
  }
  for (int world = 1; world < engine->worlds; world++) {
    memcpy(fgc_engine_row(engine, world), engine->rows,
           (size_t)engine->row_stride * sizeof(uint32_t));
  }
  return true;
}

fgc_engine *fgc_engine_create(fgc_scene *scene, int worlds, int threads, uint32_t seed) {
  fgc_engine *engine = check_options(scene, worlds, threads) ? fgc_allocate(sizeof *engine) : NULL;
  if (!engine) {
    return NULL;
  }
  *engine = (fgc_engine){.scene = fgc_scene_retain(scene),
                         .worlds = worlds,
                         .threads = usable_threads(threads, worlds),
                         .row_stride = row_stride_of(scene),
                         .frame_limit = -1};
  fgc_arena arena = {0};
  take_memory(engine, &arena);
  engine->memory_bytes = arena.used;
  if (!fgc_arena_allocate(&arena, "The engine")) {
    fgc_engine_destroy(engine);
    return NULL;
  }
  engine->memory = arena.memory;
  take_memory(engine, &arena);
  if (!start_worlds(engine, seed)) {
    fgc_engine_destroy(engine);
    return NULL;
  }
  engine->pool = fgc_pool_create(engine->threads);
  return engine;
}

void fgc_engine_destroy(fgc_engine *engine) {
  if (engine) {
    fgc_pool_destroy(engine->pool);
    fgc_guide_destroy(engine->guide);
    fgc_release(engine->memory);
    fgc_scene_release(engine->scene);
    fgc_release(engine);
  }
}
