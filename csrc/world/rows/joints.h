// Changes to one row of a scene with mechanisms, made with the kernel's own stages.
#ifndef FGC_WORLD_ROWS_JOINTS_H
#define FGC_WORLD_ROWS_JOINTS_H

#include "world/engine.h"

// Makes the bodies of a padded row follow its joints. Does nothing in a scene without mechanisms.
void fgc_pose_row(fgc_engine *engine, uint32_t *row);

// Gives a body the impulse that would change a lone one's velocity by so much.
void fgc_push_row(fgc_engine *engine, uint32_t *row, int body, fgc_point change);

#endif
