// Runs a scene's world extensions, and checks what every plugin has left behind.
#ifndef FGC_WORLD_EXTENSIONS_H
#define FGC_WORLD_EXTENSIONS_H

#include "world/workspace.h"

void fgc_run_extensions(fgc_workspace *workspace);

#endif
