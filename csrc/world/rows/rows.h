// Copying rows in and out of an engine, shared by the row and snapshot functions.
#ifndef FGC_WORLD_ROWS_ROWS_H
#define FGC_WORLD_ROWS_ROWS_H

#include "world/engine.h"

// Refuses unless worlds `first` to `first + count - 1` exist.
bool fgc_check_worlds(const fgc_engine *engine, int first, int count);

// Rows outside the engine are packed, and may be at any alignment.
void fgc_copy_rows_out(fgc_engine *engine, int first, int count, void *rows);
bool fgc_copy_rows_in(fgc_engine *engine, int first, int count, const void *rows);

// Whether a world may have this q and v.
bool fgc_is_joint_state(const float *state);

#endif
