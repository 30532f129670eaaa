// What one world has done over many steps.
#ifndef FGC_NATIVE_TALLY_H
#define FGC_NATIVE_TALLY_H

#include "fgc.h"

typedef struct {
  double reward;
  int64_t frames;
  int64_t wall_frames;
  bool dead;
} world_tally;

// Adds the outcome of the engine's last step.
void tally_add(world_tally *tally, const fgc_engine *engine, int world);

// Prints the tally and the world's hash as members of a JSON object, without the braces.
void tally_print(const world_tally *tally, const fgc_engine *engine, int world);

#endif
