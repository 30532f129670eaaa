// A scene's own problem: its parameters and hints, and its formulas' values. fgc_describe lists the
// names, in the order of the indices here.
#ifndef FGC_API_PROBLEM_H
#define FGC_API_PROBLEM_H

#include "api/base.h"

enum {
  FGC_ALL_WORLDS = -1
};

// Parameters start as the scene's. Each place in the batch has its own, which stay there when rows
// are gathered, restored or reset. Any finite value may be set, for one world or FGC_ALL_WORLDS.
FGC_API int fgc_parameter_count(const fgc_engine *engine);
FGC_API float fgc_parameter(const fgc_engine *engine, int world, int parameter);
FGC_API bool fgc_set_parameter(fgc_engine *engine, int world, int parameter, float value);

// Hints are weighed as terms are. Only the searches on this engine see them.
FGC_API int fgc_hint_count(const fgc_engine *engine);
FGC_API float fgc_hint_weight(const fgc_engine *engine, int hint);
FGC_API bool fgc_set_hint_weight(fgc_engine *engine, int hint, float weight);

// Gives an engine another's weights, and in every world the parameters of the other's first. Their
// scenes must have as many terms, hints and parameters.
FGC_API bool fgc_copy_settings(fgc_engine *engine, const fgc_engine *source);

// Writes the unweighted value of each of the scene's formulas in a world as it stands. For a
// variable or a start, that is the present value of what it sets.
FGC_API int fgc_formula_count(const fgc_engine *engine);
FGC_API bool fgc_read_formulas(fgc_engine *engine, int world, float *values);

// The value in a world of any formula over the scene's names, which may be NaN or infinite.
FGC_API bool fgc_evaluate(fgc_engine *engine, int world, const char *formula, float *value);

// Makes a world carry on from one of another engine, whose scene may differ in its formulas alone.
// Variables are kept by name, and new ones start. A changed goal starts afresh, and a world that a
// formula ended lives again.
FGC_API bool fgc_carry_world(fgc_engine *engine, int world, const fgc_engine *source,
                             int source_world);

#endif
