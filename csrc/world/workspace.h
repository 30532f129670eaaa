// Everything one thread needs to advance a block of worlds.
#ifndef FGC_WORLD_WORKSPACE_H
#define FGC_WORLD_WORKSPACE_H

#include "mechanism/rig.h"
#include "task/guidance/guide.h"
#include "task/task.h"
#include "world/engine.h"
#include "world/trace.h"

// Which worlds a pack holds, and how far they have got.
typedef struct {
  lane_ints worlds;
  lane_ints row_offsets; // bytes into the engine's rows
  lane_ints frames_left, frames_done;
  lanes reward, slot_reward;
} fgc_crew;

typedef struct fgc_workspace {
  fgc_block block;
  fgc_ledger ledgers[FGC_MOST_PACKS];
  fgc_crew crews[FGC_MOST_PACKS];
  fgc_navigator *navigators;       // [FGC_MOST_PACKS], once guidance is prepared
  float weights[FGC_MOST_WEIGHTS]; // in effect
  bool pays_hints;                 // in the current advance
  int *vehicle_bodies;             // [vehicle_count], for extensions
  lanes *observations;             // [observation_size], rounded up to whole quads
  int32_t spare_row_offset; // bytes into the engine's rows: this thread's own, after the last
  int64_t frames_advanced;
  fgc_trace_totals trace;
  fgc_rig rig; // in a scene with mechanisms
} fgc_workspace;

// `model` is NULL while the arena is measuring.
void fgc_workspace_create(fgc_workspace *workspace, fgc_arena *arena, const fgc_scene *scene,
                          const fgc_model *model, fgc_block_shape shape);

// Transposes the rows at the given byte offsets from `rows` into a pack's lanes.
void fgc_load_rows(fgc_pack *pack, const uint32_t *rows, const lane_ints *row_offsets, int stride);

// The reverse. Every lane is stored, so the offsets of idle ones must point at a spare row.
void fgc_store_rows(const fgc_pack *pack, uint32_t *rows, const lane_ints *row_offsets, int stride);

// Gives a pack's worlds, whose rows are loaded, a fresh start in the lanes of `running`.
void fgc_open_pack(fgc_workspace *workspace, int index, const lane_mask *running);

static inline void fgc_use_packs(fgc_block *block, int count) {
  block->pack_count = count;
  block->body_count = count * block->scene->body_count;
}

// The view that a world extension gets of a pack.
fgc_world_view fgc_view_for(const fgc_workspace *workspace, const fgc_pack *pack,
                            const fgc_installed_extension *installed);

#endif
