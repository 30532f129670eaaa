// What the subcommands do with a scene's problem.
#ifndef FGC_NATIVE_PROBLEM_H
#define FGC_NATIVE_PROBLEM_H

#include "input.h"

// Each takes a JSON object of values by name, or NULL for none.
void set_parameters(fgc_engine *engine, const cJSON *description, const cJSON *values);
void set_hint_weights(fgc_engine *engine, const cJSON *description, const cJSON *values);

// Sets `values` and then each --parameter, and puts every world at the start that they give.
void start_with_parameters(fgc_engine *engine, const cJSON *description, const cJSON *values,
                           const native_arguments *arguments);

// If a formula ended the world, prints a member of a JSON object that names it, after a comma.
void print_failure(const cJSON *description, const uint32_t *row);

#endif
