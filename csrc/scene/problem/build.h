// The compiler's stages for formulas, in the order in which they run.
#ifndef FGC_SCENE_PROBLEM_BUILD_H
#define FGC_SCENE_PROBLEM_BUILD_H

#include "scene/problem/formulas.h"
#include "scene/stages.h"

// Rules that need no formula to be read.
bool fgc_check_problem(fgc_value *root);

// Adds the words that formulas need to the end of the layout.
void fgc_extend_layout(fgc_build *build);

// Everything else, once the initial row is there.
bool fgc_build_formulas(fgc_build *build);

// Its first and last steps.
bool fgc_collect_names(fgc_build *build);
bool fgc_write_programs(fgc_build *build);

// A part of the scene's problem, such as "terms". It is absent and empty if there is none.
static inline fgc_value *fgc_problem_part(const fgc_value *root, const char *name) {
  return fgc_member(fgc_member(root, "problem"), name);
}

// Whether an item of the scene is a body that may lie outside playable space.
static inline bool fgc_ignores_walls(const fgc_value *item) {
  const fgc_value *solid = fgc_member(item, "solid");
  return (fgc_present(solid) && solid->number == 0) || fgc_present(fgc_member(item, "path"));
}

#endif
