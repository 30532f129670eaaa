// The resolved scene: a tree with the shape of the field table. Every listed member of an object
// has a node, authored or not. A body shares the nodes that it inherits from its agent type, so a
// node's path always names the place where its value was written.
#ifndef FGC_SCENE_VALUE_H
#define FGC_SCENE_VALUE_H

#include "plugins/field.h"
#include "plugins/settings.h"

struct cJSON;
typedef struct fgc_compiler fgc_compiler;
typedef struct fgc_settings fgc_value;

typedef enum {
  FGC_ABSENT,
  FGC_DEFAULTED, // by the table, or derived by the compiler
  FGC_AUTHORED,
} fgc_origin;

struct fgc_settings {
  fgc_compiler *compiler;
  const fgc_field *field;
  const fgc_value *parent;
  const char *key; // its name in the parent object, or NULL in a list
  int index;       // its place in the parent list
  fgc_origin origin;
  const struct cJSON *json; // as authored, or NULL
  union {
    double number; // also 0 or 1 for a flag
    double x;
  };
  double y;
  const char *text;
  fgc_value **members; // of an object, list or map
  int count;
};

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
