// Finds the known name that an author probably meant.
#ifndef FGC_BASE_NEAREST_NAME_H
#define FGC_BASE_NEAREST_NAME_H

#include "api/base.h"

// Set `written` and leave the rest zero, then offer each known name.
typedef struct {
  const char *written;
  const char *owner; // the object that holds the nearest name, if it is not the one at hand
  const char *nearest;
  int cost;
} fgc_suggestion;

void fgc_offer(fgc_suggestion *suggestion, const char *owner, const char *name);

#endif
