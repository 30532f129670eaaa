// One frame of every running world in a workspace.
#ifndef FGC_WORLD_PIPELINE_H
#define FGC_WORLD_PIPELINE_H

#include "world/workspace.h"

void fgc_run_frame(fgc_workspace *workspace);

#endif
