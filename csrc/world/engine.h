// The engine as the searches see it: its rows, and the one operation that advances them.
#ifndef FGC_WORLD_ENGINE_H
#define FGC_WORLD_ENGINE_H

#include "api/engine.h"
#include "base/pool.h"
#include "scene/scene.h"

// What fgc_profile reports. The searches add to the planning counters.
typedef struct {
  bool timed; // whether anyone has asked for times
  double world_frames, step_calls, step_milliseconds;
  double copied_bytes, copy_milliseconds;
  double plan_iterations, plan_milliseconds;
} fgc_counters;

struct fgc_engine {
  fgc_scene *scene;
  int worlds;
  int threads;
  int row_stride;       // words from one row to the next: layout.words, padded with zeros
  uint32_t *rows;       // [worlds][row_stride]; a gather moves them
  uint32_t *spare_rows; // where the next gather puts them
  float weights[FGC_TERM_COUNT];

  // The outcomes of the last advance, summed over its slots. Each is [worlds].
  float *rewards;
  int32_t *wall_frames, *collisions, *frames_advanced, *dead;

  double simulated_frames;
  double frame_limit;
  fgc_counters counters;

  int32_t *due_worlds; // [worlds]: those that the current advance moves
  struct fgc_model *model;
  struct fgc_workspace *workspaces; // one per thread
  fgc_pool *pool;
  uint8_t *memory;
  uint64_t memory_bytes;
};

static inline uint32_t *fgc_engine_row(const fgc_engine *engine, int world) {
  return engine->rows + (size_t)world * (size_t)engine->row_stride;
}

// Plays a sequence of actions in each world. Worlds stay in their lanes from the first slot to the
// last, and end with the bits that one fgc_step per slot would give.
typedef struct {
  int count; // worlds 0 to count - 1 take part
  int slots;
  int frames;                      // per slot
  const int32_t *frames_per_world; // [count] in place of `frames`, or NULL; for one slot only
  const float *actions;            // [count][slots][action_size]; must be finite
  const uint32_t *root; // [row_stride] to start every world from, or NULL for its own row

  // Optional outputs. After a death, rewards are 0 and poses stay where they were.
  float *slot_rewards; // [count][slots]
  float *poses;        // [count][slots][vehicle_count][2], at the end of each slot
  float *terms;        // [count][FGC_TERM_COUNT]
} fgc_advance;

// Fails only at the frame limit, and then does nothing.
bool fgc_engine_advance(fgc_engine *engine, const fgc_advance *advance);

// The bytes that an engine would need, judged alike on every build.
uint64_t fgc_engine_memory(const fgc_scene *scene, int worlds, int threads);

// Whether a packed or padded row is one that a world of this scene could have.
bool fgc_row_check(const fgc_scene *scene, const uint32_t *row);

#endif
