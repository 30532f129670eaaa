// Takes one block of worlds through an advance: into lanes, through every slot, and back to rows.
#ifndef FGC_WORLD_ADVANCE_BLOCK_H
#define FGC_WORLD_ADVANCE_BLOCK_H

#include "world/workspace.h"

// `worlds` lists `count` living worlds with frames to go, at most a block's worth.
void fgc_roll_out_block(fgc_engine *engine, fgc_workspace *workspace, const fgc_advance *advance,
                        const int32_t *worlds, int count);

// Writes a world's poses for slots `first` to `end` - 1, from its row.
void fgc_write_poses(const fgc_engine *engine, const fgc_advance *advance, int world, int first,
                     int end);

#endif
