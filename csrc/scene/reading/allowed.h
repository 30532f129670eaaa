// Says in words what a field accepts.
#ifndef FGC_SCENE_READING_ALLOWED_H
#define FGC_SCENE_READING_ALLOWED_H

#include "scene/diagnostics.h"

// The end of "it must be ...". Under the code "out_of_range" it leaves the type unsaid.
const char *fgc_allowed(const fgc_value *value, const char *code);

#endif
