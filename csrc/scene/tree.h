// The resolved scene: a tree with the shape of the field table. Every listed member of an object
// has a node, authored or not. A body shares the nodes that it inherits from its agent type, so a
// node's path always names the place where its value was written.
#ifndef FGC_SCENE_TREE_H
#define FGC_SCENE_TREE_H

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

#endif
