// What a description and the field table say of formulas.
#ifndef FGC_SCENE_PROBLEM_DESCRIBE_H
#define FGC_SCENE_PROBLEM_DESCRIBE_H

#include "scene/stages.h"

// Writes "problem", "formulas" and "names".
void fgc_describe_problem(fgc_text *out, const fgc_build *build);

// Continues the list of terms with the scene's own.
void fgc_describe_own_terms(fgc_text *out, const fgc_build *build);

// Writes "formulas": the constants, functions and properties of the language.
void fgc_describe_language(fgc_text *out);

#endif
