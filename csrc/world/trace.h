// The pipeline's stages, and an optional tally of each one's work and time.
#ifndef FGC_WORLD_TRACE_H
#define FGC_WORLD_TRACE_H

#include "api/engine.h"
#include "physics/block.h"

typedef enum {
  FGC_STAGE_BEGIN,
  FGC_STAGE_FORCES,
  FGC_STAGE_ACTUATORS,
  FGC_STAGE_TETHERS,
  FGC_STAGE_MOTION,
  FGC_STAGE_PAIR_CONTACTS,
  FGC_STAGE_WALL_CONTACTS,
  FGC_STAGE_SOLVER,
  FGC_STAGE_CORRECTION,
  FGC_STAGE_REWARDS,
  FGC_STAGE_MECHANICS,
  FGC_STAGE_EXTENSIONS,
  FGC_STAGE_PROBLEM,
  FGC_STAGE_COUNT
} fgc_stage;

typedef struct {
  fgc_trace_mode mode;
  double stage_began; // ms
  double work[FGC_STAGE_COUNT];
  double milliseconds[FGC_STAGE_COUNT];
} fgc_trace_totals;

// Counts the work that a stage has just done, and the time since the last call.
void fgc_trace_stage(fgc_trace_totals *totals, const fgc_block *block, fgc_stage stage);

#endif
