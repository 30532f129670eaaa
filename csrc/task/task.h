// The task's part in a frame.
#ifndef FGC_TASK_TASK_H
#define FGC_TASK_TASK_H

#include "task/ledger.h"

// Takes a ledger's arrays from the arena, and fills them unless it is measuring.
void fgc_ledger_create(fgc_ledger *ledger, fgc_arena *arena, const fgc_block *block, fgc_pack *pack,
                       const float *weights);

// After new rows are loaded.
void fgc_ledger_open(fgc_ledger *ledger);

// Between frames: brings the aims up to date with the rows.
void fgc_take_aim(fgc_ledger *ledger);

// Before the substeps: fixes the targets that this frame's progress is measured against.
void fgc_note_targets(fgc_ledger *ledgers);

// After the rewards for motion: unloading, pickups, gates, deliveries and hooks, in that order.
void fgc_run_mechanics(fgc_ledger *ledgers);

#endif
