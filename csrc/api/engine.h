// An engine is a batch of worlds of one scene. Use it from one thread at a time.
#ifndef FGC_API_ENGINE_H
#define FGC_API_ENGINE_H

#include "api/base.h"

enum {
  FGC_MAX_THREADS = 64,
  FGC_MAX_WORLDS = 1 << 20,
  FGC_MAX_STEP_FRAMES = 1 << 24,
  FGC_MAX_WEIGHT = 10000
};

// The built-in terms, which are summed in this order. Penalties have positive weights and negative
// rewards.
typedef enum {
  FGC_TERM_PROGRESS,
  FGC_TERM_DISTANCE_SQUARED,
  FGC_TERM_HOOKED_ROCK_DISTANCE,
  FGC_TERM_COLLISION,
  FGC_TERM_WALL_COLLISION,
  FGC_TERM_PICKUP,
  FGC_TERM_DELIVERY,
  FGC_TERM_GATE,
  FGC_TERM_FORMATION,
  FGC_TERM_CATCH,
  FGC_TERM_FULL_REWARD, // the scene's cargo.full_reward
  FGC_TERM_EXTENSION,   // paid by world extensions; its weight starts at 1
  FGC_TERM_COUNT
} fgc_term;

// ---- Lifetime ----

// Every world starts as a copy of one world seeded with `seed`. The engine keeps the scene alive.
// Builds without threads accept any thread count and use one. Over 1 GiB is refused.
FGC_API fgc_engine *fgc_engine_create(fgc_scene *scene, int worlds, int threads, uint32_t seed);
FGC_API void fgc_engine_destroy(fgc_engine *engine);

FGC_API int fgc_world_count(const fgc_engine *engine);
FGC_API int fgc_action_size(const fgc_engine *engine);
FGC_API int fgc_observation_size(const fgc_engine *engine);
// The built-in reward terms, and then the scene's own. Its description names them.
FGC_API int fgc_term_count(const fgc_engine *engine);
// 32-bit words in one world's row. Rows cross this interface packed, with no padding.
FGC_API int fgc_row_words(const fgc_engine *engine);

// The version of the physics that the engine runs, from 1 to fgc_physics_version(). It starts as
// the newest. A snapshot says which it was taken with, and fgc_restore and fgc_broadcast change to
// that.
FGC_API int fgc_engine_physics(const fgc_engine *engine);
FGC_API bool fgc_set_physics(fgc_engine *engine, int version);

// ---- Stepping ----

// Advances each world under its action, [worlds][action size], by `frames`, or by its entry of
// `frames_per_world` when that is not NULL. A non-finite action or a negative count is refused.
FGC_API bool fgc_step(fgc_engine *engine, const float *actions, int frames,
                      const int32_t *frames_per_world);

// What the last step did, as five arrays of [worlds] words, one after the other. The address is
// fixed for the engine's life.
typedef enum {
  FGC_OUTCOME_REWARD,      // float: summed over the frames
  FGC_OUTCOME_WALL_FRAMES, // int32: vehicle-frames on a wall
  FGC_OUTCOME_COLLISIONS,  // int32: pair-substeps in which a vehicle touched a body
  FGC_OUTCOME_FRAMES,      // int32: frames advanced, fewer than asked after a death
  FGC_OUTCOME_DEAD,        // int32: 1 when the world is dead
  FGC_OUTCOME_COUNT
} fgc_outcome;
FGC_API const void *fgc_outcomes(const fgc_engine *engine);

// As fgc_step, and also writes each reward term's share to `terms`, [worlds][term count].
FGC_API bool fgc_step_with_terms(fgc_engine *engine, const float *actions, int frames,
                                 const int32_t *frames_per_world, float *terms);

// The name of a built-in term, or NULL past the last.
FGC_API const char *fgc_term_name(int term);
// Weights belong to the batch, not to a row. They start as the scene's, and run from 0 to 10000.
FGC_API float fgc_weight(const fgc_engine *engine, int term);
FGC_API bool fgc_set_weight(fgc_engine *engine, int term, float weight);

// World-frames completed since the engine was created.
FGC_API double fgc_simulated_frames(const fgc_engine *engine);
// A step that could take that count past `limit` is refused whole, with the code "frame_limit".
// A negative limit removes it.
FGC_API void fgc_limit_frames(fgc_engine *engine, double limit);
// How many more world-frames the limit allows: infinity when there is none.
FGC_API double fgc_frames_left(const fgc_engine *engine);

// ---- Worlds ----

// Copies rows `first` to `first + count - 1` out, or in. Rows that no world could have (non-finite
// values, impossible indices) are refused.
FGC_API bool fgc_get_rows(fgc_engine *engine, int first, int count, uint32_t *rows);
FGC_API bool fgc_set_rows(fgc_engine *engine, int first, int count, const uint32_t *rows);

// World i becomes what world sources[i] was, for all i at once.
FGC_API bool fgc_gather(fgc_engine *engine, const int32_t *sources);

// Puts a world back at the scene's start, or replaces only its random state.
FGC_API bool fgc_reset(fgc_engine *engine, int world, uint32_t seed);
FGC_API bool fgc_reseed(fgc_engine *engine, int world, uint32_t seed);

// Applies an impulse, in newton-seconds, at a body's centre. Dead worlds and inactive bodies
// ignore it.
FGC_API bool fgc_shove(fgc_engine *engine, int world, int body, float impulse_x, float impulse_y);

// The hinges and sliders. Setting them takes [joint count][2], each a q and a v in the order of the
// description's `joints`, and the bodies follow.
FGC_API int fgc_joint_count(const fgc_engine *engine);
FGC_API bool fgc_set_joints(fgc_engine *engine, int world, const float *states);

// Writes sixteen hexadecimal digits and a NUL.
FGC_API bool fgc_hash(const fgc_engine *engine, int world, char *text);

// Writes [worlds][observation size].
FGC_API void fgc_observe(fgc_engine *engine, float *observations);

// ---- Snapshots (.fgcs) ----

// The size of a snapshot of `count` worlds.
FGC_API size_t fgc_snapshot_size(const fgc_engine *engine, int count);
// Writes a snapshot of worlds `first` to `first + count - 1`.
FGC_API bool fgc_snapshot(fgc_engine *engine, int first, int count, uint8_t *bytes);
// Needs the same scene identity and the same number of worlds.
FGC_API bool fgc_restore(fgc_engine *engine, const uint8_t *bytes, size_t size);
// Makes every world a copy of a snapshot's first. Only the row layout must match, so that a planner
// may use a slightly wrong model.
FGC_API bool fgc_broadcast(fgc_engine *engine, const uint8_t *bytes, size_t size);

// ---- Diagnostics ----

// Describes what acts on a world under `action` (NULL for the neutral one) without advancing it.
// Each line is kind, body a, body b (-1 for a wall or none), x, y, vector x, vector y, magnitude:
//   force    at the body's centre; gravity and actuators, in newtons
//   contact  at the touching point; the unit normal that pushes body a, and the gap in metres
//   tether   at body a's centre; the force on body a, in newtons
// Returns the number of lines there are, of which at most `capacity` are written.
enum {
  FGC_INSPECT_FORCE,
  FGC_INSPECT_CONTACT,
  FGC_INSPECT_TETHER,
  FGC_INSPECT_COLUMNS = 8
};
FGC_API int fgc_inspect(fgc_engine *engine, int world, const float *action, float *lines,
                        int capacity);

// JSON, to be freed with fgc_release: { worldFrames, stepCalls, stepMs, copiedBytes, copyMs,
// planIterations, planMs, bufferBytes }. `reset` then zeroes the counters. Times are kept from the
// first call on, so an engine that is never profiled never reads the clock.
FGC_API char *fgc_profile(fgc_engine *engine, bool reset);

// Starts the pipeline trace afresh, or stops it.
typedef enum {
  FGC_TRACE_OFF,
  FGC_TRACE_WORK,
  FGC_TRACE_TIMES
} fgc_trace_mode;
FGC_API void fgc_set_trace(fgc_engine *engine, int mode);
// JSON, to be freed with fgc_release: [{ name, unit, work, ms }] in pipeline order, with `ms` only
// under FGC_TRACE_TIMES. Work counts are the same on every build.
FGC_API char *fgc_trace(const fgc_engine *engine);

#endif
