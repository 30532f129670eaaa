// The places that a scene's `presentation` names: those that searches trace, and those to mark.
#ifndef FGC_SCENE_DISPLAY_PLACES_H
#define FGC_SCENE_DISPLAY_PLACES_H

#include "scene/stages.h"

enum {
  FGC_MOST_NAMED_TRACES = 16
};

// A name that means nothing is a warning, since it changes only the picture.
bool fgc_build_places(fgc_build *build);

void fgc_describe_places(fgc_text *out, const fgc_scene *scene);

#endif
