// An engine's route guidance, which is set up when it is first asked for.
#ifndef FGC_WORLD_GUIDANCE_H
#define FGC_WORLD_GUIDANCE_H

#include "task/guidance/guidance.h"
#include "world/engine.h"

// Checks the settings, and makes the engine ready for advances that have them.
bool fgc_prepare_guidance(fgc_engine *engine, const fgc_guidance *guidance);

// Why guidance cannot lead round the walls from a padded row, or NULL. It must be prepared.
const char *fgc_guidance_warning(fgc_engine *engine, const fgc_guidance *guidance,
                                 const uint32_t *row);

#endif
