// The engine as the searches see it: its rows, and the one operation that advances them.
#ifndef FGC_WORLD_ENGINE_H
#define FGC_WORLD_ENGINE_H

#include "api/engine.h"
#include "api/guidance.h"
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
  struct fgc_model *model;
  int worlds;
  int threads;          // in use: no more than there are vectors of worlds
  int row_stride;       // words from one row to the next: layout.words, padded with zeros
  uint32_t *rows;       // [worlds][row_stride]; a gather moves them
  uint32_t *spare_rows; // where the next gather puts them
  float weights[FGC_MOST_WEIGHTS];
  float *parameters; // [worlds][parameters]; a gather leaves them

  // The outcomes of the last advance, summed over its slots. Each is [worlds].
  float *rewards;
  int32_t *wall_frames, *collisions, *frames_advanced, *dead;
  float *final_hints; // only if the advance asked

  double simulated_frames;
  double frame_limit;
  fgc_counters counters;

  // Each is [worlds], with a spare to be rearranged into.
  int32_t *due_worlds, *spare_due_worlds;      // those that the current advance moves
  uint16_t *contact_patterns, *spare_patterns; // a hint for the order of work; see grouping.h

  struct fgc_workspace *workspaces; // one per thread
  struct fgc_guide *guide;          // see guidance.h
  fgc_pool *pool;
  uint8_t *memory;
  uint64_t memory_bytes;
};

static inline uint32_t *fgc_engine_row(const fgc_engine *engine, int world) {
  return engine->rows + (size_t)world * (size_t)engine->row_stride;
}

// Closes the loop of an advance. Before each slot, on whichever thread has the block, `steer` sets
// the action of each of its packs to finite values.
struct fgc_advance;
typedef struct fgc_pilot {
  void (*steer)(const struct fgc_pilot *pilot, struct fgc_workspace *workspace,
                const struct fgc_advance *advance, int slot);
} fgc_pilot;

// Plays a sequence of actions in each world. Worlds stay in their lanes from the first slot to the
// last, and end with the bits that one fgc_step per slot would give.
typedef struct fgc_advance {
  int count; // worlds 0 to count - 1 take part
  int slots;
  int frames;                      // per slot
  const int32_t *frames_per_world; // [count] in place of `frames`, or NULL; for one slot only
  const float *actions;            // [count][slots][action_size]; must be finite
  const fgc_pilot *pilot;          // or NULL; with one, `actions` are left to it
  const uint32_t *root; // [row_stride] to start every world from, or NULL for its own row

  // Optional outputs. After a death, rewards are 0 and poses stay where they were.
  float *slot_rewards;   // [count][slots]
  float *poses;          // [count][slots][trace_count][2], at the end of each slot
  float *terms;          // [count][term_count]
  float *slot_hints;     // [count][slots]: the hints paid in each slot, which no reward includes
  bool pays_final_hints; // on the rows that living worlds end with; not with `frames_per_world`
  // [count][vehicle_count]: each vehicle's share of the rewards and hints is added here, times its
  // slot's entry of `discounts`.
  float *credits;
  const float *discounts;

  // Joins the hints, if its weight is not 0. It must be prepared, and not with `frames_per_world`.
  fgc_guidance guidance;
  bool skips_own_hints; // so that guidance can be read alone
} fgc_advance;

// What a planner scores a future in which a world with a problem has died: below any living one,
// however costly, and the lower the sooner it died. A world would otherwise die to stop paying.
static inline float fgc_failure_score(uint32_t frames_lived) {
  return -0x1p100F + 0x1p77F * (float)(frames_lived < 1 << 22 ? frames_lived : 1 << 22);
}

static inline bool fgc_died_by_formula(const uint32_t *row) {
  uint32_t cause = row[FGC_HEADER_DEATH] & ((1 << FGC_DEATH_BODY_SHIFT) - 1);
  return cause == FGC_DEATH_FAILED || cause == FGC_DEATH_FORMULA;
}

// Sets the weight of a term or, counting on from the terms, of a hint.
bool fgc_weigh(fgc_engine *engine, int index, float weight);

// Fails only at the frame limit, and then does nothing.
bool fgc_engine_advance(fgc_engine *engine, const fgc_advance *advance);

// Writes [worlds][scene->observation_size]: the standard observation, whatever a problem observes.
void fgc_observe_state(fgc_engine *engine, float *observations);

// The bytes that an engine would need, judged alike on every build.
uint64_t fgc_engine_memory(const fgc_scene *scene, int worlds, int threads);

// Whether a packed or padded row is one that a world of this scene could have.
bool fgc_row_check(const fgc_scene *scene, const uint32_t *row);

#endif
