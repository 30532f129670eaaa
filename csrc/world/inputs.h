// A policy's inputs, on the lanes.
#ifndef FGC_WORLD_INPUTS_H
#define FGC_WORLD_INPUTS_H

#include "api/inputs.h"
#include "scene/problem/formulas.h"
#include "world/workspace.h"

static inline int fgc_input_count_of(const fgc_scene *scene) {
  return scene->formulas->sensors.input_count;
}

static inline const char *fgc_input_name_of(const fgc_scene *scene, int input) {
  return scene->formulas->sensors.inputs[input].name;
}

// Writes [packs in use][input count], from the rows and parameters in the block, between any two
// frames. Every lane gets finite values.
void fgc_fill_inputs(const fgc_workspace *workspace, lanes *inputs);

#endif
