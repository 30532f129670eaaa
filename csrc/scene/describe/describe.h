// The members of a description that tell a client what the task is, so that it keeps no copy.
#ifndef FGC_SCENE_DESCRIBE_DESCRIBE_H
#define FGC_SCENE_DESCRIBE_DESCRIBE_H

#include "scene/stages.h"

// Writes "layout" and "row".
void fgc_describe_row(fgc_text *out, const fgc_build *build);

// Writes "terms".
void fgc_describe_terms(fgc_text *out, const fgc_build *build);

// Writes "channels".
void fgc_describe_channels(fgc_text *out, const fgc_build *build);

#endif
