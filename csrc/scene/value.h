// Looks up, sets and words the values of the tree.
#ifndef FGC_SCENE_VALUE_H
#define FGC_SCENE_VALUE_H

#include "scene/compiler.h"

// A member by name. When there is none, an absent value with no members, so that lookups chain.
fgc_value *fgc_member(const fgc_value *object, const char *name);

double fgc_number_of(const fgc_value *object, const char *name);

static inline bool fgc_present(const fgc_value *value) {
  return value->origin != FGC_ABSENT;
}

// Sets a number or flag of `object`, without touching a node that it shares with a type.
void fgc_set_number(fgc_value *object, const char *name, double number);

// The same, unless the author gave a value.
void fgc_derive_number(fgc_value *object, const char *name, double number);

// Such as bodies[1].mass or agent_types["heavy tug"].label. It lives as long as the compiler.
const char *fgc_path(const fgc_value *value);

// The value in a few words, for a message: 0, "fast", [1, 2], an array of 3 items.
const char *fgc_shown(const fgc_value *value);

#endif
