// Stepping a batch: choosing the worlds that move, and sharing them among threads.
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "world/advance_block.h"
#include "world/grouping.h"
#include "world/guidance.h"

// Work is estimated in body-substeps, each some 5 ns. Waking a thread costs about 20 µs, so a job
// must be worth 50 µs, and a whole advance 200 µs, before it is shared.
enum {
  LEAST_JOB_WORK = 10000,
  LEAST_SHARED_WORK = 40000,
  JOBS_PER_THREAD = 4
};

typedef struct {
  fgc_engine *engine;
  const fgc_advance *advance;
  int due_count;
  int worlds_per_job;
} shared_advance;

static void run_job(void *context, int job, int worker) {
  const shared_advance *shared = context;
  fgc_workspace *workspace = &shared->engine->workspaces[worker];
  int block_worlds = workspace->block.pack_capacity * FGC_LANES;
  int end = fgc_min_int((job + 1) * shared->worlds_per_job, shared->due_count);
  for (int first = job * shared->worlds_per_job; first < end; first += block_worlds) {
    fgc_roll_out_block(shared->engine, workspace, shared->advance,
                       shared->engine->due_worlds + first, fgc_min_int(block_worlds, end - first));
  }
}

static int worlds_per_job(const fgc_engine *engine, int due_count, double frames) {
  double work = frames * engine->scene->substeps * engine->scene->body_count;
  if (engine->threads == 1 || work < LEAST_SHARED_WORK) {
    return due_count;
  }
  int jobs = engine->threads * JOBS_PER_THREAD;
  if (work < (double)jobs * LEAST_JOB_WORK) {
    jobs = (int)(work / LEAST_JOB_WORK);
  }
  // Whole blocks if that leaves every thread a share, else whole packs.
  int block_worlds = engine->workspaces[0].block.pack_capacity * FGC_LANES;
  int unit = due_count >= block_worlds * engine->threads ? block_worlds : FGC_LANES;
  return (due_count + jobs * unit - 1) / (jobs * unit) * unit;
}

static const uint32_t *starting_row(const fgc_engine *engine, const fgc_advance *advance,
                                    int world) {
  return advance->root ? advance->root : fgc_engine_row(engine, world);
}

// Lists the living worlds that have frames to go, and returns the most frames they can take.
static double list_due_worlds(const fgc_engine *engine, const fgc_advance *advance,
                              int *due_count) {
  const int32_t *frames_per_world = advance->frames_per_world;
  const uint32_t *death = starting_row(engine, advance, 0) + FGC_HEADER_DEATH;
  int stride = advance->root ? 0 : engine->row_stride;
  int32_t *due_worlds = engine->due_worlds;
  int64_t total = 0;
  int count = 0;
  for (int world = 0, end = advance->slots > 0 ? advance->count : 0; world < end; world++) {
    int frames = frames_per_world ? frames_per_world[world] : advance->frames;
    if (frames > 0 && death[(ptrdiff_t)world * stride] == 0) {
      due_worlds[count++] = world;
      total += frames;
    }
  }
  *due_count = count;
  return (double)total * advance->slots;
}

static void report_idle_world(fgc_engine *engine, const fgc_advance *advance, int world) {
  uint32_t *row = fgc_engine_row(engine, world);
  memmove(row, starting_row(engine, advance, world), (size_t)engine->row_stride * sizeof *row);
  engine->rewards[world] = 0;
  engine->wall_frames[world] = 0;
  engine->collisions[world] = 0;
  engine->frames_advanced[world] = 0;
  engine->dead[world] = row[FGC_HEADER_DEATH] != 0;
  if (advance->poses) {
    fgc_write_poses(engine, advance, world, 0, advance->slots);
  }
}

// Clears what no moving world will write.
static void prepare_outputs(fgc_engine *engine, const fgc_advance *advance, int due_count) {
  size_t count = (size_t)advance->count;
  if (advance->slot_rewards) {
    memset(advance->slot_rewards, 0, count * (size_t)advance->slots * sizeof(float));
  }
  if (advance->terms) {
    memset(advance->terms, 0, count * (size_t)engine->scene->term_count * sizeof(float));
  }
  if (advance->slot_hints) {
    memset(advance->slot_hints, 0, count * (size_t)advance->slots * sizeof(float));
  }
  if (advance->pays_final_hints) {
    memset(engine->final_hints, 0, count * sizeof(float));
  }
  int next_due = 0;
  for (int world = 0; due_count < advance->count && world < advance->count; world++) {
    if (next_due < due_count && engine->due_worlds[next_due] == world) {
      next_due++;
    } else {
      report_idle_world(engine, advance, world);
    }
  }
}

// Returns the world-frames completed.
static double move_due_worlds(fgc_engine *engine, const fgc_advance *advance, int due_count,
                              double frames) {
  if (due_count == 0) {
    return 0;
  }
  if (!advance->root) {
    fgc_group_due_worlds(engine, due_count);
  }
  shared_advance shared = {engine, advance, due_count, worlds_per_job(engine, due_count, frames)};
  fgc_pool_run(engine->pool, run_job, &shared, (due_count - 1) / shared.worlds_per_job + 1);
  int64_t completed = 0;
  for (int i = 0; i < engine->threads; i++) {
    completed += engine->workspaces[i].frames_advanced;
    engine->workspaces[i].frames_advanced = 0;
  }
  return (double)completed;
}

bool fgc_engine_advance(fgc_engine *engine, const fgc_advance *advance) {
  int due_count = 0;
  double frames = list_due_worlds(engine, advance, &due_count);
  if (frames > fgc_frames_left(engine)) {
    return fgc_fail("frame_limit", "The step needs %.0f world-frames, and the limit leaves %.0f",
                    frames, fgc_frames_left(engine));
  }
  double began = engine->counters.timed ? fgc_milliseconds() : 0;
  prepare_outputs(engine, advance, due_count);
  double completed = move_due_worlds(engine, advance, due_count, frames);
  engine->simulated_frames += completed;
  engine->counters.world_frames += completed;
  engine->counters.step_calls++;
  engine->counters.step_milliseconds += engine->counters.timed ? fgc_milliseconds() - began : 0;
  return true;
}

static bool check_actions(const fgc_engine *engine, const float *actions) {
  size_t size = (size_t)engine->scene->action_size;
  size_t count = (size_t)engine->worlds * size;
  // Without an early exit, the compiler makes this a vector loop.
  int flaws = 0;
  for (size_t i = 0; i < count; i++) {
    flaws |= !fgc_is_finite(actions[i]);
  }
  for (size_t i = 0; flaws && i < count; i++) {
    if (!fgc_is_finite(actions[i])) {
      return fgc_fail("bad_action", "The action of world %zu is not finite in channel %zu",
                      i / size, i % size);
    }
  }
  return true;
}

static bool check_frames(const int32_t *frames, int count) {
  for (int i = 0; i < count; i++) {
    if (frames[i] < 0 || frames[i] > FGC_MAX_STEP_FRAMES) {
      return fgc_fail("bad_frames", "frames is %d; it must be from 0 to %d", frames[i],
                      FGC_MAX_STEP_FRAMES);
    }
  }
  return true;
}

bool fgc_step_with_terms(fgc_engine *engine, const float *actions, int frames,
                         const int32_t *frames_per_world, float *terms) {
  fgc_advance advance = {.count = engine->worlds,
                         .slots = 1,
                         .frames = frames,
                         .frames_per_world = frames_per_world,
                         .actions = actions};
  advance.terms = terms;
  bool frames_valid =
      frames_per_world ? check_frames(frames_per_world, engine->worlds) : check_frames(&frames, 1);
  return frames_valid && check_actions(engine, actions) && fgc_engine_advance(engine, &advance);
}

bool fgc_step_with_guidance(fgc_engine *engine, const float *actions, int frames,
                            const fgc_guidance *guidance, float *scores) {
  fgc_advance advance = {.count = engine->worlds,
                         .slots = 1,
                         .frames = frames,
                         .actions = actions,
                         .slot_hints = scores,
                         .pays_final_hints = true,
                         .guidance = *guidance,
                         .skips_own_hints = true};
  if (!check_frames(&frames, 1) || !check_actions(engine, actions) ||
      !fgc_prepare_guidance(engine, guidance) || !fgc_engine_advance(engine, &advance)) {
    return false;
  }
  memcpy(scores + engine->worlds, engine->final_hints, (size_t)engine->worlds * sizeof *scores);
  return true;
}

bool fgc_step(fgc_engine *engine, const float *actions, int frames,
              const int32_t *frames_per_world) {
  return fgc_step_with_terms(engine, actions, frames, frames_per_world, NULL);
}
