// Finds the known name that the author probably meant.
#ifndef FGC_SCENE_SUGGEST_H
#define FGC_SCENE_SUGGEST_H

#include "scene/compiler.h"

// Set `written` and leave the rest zero, then offer each known name.
typedef struct {
  const char *written;
  const char *owner; // the object that holds the nearest name, if it is not the one at hand
  const char *nearest;
  int cost;
} fgc_suggestion;

void fgc_offer(fgc_suggestion *suggestion, const char *owner, const char *name);

// Offers each of "one|two". Returns whether one of them is what was written.
bool fgc_offer_choices(fgc_suggestion *suggestion, fgc_compiler *compiler, const char *choices);

// `; did you mean "NAME"?`, or nothing when no name was near.
const char *fgc_hint(const fgc_suggestion *suggestion, fgc_compiler *compiler);

#endif
