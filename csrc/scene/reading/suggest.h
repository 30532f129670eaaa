// Suggestions of the nearest name, in a scene's messages.
#ifndef FGC_SCENE_READING_SUGGEST_H
#define FGC_SCENE_READING_SUGGEST_H

#include "base/nearest_name.h"
#include "scene/diagnostics.h"

// Offers each of "one|two". Returns whether one of them is what was written.
bool fgc_offer_choices(fgc_suggestion *suggestion, fgc_compiler *compiler, const char *choices);

// `; did you mean "NAME"?`, or nothing when no name was near.
const char *fgc_hint(const fgc_suggestion *suggestion, fgc_compiler *compiler);

#endif
