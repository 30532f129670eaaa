// What the rest of the engine needs of a scene's formulas outside a frame.
#ifndef FGC_WORLD_PROBLEM_PROBLEM_H
#define FGC_WORLD_PROBLEM_PROBLEM_H

#include "api/problem.h"
#include "physics/scripts.h"
#include "world/workspace.h"

// Sets every weight, and the same parameters in every world.
void fgc_adopt_settings(fgc_engine *engine, const float *weights, const float *parameters);

// Gives each lane of a pack the parameters of its world.
void fgc_load_parameters(const fgc_engine *engine, fgc_block *block, int pack,
                         const lane_ints *worlds);

// Puts a padded row, with a world's parameters, in every lane of the first thread's first pack.
fgc_block *fgc_load_alone(const fgc_engine *engine, int world, const uint32_t *row);

// Puts the worlds from `first` on in that pack. Lanes past the last world repeat it.
fgc_block *fgc_load_worlds(const fgc_engine *engine, int first);

// Fills the sensors' histories in a padded row from where its bodies now are.
void fgc_start_sensors(fgc_engine *engine, int world, uint32_t *row);

// Resets a world of a scene with formulas. `random` is the state that its starts draw from.
bool fgc_start_world(fgc_engine *engine, int world, uint64_t random);

#endif
