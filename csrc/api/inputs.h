// What a policy sees of a world: the scene's `problem.observe` formulas if it has any, and
// otherwise its sensors' readings and a default that follows from its structure.
#ifndef FGC_API_INPUTS_H
#define FGC_API_INPUTS_H

#include "api/base.h"

FGC_API int fgc_input_count(const fgc_engine *engine);

// It lasts as long as the engine. NULL if there is no such input.
FGC_API const char *fgc_input_name(const fgc_engine *engine, int input);

// Writes [worlds][input count]. Every value is finite.
FGC_API void fgc_read_inputs(fgc_engine *engine, float *inputs);

// Writes every reading of every sensor in one world, unscaled. fgc_describe lists them, as
// `sensors`.
FGC_API bool fgc_sensor_readings(fgc_engine *engine, int world, float *values);

#endif
