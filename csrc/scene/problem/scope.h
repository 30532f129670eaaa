// What the names in a formula mean. It needs only a compiled scene, so a formula can be read at any
// time.
#ifndef FGC_SCENE_PROBLEM_SCOPE_H
#define FGC_SCENE_PROBLEM_SCOPE_H

#include "formula/parser.h"
#include "scene/problem/formulas.h"

typedef struct {
  fgc_parser parser; // first, so that a pointer to it is a pointer to this
  const fgc_scene *scene;
  int self;            // the vehicle's body while its actuator is read, else -1
  const bool *defined; // [definitions]: those that have a node yet; NULL when all have
  int awaited;         // the definition that stopped the last reading for want of one, or -1
} fgc_scope;

// `graph` is the scene's own while that compiles, and afterwards a copy of it.
void fgc_scope_begin(fgc_scope *scope, const fgc_scene *scene, fgc_graph *graph);

// A list of the scene whose items may have names, and can be written as list[index].
typedef struct {
  const char *key;
  fgc_name_kind kind;
  int count;
  const fgc_zone *zones;
} fgc_named_list;

// The key is NULL after the last.
fgc_named_list fgc_named_list_at(const fgc_scene *scene, int index);

static inline fgc_named fgc_item_of(fgc_named_list list, int index) {
  return (fgc_named){
      .kind = list.kind, .index = index, .zone = list.zones ? list.zones + index : NULL};
}

extern const char *const fgc_kind_names[FGC_NAME_KINDS];

// One property of one thing, being read.
typedef struct {
  const fgc_scene *scene;
  fgc_graph *graph;
  fgc_named thing;
} fgc_subject;

// The part of the vector (x, y) along a body's own first or second axis.
fgc_node fgc_turned_back(const fgc_subject *subject, fgc_node x, fgc_node y, int axis);

typedef struct {
  const char *name;
  fgc_node (*build)(const fgc_subject *subject, int which);
  int which;
  bool sensed; // only a scene with formulas keeps it in its rows
  const char *help;
} fgc_property;

// Each list ends with a NULL name. The constants are the properties of no thing, such as `t`.
extern const fgc_property fgc_constants[];
extern const fgc_property *const fgc_properties[FGC_NAME_KINDS];

// These give NULL when there is none.
const fgc_property *fgc_find_property(const fgc_property *list, const char *name);

static inline const fgc_property *fgc_find_constant(const char *name) {
  return fgc_find_property(fgc_constants, name);
}

#endif
